"""`View`: what a game gives the app, such as its renderer, sounds, keys, text and screens."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import Colour
from suave_env.app.input.bindings import Bindings
from suave_env.app.input.devices import Devices
from suave_env.app.monitor import Monitor
from suave_env.app.renderer import Prompts, Renderer
from suave_env.app.soundtrack import Soundtrack
from suave_env.engine.config.maps import TextMap
from suave_env.engine.config.schema import GameConfig
from suave_env.envs.world_view import WorldView

FlowT = TypeVar("FlowT", covariant=True)


@dataclass(frozen=True)
class View(Generic[FlowT]):
    """A `config` below is the config of one level.

    Several games can share a view, so take a game's name and saves folder from its config.
    """

    title: str
    """What the game's own logo spells. The window is named after the config's game."""
    tagline: str
    farewell: str
    renderer: Callable[[], Renderer]
    bindings: Mapping[str, tuple[str, ...]]
    """The default triggers of each action; see `app.input.bindings`."""
    soundtrack: Soundtrack
    level_name: Callable[[int], str]
    """Empty for a level that has only its number."""
    level_colour: Callable[[int], Colour]
    result_rows: Callable[[Mapping[str, float]], list[tuple[str, str]]]
    """The statistics worth showing after a run."""
    explain_loss: Callable[[WorldView], tuple[str, str]]
    """Why the run was lost, and a tip."""
    draw_backdrop: Callable[[Canvas, int], None]
    draw_preview: Callable[[Canvas, Any, int, float], None]
    """(canvas, config, level, seconds): a level's card, 520 by 400 from the origin."""
    draw_guide: Callable[[Canvas, Prompts, float], None]
    """(canvas, prompts, seconds): the page that explains the game."""
    draw_room: Callable[[WorldView], pygame.Surface]
    """The whole of the player's map, from edge to edge, for a report."""
    flow: FlowT
    """A `shell.Flow`. Only the app opens screens: videos and environments never read it."""
    draw_map: Callable[[Any, TextMap], pygame.Surface] | None = None
    """(config, map): a picture of a map for the editor. The map may be invalid."""
    action_names: Mapping[str, str] = field(default_factory=dict)
    """Labels for the controls page, where an action's own name is not clear enough."""
    prompted: Callable[[Bindings, Devices], Bindings] = lambda bindings, _: bindings
    """Picks the bindings that on-screen prompts show."""
    level_word: str = "Level"
    """What the game calls a level."""
    viewer_insets: tuple[float, float] = (0.0, 0.0)
    """The replay viewer's top and bottom margins, which keep its text clear of the HUD."""
    under_words: float = 1.0
    """The brightness behind the app's text, from 0 to 1. Lower it for a bright game."""
    pixelated: bool = False
    """Whether menus and notices use the pixel font."""

    preview_runs_rules: bool = False
    """If so, `draw_preview` is not called until the rules have compiled."""

    themed: Callable[["View[Any]", Any], "View[Any]"] = lambda view, config: view
    """(view, whole config): a copy whose level names, colours and backdrops are that config's."""

    def of(self, config: GameConfig) -> "View[FlowT]":
        """The view with the looks and titles that a config gives its levels."""
        view, titles = self.themed(self, config), {n: own.title for n, own in config.levels.items()}
        return replace(view, level_name=lambda level: titles.get(level) or view.level_name(level))

    def level_label(self, level: int) -> str:
        """How a list shows a level."""
        name = self.level_name(level)
        return f"{level}   {name}" if name else f"{self.level_word} {level}"

    def room_image(self, world_view: WorldView) -> tuple[str, bytes]:
        """The type and content of an image file of the player's map."""
        kind, file = "png" if self.pixelated else "jpeg", io.BytesIO()
        pygame.image.save(self.draw_room(world_view), file, f"room.{kind}")
        return kind, file.getvalue()

    def monitor(self) -> Monitor:
        """What an environment renders with."""
        return Monitor(self.renderer, self.level_colour)
