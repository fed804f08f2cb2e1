"""The running app: one window, a stack of screens, and what they share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pygame

from suave_env.app.campaign import Campaign, ReadConfig
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.geometry import Area
from suave_env.app.formatting import title_of
from suave_env.app.game_loop import FrameLimiter
from suave_env.app.input.bindings import IN_EVERY_GAME, RETRY, Bindings, way_of
from suave_env.app.input.devices import Devices, Press, keycaps
from suave_env.app.notices import Notices
from suave_env.app.renderer import Style
from suave_env.app.settings import Settings, unknown_binding
from suave_env.app.speaker import Speaker
from suave_env.app.stores import Store
from suave_env.app.view import View
from suave_env.app.warmup import Warmup
from suave_env.app.window import Window
from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.ids import plain_name
from suave_env.engine.progression import CarryKeys
from suave_env.engine.storage import data_folder
from suave_env.envs.configs import load_config
from suave_env.envs.packs import install, load_pack
from suave_env.registry import load_view, newest

_STALL = 0.25  # seconds


class Screen:
    """Only the top screen gets input and time, and is drawn."""

    shows_pointer = True
    text_field: Area | None = None
    """The area of the screen's text field, if it has one."""

    def __init__(self, app: "App") -> None:
        self.app = app

    def enter(self) -> None:
        """Called whenever the screen comes to the top of the stack."""

    def leave(self) -> None:
        """Called once, when the screen is removed from the stack."""

    def press(self, press: Press) -> None:
        """A key or button went down, or the mouse moved."""

    def update(self, seconds: float) -> None:
        """Called once a frame, with the seconds since the last."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_behind(self, canvas: Canvas) -> None:
        """Draw the background of the screen's text."""
        self.app.view.draw_backdrop(canvas, 1)
        canvas.shade(0.6)


@dataclass(frozen=True)
class Flow:
    """A game's campaign and main screens. Their base classes are in `app.screens`."""

    campaign: type[Campaign]
    home: Callable[["App"], Screen]
    """The first screen, to which "Main menu" returns."""
    level: Callable[["App", int], Screen]
    """The screen that starts a level: a `PlayScreen`, or an introduction that opens one."""
    pause: Callable[[Any], Screen]
    results: Callable[[Any], Screen]
    """`results` and `pause` are called with the `PlayScreen`."""
    ending: Callable[["App"], Screen]
    plain_level: Callable[["App", int], Screen] | None = None
    """A `PlayScreen` that needs no campaign of the game's own, for packs and modes."""
    offer: Callable[["App", "Offer"], Screen] | None = None
    """The screen for choosing an upgrade in packs and modes. By default, a plain list."""
    veil: Callable[[Canvas, Any], None] = lambda canvas, menu: canvas.shade(0.35)
    """Darkens the world behind a menu, so that its text can be read."""


class Offer(NamedTuple):
    """The upgrades that the player can choose from before a level."""

    config: Any
    level: int
    """The level that follows the choice."""
    carry: CarryKeys
    upgrades: list[str]
    take: Callable[[str], None]


class App:
    """The window, devices, sound and saves that screens share. It runs until no screen is left."""

    campaign: Campaign
    view: View[Flow]

    def __init__(
        self, read_config: ReadConfig, editor: Callable[["App"], Screen], *, designing: bool
    ) -> None:
        """`editor` makes the editor's first screen. It is passed in to avoid an import cycle."""
        self.notices, self.editor = Notices(), editor
        self._opened: dict[str, tuple[Campaign, Warmup]] = {}
        self.settings = Store(data_folder() / "settings.json", Settings, self.notices.add)
        self._load_game(plain_name(read_config().game), read_config, designing)
        self.window = Window(title_of(self.game), self.view.level_colour(1))
        self.devices = Devices(self.window)
        self.speaker = Speaker(self.view.soundtrack.effects)
        self.screens: list[Screen] = []
        self.seconds = 0.0
        self.installed = 0
        """How many packs have been dropped on the window."""

    @property
    def usual_bindings(self) -> Bindings:
        return {**self.view.bindings, **IN_EVERY_GAME}

    @property
    def bindings(self) -> Bindings:
        own = self.settings.value.bindings.get(self.game, {})
        return {action: own.get(action, usual) for action, usual in self.usual_bindings.items()}

    @property
    def compiling(self) -> bool:
        return any(warmup.busy for _, warmup in self._opened.values())

    def switch_to(self, game: str) -> None:
        """Go to another game's first screen. One that was open before is as it was left."""
        self.quit()
        self._load_game(game, partial(load_config, newest(game)), designing=False)
        self.window.name(title_of(self.game), self.view.level_colour(1))
        self.speaker.load_effects(self.view.soundtrack.effects)
        self.open(self.view.flow.home(self))

    def use_campaign(self, campaign: Campaign, view: View[Flow]) -> None:
        """Replace the game's own campaign and view, for the screens that are opened next.

        The game's own come back when the player returns to the current screen.
        """
        self._replaced_at = len(self.screens)
        self.campaign, self.view = campaign, view

    def keys(self, action: str) -> list[str]:
        return keycaps(action, self.view.prompted(self.bindings, self.devices), self.devices)

    def style(self, *, hud: bool = True, teach: bool = False, lag: float = 0.0) -> Style:
        chosen = self.settings.value
        return Style(chosen.shake, chosen.flashes, hud, self.keys if teach else None, lag)

    def open(self, screen: Screen, *, closing: int = 0) -> None:
        """Put a screen on top, in place of the top `closing` ones."""
        self._close(closing)
        self.screens.append(screen)
        screen.enter()

    def back(self, screens: int = 1) -> None:
        self._close(screens)
        if len(self.screens) <= self._replaced_at:
            self.campaign, self.view = self._own
            self._replaced_at = 0
        if self.screens:
            self.screens[-1].enter()

    def home(self) -> None:
        self.back(len(self.screens) - 1)

    def quit(self) -> None:
        self.back(len(self.screens))

    def run(self) -> None:
        limiter = FrameLimiter()
        try:
            while self.screens:
                self.frame(limiter.wait(1 / TICKS_PER_SECOND))
        finally:
            self.close()

    def frame(self, seconds: float) -> None:
        """Take the input, let `seconds` pass, and draw."""
        self.warmup.raise_if_failed()
        if seconds > _STALL:  # it counts as one tick, so that the game never races to catch up
            seconds = 1 / TICKS_PER_SECOND
        self.seconds += seconds
        for event in pygame.event.get():
            self._take(event)
        self.devices.type_into(self.screens[-1].text_field if self.screens else None)
        if self.screens:
            self.screens[-1].update(seconds)
        if self.screens:
            self.notices.update(seconds)
            self.speaker.update(seconds, self.settings.value.music, self.settings.value.effects)
            self._draw(self.screens[-1])
            self.warmup.start()  # only now, so that it cannot delay the first frame

    def close(self) -> None:
        self.quit()
        self.speaker.close()
        self.window.close()

    def _load_game(self, game: str, read_config: ReadConfig, designing: bool) -> None:
        self.game = game
        self.view = load_view(game)
        if game not in self._opened:
            campaign = self.view.flow.campaign(read_config, self.notices.add, designing)
            self._opened[game] = campaign, Warmup(campaign.config)
            own = self.settings.value.bindings.get(game, {})
            if error := unknown_binding(own, self.usual_bindings):
                self.notices.add(f"settings.json: {error}")
        self.campaign, self.warmup = self._opened[game]
        self.view = self.view.of(self.campaign.config)
        self._own, self._replaced_at = (self.campaign, self.view), 0

    def _take(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        if event.type == pygame.DROPFILE:
            self._install(Path(event.file))
        for press in self.devices.take(event):
            if press.meaning == "full_screen":
                self.settings.change(full_screen=not self.settings.value.full_screen)
            elif self.screens:
                self.screens[-1].press(self._with_meaning(press))

    def _install(self, file: Path) -> None:
        try:
            config = load_pack(install(file, self.game))
        except (OSError, ValueError) as error:
            self.notices.add(f"The pack was not installed. {error}")
        else:
            title, game = config.pack and config.pack.title, title_of(plain_name(config.game))
            self.notices.add(f"{title} is installed. It is under Extras in {game}.")
            self.installed += 1

    def _with_meaning(self, press: Press) -> Press:
        """A key that moves the player also moves through a menu, unless it has a meaning there."""
        if press.meaning or self.screens[-1].text_field:
            return press
        if press.trigger in self.bindings[RETRY]:
            return press._replace(meaning="retry")
        return press._replace(meaning=way_of(press.trigger, self.bindings))

    def _draw(self, screen: Screen) -> None:
        self.window.set_full_screen(self.settings.value.full_screen)
        pygame.mouse.set_visible(screen.shows_pointer)
        canvas = replace(self.window.canvas(), pixelated=self.view.pixelated)
        screen.draw(canvas)
        self.notices.draw(canvas)
        self.window.flip()

    def _close(self, screens: int) -> None:
        for _ in range(screens):
            self.screens.pop().leave()
