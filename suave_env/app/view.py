"""What a game gives the app: its picture, its sounds, its keys, its words and its screens."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import Colour
from suave_env.app.drawing.plane import Point
from suave_env.app.soundtrack import Soundtrack
from suave_env.envs.world_view import WorldView

if TYPE_CHECKING:
    from suave_env.app.campaign import Campaign
    from suave_env.app.input.bindings import Bindings
    from suave_env.app.input.devices import Devices
    from suave_env.app.monitor import Monitor
    from suave_env.app.screens.play import PlayScreen
    from suave_env.app.shell import App, Screen

Prompts = Callable[[str], list[str]]
"""The keycaps that stand for an action, such as "move", on the device in use."""


class Cue(NamedTuple):
    """A sound effect to play."""

    effect: str
    semitones: int = 0
    pan: float = 0.0  # -1 is left


class Reaction(NamedTuple):
    cues: list[Cue]
    hit_stop: float  # seconds for which the rules should wait


@dataclass(frozen=True)
class Style:
    """How one frame is drawn."""

    shake: bool = True
    flashes: bool = True
    hud: bool = True
    prompts: Prompts | None = None  # given when a person is playing
    lag: float = 0.0  # the share of a tick by which slow motion is behind the world


class Picture(Protocol):
    """One run on screen. It reads the world and never writes to it."""

    def follow(self, world_view: WorldView) -> Reaction:
        """Take in the events of the step just made."""

    def advance(self, seconds: float) -> None:
        """Let the decoration move on."""

    def draw(self, canvas: Canvas, world_view: WorldView, style: Style) -> None: ...

    def hero_at(self, world_view: WorldView) -> Point:
        """Where the hero is on the screen, which is where aim starts."""


@dataclass(frozen=True)
class Flow:
    """How a game leads from its menu to its ending. `app.screens` has what each builds on."""

    campaign: "type[Campaign]"
    home: "Callable[[App], Screen]"
    """The first screen, to which "Main menu" returns."""
    level: "Callable[[App, int], Screen]"
    """What starting a level opens: a `PlayScreen`, or a screen that gives way to one."""
    pause: "Callable[[PlayScreen], Screen]"
    ending: "Callable[[App], Screen]"


@dataclass(frozen=True)
class View:
    """A `config` below is the config of one level."""

    title: str
    tagline: str
    farewell: str
    picture: Callable[[], Picture]
    bindings: Mapping[str, tuple[str, ...]]
    """The default triggers of each action; see `app.input.bindings`."""
    soundtrack: Soundtrack
    level_name: Callable[[int], str]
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
    flow: Flow
    action_names: Mapping[str, str] = field(default_factory=dict)
    """For the actions whose own names would not tell a player enough."""
    prompted: "Callable[[Bindings, Devices], Bindings]" = lambda bindings, _: bindings
    """Which of the bindings the prompts show."""
    level_word: str = "Level"
    """What the game calls a level."""
    viewer_insets: tuple[float, float] = (0.0, 0.0)
    """How far the viewer's words move in from the top and the bottom, to keep clear of the HUD."""
    under_words: float = 1.0
    """The share of light left under the app's words, for a game too bright to read them on."""
    pixelated: bool = False
    """Whether menus and notices use the pixel lettering."""

    def monitor(self) -> "Monitor":
        """What an environment renders with."""
        from suave_env.app.monitor import Monitor

        return Monitor(self)
