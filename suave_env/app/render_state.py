"""The world's state, copied into a form that drawing code reads quickly."""

from collections import namedtuple
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

from suave_env.engine.outcome import Outcome
from suave_env.engine.records import Array, Record
from suave_env.envs.world_view import WorldView

R = TypeVar("R", bound=Record)


class RenderState:
    """What one frame draws. A game's subclass types the records, and adds values of its own."""

    def __init__(self, world_view: WorldView, lag: float = 0.0) -> None:
        self.world: Any = world_view.world
        self.params: Any = world_view.params
        self.config: Any = world_view.stage.config
        self.player: Any = snapshot(self.world.player)
        self.level, self.tick, self.outcome = (
            world_view.stage.level,
            world_view.tick,
            world_view.outcome,
        )
        self.running = self.outcome is Outcome.RUNNING
        self.lag = lag if self.running else 0.0
        """In slow motion, moving things are drawn this fraction of a tick behind the world."""


def snapshot(record: R) -> R:
    """Copy a record, and those nested in it, into named tuples, which are much faster to read."""
    live: Any = record
    copy: R = _namer(live.dtype)(live.item())
    return copy


def snapshot_pool(pool: Array[R], count: int) -> list[R]:
    live: Any = pool
    return list(map(_namer(live.dtype), live[:count].tolist()))


@cache
def _namer(dtype: Any) -> Callable[[Iterable[Any]], Any]:
    """A function that turns the plain tuple of a record's values into a named one."""
    make = namedtuple("Snapshot", dtype.names)._make  # type: ignore[attr-defined]
    nested = {i: _namer(dtype[i]) for i in range(len(dtype)) if dtype[i].names}

    def name_nested(values: Iterable[Any]) -> Any:
        named = list(values)
        for i, name in nested.items():
            named[i] = name(named[i])
        return make(named)

    return name_nested if nested else make
