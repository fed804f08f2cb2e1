"""Screens to wait on: while the rules compile, and while the trained agent plays a run."""

import math
import time
from collections.abc import Callable

from suave_env.app.drawing.canvas import CENTRE, WIDTH, Canvas
from suave_env.app.drawing.colours import QUIET, TEXT, dim
from suave_env.app.formatting import countdown
from suave_env.app.input.devices import Press
from suave_env.app.screens.viewer import ViewerScreen
from suave_env.app.shell import App, Screen
from suave_env.engine.clock import to_seconds
from suave_env.envs.replays.replay import Replay
from suave_env.learning.agents import LEARNED
from suave_env.learning.episodes import Pilot

_SLICE = 0.025  # seconds of play between two frames


class WaitingScreen(Screen):
    """A wait that the player can cancel."""

    def press(self, press: Press) -> None:
        if press.meaning == "back":
            self.app.back()


class LoadingScreen(WaitingScreen):
    def __init__(self, app: App, then: Callable[[], Screen]) -> None:
        super().__init__(app)
        self._then = then

    def update(self, seconds: float) -> None:
        if self.app.warmup.playable:
            self.app.open(screen := self._then(), closing=1)
            if not self.app.devices.focused:  # the player went to another window while waiting
                screen.press(Press("interrupted"))

    def draw(self, canvas: Canvas) -> None:
        colour, centre = self.app.view.level_colour(1), (WIDTH / 2, 310)
        self.app.view.draw_backdrop(canvas, 1)
        canvas.shade(0.5)
        canvas.glow(centre, 120, dim(colour, 0.3))
        for radius, pace in ((26, 3.1), (38, -2.0), (50, 1.2)):
            canvas.arc(centre, radius, 3, self.app.seconds * pace, math.pi * 1.2, colour)
        canvas.text("GETTING READY", (WIDTH / 2, 420), 20, TEXT, CENTRE, 2)
        words = "The first start compiles the rules for your computer. Later ones are quick."
        canvas.text(words, (WIDTH / 2, 462), 12, QUIET, CENTRE)


def open_when_ready(app: App, screen: Callable[[], Screen], closing: int = 0) -> None:
    app.open(screen() if app.warmup.playable else LoadingScreen(app, screen), closing=closing)


class AgentRunScreen(WaitingScreen):
    """Lets the trained agent play the level, seed and carry of `run`, then opens its replay."""

    def __init__(self, app: App, run: Replay) -> None:
        super().__init__(app)
        self._run, self._beneath = run, app.screens[-1]
        self._pilot: Pilot | None = None

    def update(self, seconds: float) -> None:
        if not self.app.warmup.done:  # a first step would stop the window until it had compiled
            return
        try:
            played = self._play_on()
        except ValueError as error:
            self.app.notices.add(f"The trained agent cannot play: {error}")
            self.app.back()
        else:
            if played:
                self.app.open(ViewerScreen(self.app, played), closing=1)

    def draw(self, canvas: Canvas) -> None:
        self._beneath.draw(canvas)
        canvas.shade(0.15)
        played = countdown(to_seconds(self._pilot.run.tick if self._pilot else 0))
        canvas.text("THE AGENT IS PLAYING", (WIDTH / 2, 320), 20, TEXT, CENTRE, 2)
        canvas.text(f"{played} so far", (WIDTH / 2, 366), 14, QUIET, CENTRE)
        canvas.caption([*self.app.keys("back"), "back"], (WIDTH / 2, 420), 11, QUIET)

    def _play_on(self) -> Replay | None:
        run, deadline = self._run, time.perf_counter() + _SLICE
        pilot = self._pilot or Pilot(LEARNED, run.config, run.level, run.seed, carry=run.carry)
        self._pilot = pilot
        while not pilot.run.finished:
            pilot.step()
            if time.perf_counter() > deadline:
                return None
        return pilot.run.replay(LEARNED)
