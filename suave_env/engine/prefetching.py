"""Asking the processor for the next world's memory while it works on this one."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

from suave_env.engine.compiling import rule

_CACHE_LINE = 64
_BUSY_ENTRIES = 8  # of a pool; most of its capacity is never touched
_BUSY_CELLS = 640  # of tiles or of a path field, on a map that fills the screen


def busy_offsets(dtype: np.dtype[Any]) -> NDArray[np.int64]:
    """The cache lines of a record that a step is likely to touch."""
    lines = {offset - offset % _CACHE_LINE for offset in _scalar_offsets(dtype, 0)}
    return np.array(sorted(lines), np.int64)


@rule
def prefetch(record: Any, offsets: NDArray[np.int64], part: int, parts: int) -> None:
    """Ask for one part of the lines. A processor that is asked for too many at once waits."""
    for index in range(len(offsets) * part // parts, len(offsets) * (part + 1) // parts):
        _hint(record, offsets[index])


def _hint(record: Any, offset: int) -> None:
    """It changes no result, and so does nothing in plain Python."""


def _scalar_offsets(dtype: np.dtype[Any], start: int) -> Iterator[int]:
    if dtype.subdtype:
        is_map = dtype.base.itemsize <= 2  # all other state is wider
        busy = _BUSY_CELLS if is_map else _BUSY_ENTRIES
        for index in range(min(dtype.shape[0], busy)):
            yield from _scalar_offsets(dtype.base, start + index * dtype.base.itemsize)
    elif dtype.fields:
        for name, (field, offset, *_) in dtype.fields.items():
            if name != "frontier":  # only a search for a path uses it, and few steps have one
                yield from _scalar_offsets(field, start + offset)
    else:
        yield start


@intrinsic
def _prefetch_line(_: Any, record: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        line = builder.gep(builder.bitcast(arguments[0], cgutils.voidptr_t), [arguments[1]])
        builder.call(hint, [line, word(0), word(2), word(1)])  # read, keep in L2, data
        return context.get_dummy_value()

    return types.none(record, offset), generate


@overload(_hint, inline="always")
def _compiled_hint(record, offset):  # type: ignore[no-untyped-def]  # Numba compares signatures
    return lambda record, offset: _prefetch_line(record, offset)  # type: ignore[call-arg]
