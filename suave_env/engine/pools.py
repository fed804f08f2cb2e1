"""Working with pools of records: removing one, zeroing one, and picking the nearest four.

A pool is an array of which the first so many entries are alive.
"""

from typing import Any, TypeVar

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from suave_env.engine.compiling import rule
from suave_env.engine.records import Array

T = TypeVar("T")
Ranking = tuple[int, int, int, int]

RANKS = 4
_INDEX_BITS = 12
_NOBODY = 1 << 62
EMPTY_RANKING: Ranking = (_NOBODY, _NOBODY, _NOBODY, _NOBODY)


@rule
def take_out(pool: Array[T], count: int, index: int) -> int:
    """Returns the new count. The last one fills the gap, so a loop that removes runs backward."""
    if not 0 <= index < count <= len(pool):
        raise IndexError("take_out was given an index that is not in the pool")
    pool[index] = pool[count - 1]
    return count - 1


@rule
def ranked(ranking: Ranking, index: int, score: float) -> Ranking:
    """`ranking` after entering `index`. Scores count in whole units; ties go to the lower index."""
    first, second, third, fourth = ranking
    key = (int(score) << _INDEX_BITS) | index
    first, key = min(first, key), max(first, key)
    second, key = min(second, key), max(second, key)
    third, key = min(third, key), max(third, key)
    return first, second, third, min(fourth, key)


@rule
def index_at(ranking: Ranking, rank: int) -> int:
    """The index that holds a rank, or -1."""
    key = ranking[rank]
    return -1 if key == _NOBODY else key & ((1 << _INDEX_BITS) - 1)


def wipe(record: Any) -> None:
    """Set every field of a record to zero."""
    for name in record.dtype.names:
        record[name] = 0


wipe.is_rule = True  # type: ignore[attr-defined]


@intrinsic
def _zero_bytes(_: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = builder.bitcast(arguments[0], cgutils.voidptr_t)
        cgutils.memset(builder, start, context.get_constant(types.intp, record.size), 0)
        return context.get_dummy_value()

    return types.none(record), generate


@overload(wipe, inline="always")
def _compiled_wipe(record):  # type: ignore[no-untyped-def]  # Numba compares signatures
    return lambda record: _zero_bytes(record)  # type: ignore[call-arg]
