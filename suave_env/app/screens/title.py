"""The main menu, over a bot's game."""

import secrets

from suave_env.app.drawing.canvas import HEIGHT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.captions import Keycap
from suave_env.app.drawing.colours import QUIET, TEXT, WHITE, dim, mix
from suave_env.app.input.devices import Press
from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen
from suave_env.app.screens.pages import CreditsScreen, GuideScreen
from suave_env.app.screens.play import start_level
from suave_env.app.screens.replays import ReplaysScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.app.shell import App
from suave_env.app.theatre import Theatre
from suave_env.app.warmup import DEMO_AGENT
from suave_env.learning.pilot import Pilot

_BETWEEN_DEMOS = 1.5  # seconds
_SHADOW_STEPS = 40


class TitleScreen(MenuScreen):
    top, width, pitch = 296.0, 330.0, 46.0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._demo: Theatre | None = None

    def enter(self) -> None:
        self.app.speaker.play_music(self.app.view.music(None))

    def items(self) -> list[Item]:
        app, level = self.app, self.app.campaign.next_to_win
        first = level == app.campaign.levels[0]
        space = () if app.devices.on_pad else (Keycap("Space"),)
        return [
            Item("Play" if first else f"Play level {level}", self._play, keys=space),
            Item("Levels", lambda: app.open(LevelsScreen(app))),
            Item("How to play", lambda: app.open(GuideScreen(app))),
            Item("Replays", lambda: app.open(ReplaysScreen(app))),
            Item("Settings", lambda: app.open(SettingsScreen(app))),
            Item("Credits", lambda: app.open(CreditsScreen(app))),
            Item("Exit", app.quit, keys=() if app.devices.on_pad else (Keycap("Esc"),)),
        ]

    def footer(self) -> list[str]:
        return [*self.app.keys("accept"), "choose"]

    def press(self, press: Press) -> None:
        if press.trigger == "key:space":
            self._play()
        elif press.trigger != "pad:b":  # one press too many should not end the game
            super().press(press)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.app.warmup.done and (not self._demo or self._demo.since_end > _BETWEEN_DEMOS):
            self._demo = self._next_demo()
        if self._demo:
            self._demo.play(seconds)

    def draw_behind(self, canvas: Canvas) -> None:
        view = self.app.view
        if self._demo:
            self._demo.picture.draw(canvas, self._demo.moment, self.app.style(hud=False))
            canvas.text("DEMO, PLAYED BY A BOT", (WIDTH - 30, HEIGHT - 30), 9, QUIET, RIGHT, 1)
        else:
            view.draw_backdrop(canvas, 1)
        canvas.shade(0.3, (0, 0, 440, HEIGHT))
        for step in range(_SHADOW_STEPS):
            canvas.shade(0.3 + 0.7 * step / _SHADOW_STEPS, (440 + 8 * step, 0, 8, HEIGHT))
        canvas.glow((MARGIN + 190, 135), 260, dim(self.accent, 0.22))
        canvas.text(
            view.title.upper(), (MARGIN + 4, 135), 84, mix(self.accent, WHITE, 0.4), spacing=0.3
        )
        canvas.text(view.tagline, (MARGIN, 218), 15, TEXT)

    def _play(self) -> None:
        start_level(self.app, self.app.campaign.next_to_win)

    def _next_demo(self) -> Theatre:
        campaign = self.app.campaign
        level = (self._demo and campaign.after(self._demo.moment.stage.level)) or campaign.levels[0]
        pilot = Pilot(DEMO_AGENT, campaign.config, level, secrets.randbits(31))
        return Theatre(self.app.view, pilot.run, pilot.step)
