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
from suave_env.engine.records import Pool, dtype_of, fields_of
from suave_env.engine.world import BaseWorld, Mark, Sources

_CACHE_LINE = 64
_BUSY_TILES = 640  # on a map that fills the screen


def busy_offsets(world: type[BaseWorld], start: int) -> NDArray[np.int64]:
    """The cache lines that a step is likely to touch, pools aside. The world lies at `start`."""
    offsets = [0, _CACHE_LINE, 2 * _CACHE_LINE, start, *_busy(world, start)]
    return np.unique(np.array(offsets, np.int64) // _CACHE_LINE * _CACHE_LINE)


@rule
def prefetch(record: Any, offsets: NDArray[np.int64], part: int, parts: int) -> None:
    """Prefetch share `part` of `parts` of the cache lines. Asking for all at once would stall."""
    for index in range(len(offsets) * part // parts, len(offsets) * (part + 1) // parts):
        _hint(record, offsets[index])


@rule
def prefetch_bytes(record: Any, start: int, count: int) -> None:
    for offset in range(start, start + count, _CACHE_LINE):
        _hint(record, offset)


def _hint(record: Any, offset: int) -> None:
    """Prefetch one cache line. In plain Python this does nothing."""


def _busy(record: type, start: int) -> Iterator[int]:
    layout: Any = dtype_of(record).fields
    for name, field in fields_of(record).items():
        dtype, offset = layout[name][0], start + layout[name][1]
        if field.is_record:
            yield from _busy(field.type, offset)
        elif dtype.base.itemsize == 1:  # as tiles are, and no other array
            yield from range(offset, offset + min(dtype.itemsize, _BUSY_TILES))
        elif not (field.mark(Pool) or field.mark(Sources) or Mark.UNCLEARED in field.marks):
            yield from range(offset, offset + dtype.itemsize)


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
