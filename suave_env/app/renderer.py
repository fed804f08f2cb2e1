"""What a game implements to draw a run, and copies of the world that are quick to read."""

import math
from collections import namedtuple
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Protocol, TypeVar

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.geometry import Point
from suave_env.app.soundtrack import Reaction
from suave_env.engine.outcome import Outcome
from suave_env.engine.records import Array, Record
from suave_env.envs.world_view import WorldView

Prompts = Callable[[str], list[str]]
"""Gives the key names to show for an action, such as "move", on the device in use."""

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Style:
    """How one frame is drawn."""

    shake: bool = True
    flashes: bool = True
    hud: bool = True
    prompts: Prompts | None = None  # given when a person is playing
    lag: float = 0.0  # the share of a tick by which slow motion is behind the world


class Renderer(Protocol):
    """Draws one run. It reads the world and never writes to it."""

    def follow(self, world_view: WorldView) -> Reaction:
        """Called after each step, to turn its events into visual effects and sounds."""

    def advance(self, seconds: float) -> None:
        """Advance particles and animations by this much time."""

    def draw(self, canvas: Canvas, world_view: WorldView, style: Style) -> None: ...

    def player_at(self, world_view: WorldView) -> Point:
        """Where the player is on the screen, which is where aim starts."""


class RenderState:
    """What one frame draws. A game's subclass types the records, and adds values of its own."""

    unit: int
    """Pixels in one unit of the world."""

    def __init__(self, world_view: WorldView, lag: float = 0.0) -> None:
        self.world: Any = world_view.world
        self.params: Any = world_view.params
        self.config: Any = world_view.stage.config
        self.player: Any = snapshot(self.world.player)
        self.level, self.tick = world_view.stage.level, world_view.tick
        self.outcome = world_view.outcome
        self.running = self.outcome is Outcome.RUNNING
        self.lag = lag if self.running else 0.0
        """In slow motion, moving things are drawn this fraction of a tick behind the world."""
        self.player_at = self.place_of(self.player)

    @property
    def aim(self) -> float:
        return math.atan2(self.player.aim_y, self.player.aim_x)

    def place_of(self, body: Any) -> Point:
        """Where it is drawn, in pixels."""
        return self._lagging(body, body.moved_x, body.moved_y)

    def flight_of(self, shot: Any) -> tuple[Point, float]:
        """Where it is drawn, and its heading."""
        return self._lagging(shot, shot.vx, shot.vy), math.atan2(shot.vy, shot.vx)

    def _lagging(self, body: Any, dx: float, dy: float) -> Point:
        return (body.x - dx * self.lag) * self.unit, (body.y - dy * self.lag) * self.unit


def pool(array: str, count: str) -> Any:
    """A field of a `RenderState`: a snapshot of one of the world's pools, taken when first read."""
    return cached_property(lambda state: snapshot_pool(state.world[array], state.world[count]))


def snapshot(record: R) -> R:
    """Copy a record, and those nested in it, into named tuples, which are much faster to read."""
    live: Any = record
    copy: R = _namer(live.dtype)(live.item())
    return copy


def snapshot_pool(array: Array[R], count: int) -> list[R]:
    live: Any = array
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
