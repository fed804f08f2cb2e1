"""Where a slot keeps its pools and its floats, as places among its 8-byte words."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_WORD = 8
NO_COUNTER = -1


class Places(NamedTuple):
    pools: NDArray[np.int64]
    """Rows of: its counter, its capacity, its first among `floats`, and the floats of an entry."""
    floats: NDArray[np.int64]
    every_float: NDArray[np.int64]


@cache
def places_in(slot: Any) -> Places:
    """`shot_count` counts `shots`. The world's single records come last, as a pool of one."""
    world, start = slot.fields["world"]
    fields = {name: (kind, start + offset) for name, (kind, offset) in world.fields.items()}
    pools, floats = [], list[int]()
    for counter in [name for name in fields if name.endswith("_count")]:
        stem = counter.removesuffix("_count")
        pool, offset = fields[stem[:-1] + "ies" if stem.endswith("y") else stem + "s"]
        [capacity], own = pool.shape, list(_floats(pool, offset))
        pools.append((fields[counter][1] // _WORD, capacity, len(floats), len(own) // capacity))
        floats += own
    rest = [word for kind, at in fields.values() if not kind.shape for word in _floats(kind, at)]
    pools.append((NO_COUNTER, 1, len(floats), len(rest)))
    return Places(np.array(pools), np.array(floats + rest), np.array(list(_floats(slot, 0))))


def _floats(kind: np.dtype[Any], offset: int) -> Iterator[int]:
    if kind.shape:
        for start in range(offset, offset + kind.itemsize, kind.base.itemsize):
            yield from _floats(kind.base, start)
    elif kind.fields:
        for field in kind.fields.values():
            yield from _floats(field[0], offset + field[1])
    elif kind == np.float64:
        yield offset // _WORD
