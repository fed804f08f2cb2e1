"""The world's state, copied into a form that drawing code reads quickly."""

from collections import namedtuple
from functools import cache
from typing import Any, TypeVar

from suave_env.engine.outcome import Outcome
from suave_env.engine.records import Array, Record
from suave_env.envs.world_view import WorldView

R = TypeVar("R", bound=Record)


class RenderState:
    """A game's subclass gives the records their types, and adds what its own drawing reads."""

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
        """The share of a tick by which whatever moves is drawn behind."""


def snapshot(record: R) -> R:
    """A copy of a record's own fields. Records nested in it lose their names."""
    live: Any = record
    copy: R = _tuple_type(live.dtype.names)._make(live.item())
    return copy


def snapshot_pool(pool: Array[R], count: int) -> list[R]:
    live: Any = pool
    return list(map(_tuple_type(live.dtype.names)._make, live[:count].tolist()))


@cache
def _tuple_type(names: tuple[str, ...]) -> Any:
    return namedtuple("Thawed", names)
