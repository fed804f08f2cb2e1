"""The main menu, with a bot playing behind it."""

import secrets
from collections.abc import Callable
from functools import partial

from suave_env.app.drawing.canvas import HEIGHT, RIGHT, WIDTH, Canvas, Keycap
from suave_env.app.drawing.colours import QUIET, TEXT, WHITE, dim, mix
from suave_env.app.drawing.font import width_of, wrapped
from suave_env.app.formatting import title_of
from suave_env.app.game_loop import GameLoop
from suave_env.app.input.devices import Press
from suave_env.app.screens.extras import ExtrasScreen, extras_in_words, usual_extras
from suave_env.app.screens.launcher import Launcher
from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.play import start_level
from suave_env.app.screens.settings import SettingsScreen
from suave_env.app.warmup import demo_agent
from suave_env.learning.episodes import Pilot
from suave_env.registry import GAMES

_BETWEEN_DEMOS = 1.5  # seconds
_SHADOW_STEPS = 40
_WIDEST_PITCH = 46.0
_WIDEST_TITLE = 760.0


class HomeScreen(MenuScreen):
    """The base of main menus. A subclass implements `own_items` and `draw_title`."""

    top, bottom, width, rows = 296.0, 618.0, 330.0, 16
    _demo: GameLoop | None = None
    _extras_hint: tuple[int, str] | None = None  # with `app.installed` when it was written

    def own_items(self) -> list[Item]:
        raise NotImplementedError

    def draw_title(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        self.app.speaker.play_music(self.app.view.soundtrack.menu)
        self._extras_hint = None
        count = len(self.items())
        self.pitch = min(_WIDEST_PITCH, (self.bottom - self.top) / (count - 1))
        self.selected = min(self.selected, count - 1)

    def items(self) -> list[Item]:
        app = self.app
        others = [self.link("Other games", Launcher)] if app.game in GAMES else []
        leave = Item("Exit", app.quit, keys=() if app.devices.on_pad else (Keycap("Esc"),))
        return [*self.own_items(), self.link("Editor", app.editor), *others, leave]

    def extras(self, own: Callable[[MenuScreen], list[Item]] = usual_extras) -> Item:
        """The "Extras" item. `own` gives the items that the game adds to that menu."""
        # Items are asked for in every frame, and the hint reads the packs' folders.
        if not self._extras_hint or self._extras_hint[0] != self.app.installed:
            self._extras_hint = self.app.installed, extras_in_words(self.app)
        return self.link("Extras", partial(ExtrasScreen, own=own), self._extras_hint[1])

    def footer(self) -> list[str]:
        return [*self.app.keys("accept"), "choose"]

    def press(self, press: Press) -> None:
        if press.trigger != "pad:b":  # one press too many should not end the game
            super().press(press)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.app.warmup.done and (not self._demo or self._demo.since_end > _BETWEEN_DEMOS):
            self._demo = self._next_demo()
        if self._demo:
            self._demo.play(seconds)

    def draw_behind(self, canvas: Canvas) -> None:
        if self._demo:
            self._demo.renderer.draw(canvas, self._demo.world_view, self.app.style(hud=False))
            canvas.shade(0.25, (WIDTH - 250, HEIGHT - 44, 232, 28))
            canvas.text("DEMO, PLAYED BY A BOT", (WIDTH - 30, HEIGHT - 30), 9, QUIET, RIGHT, 1)
        else:
            self.app.view.draw_backdrop(canvas, 1)
        canvas.shade(0.3, (0, 0, 440, HEIGHT))
        for step in range(_SHADOW_STEPS):
            canvas.shade(0.3 + 0.7 * step / _SHADOW_STEPS, (440 + 8 * step, 0, 8, HEIGHT))
        self.draw_title(canvas)

    def _next_demo(self) -> GameLoop:
        campaign = self.app.campaign
        following = self._demo and campaign.after(self._demo.world_view.stage.level)
        level = following or campaign.levels[0]
        pilot = Pilot(demo_agent(campaign.config), campaign.config, level, secrets.randbits(31))
        return GameLoop(self.app.view.renderer(), pilot.run, pilot.step)


class MainMenu(HomeScreen):
    def own_items(self) -> list[Item]:
        app, level = self.app, self.app.campaign.next_to_win
        first = level == app.campaign.levels[0]
        space = () if app.devices.on_pad else (Keycap("Space"),)
        return [
            Item("Play" if first else f"Play level {level}", self._play, keys=space),
            self.link("Levels", LevelsScreen),
            self.extras(),
            self.link("How to play", GuideScreen),
            self.link("Settings", SettingsScreen),
        ]

    def press(self, press: Press) -> None:
        if press.trigger == "key:space":
            self._play()
        else:
            super().press(press)

    def draw_title(self, canvas: Canvas) -> None:
        title = title_of(self.app.game).upper()
        height = min(84.0, _WIDEST_TITLE / width_of(title, 1, 0.3))
        canvas.glow((MARGIN + 190, 135), 260, dim(self.accent, 0.22))
        canvas.text(title, (MARGIN + 4, 135), height, mix(self.accent, WHITE, 0.4), spacing=0.3)
        for row, line in enumerate(wrapped(self.app.view.tagline, 15, _WIDEST_TITLE)[:2]):
            canvas.text(line, (MARGIN, 218 + 26 * row), 15, TEXT)

    def _play(self) -> None:
        start_level(self.app, self.app.campaign.next_to_win)
