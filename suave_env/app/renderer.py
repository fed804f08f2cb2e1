"""What a game implements to draw a run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.geometry import Point
from suave_env.app.soundtrack import Reaction
from suave_env.envs.world_view import WorldView

Prompts = Callable[[str], list[str]]
"""Gives the key names to show for an action, such as "move", on the device in use."""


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
