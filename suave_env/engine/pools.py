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
"""How many entries a ranking keeps. See `ranked`."""
_INDEX_BITS = 12
_NOBODY = 1 << 62
EMPTY_RANKING: Ranking = (_NOBODY, _NOBODY, _NOBODY, _NOBODY)
"""A ranking with no entries, to start from. See `ranked`."""


@rule
def take_out(pool: Array[T], count: int, index: int) -> int:
    """Remove the entry at `index` from a pool with `count` entries, and return the new count.

    The last entry moves into the gap, so a loop that removes entries must run backward.

    ```py
    for i in range(world.shot_count - 1, -1, -1):
        if world.shots[i].x > WIDTH:
            world.shot_count = kit.take_out(world.shots, world.shot_count, i)
    ```
    """
    if not 0 <= index < count <= len(pool):
        raise IndexError("take_out was given an index that is not in the pool")
    pool[index] = pool[count - 1]
    return count - 1


@rule
def ranked(ranking: Ranking, index: int, score: float) -> Ranking:
    """Add a candidate to a ranking, and return the new ranking, which keeps the `RANKS` lowest.

    Use it to find the nearest few enemies without a list or a sort.

    ```py
    nearest = kit.EMPTY_RANKING
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        nearest = kit.ranked(nearest, i, kit.length(enemy.x - player.x, enemy.y - player.y))
    first = kit.index_at(nearest, 0)
    ```

    Args:
        ranking: `EMPTY_RANKING`, or an earlier result.
        index: The candidate's index in its pool, from 0 to 4,095.
        score: Lower is better. The fraction is dropped, so scale small scores up. Ties go to the
            lower index.
    """
    first, second, third, fourth = ranking
    key = (int(score) << _INDEX_BITS) | index
    first, key = min(first, key), max(first, key)
    second, key = min(second, key), max(second, key)
    third, key = min(third, key), max(third, key)
    return first, second, third, min(fourth, key)


@rule
def index_at(ranking: Ranking, rank: int) -> int:
    """Return the pool index at `rank` in a ranking, or -1 if there is none. Rank 0 is the best."""
    key = ranking[rank]
    return -1 if key == _NOBODY else key & ((1 << _INDEX_BITS) - 1)


def wipe(record: Any) -> None:
    """Set every field of a record to zero, as a new entry of a pool needs."""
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
