"""Asking the processor for the next world's memory while it works on this one."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

_CACHE_LINE = 64
_BUSY_ENTRIES = 8  # of a pool; most of its capacity is never touched
_BUSY_TILES = 640  # a map that fills the screen


def busy_offsets(dtype: np.dtype[Any]) -> tuple[int, ...]:
    """The cache lines of a record that a step is likely to touch."""
    return tuple(sorted({offset - offset % _CACHE_LINE for offset in _scalar_offsets(dtype, 0)}))


def prefetch(record: Any, offsets: tuple[int, ...]) -> None:
    """A hint that changes no result, and so does nothing in plain Python."""


def _scalar_offsets(dtype: np.dtype[Any], start: int) -> Iterator[int]:
    if dtype.subdtype:
        busy = _BUSY_TILES if dtype.base.itemsize == 1 else _BUSY_ENTRIES
        for index in range(min(dtype.shape[0], busy)):
            yield from _scalar_offsets(dtype.base, start + index * dtype.base.itemsize)
    elif dtype.fields:
        for field, offset, *_ in dtype.fields.values():
            yield from _scalar_offsets(field, start + offset)
    else:
        yield start


@intrinsic
def _prefetch_lines(_: Any, record: Any, offsets: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        start = builder.bitcast(arguments[0], cgutils.voidptr_t)
        for offset in cgutils.unpack_tuple(builder, arguments[1]):
            builder.call(
                hint, [builder.gep(start, [offset]), word(0), word(3), word(1)]
            )  # read, keep, data
        return context.get_dummy_value()

    return types.none(record, offsets), generate


@overload(prefetch, inline="always")
def _compiled_prefetch(record, offsets):  # type: ignore[no-untyped-def]  # Numba compares signatures
    return lambda record, offsets: _prefetch_lines(record, offsets)  # type: ignore[call-arg]
