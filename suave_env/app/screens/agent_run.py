"""The wait while the trained agent plays a run through, so that it can be watched."""

import time

from suave_env.app.drawing.canvas import CENTRE, WIDTH, Canvas
from suave_env.app.drawing.captions import caption
from suave_env.app.drawing.colours import QUIET, TEXT
from suave_env.app.input.devices import Press
from suave_env.app.screens.viewer import ViewerScreen
from suave_env.app.shell import App, Screen
from suave_env.app.wording import countdown
from suave_env.engine.clock import to_seconds
from suave_env.envs.replays.replay import Replay
from suave_env.learning.agents import LEARNED
from suave_env.learning.pilot import Pilot

_SLICE = 0.025  # seconds of play between two frames


class AgentRunScreen(Screen):
    """The agent starts as `run` did."""

    def __init__(self, app: App, run: Replay) -> None:
        super().__init__(app)
        self._run, self._beneath = run, app.screens[-1]
        self._pilot: Pilot | None = None

    def press(self, press: Press) -> None:
        if press.meaning == "back":
            self.app.back()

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
        caption(canvas, [*self.app.keys("back"), "back"], (WIDTH / 2, 420), 11, QUIET)

    def _play_on(self) -> Replay | None:
        run, deadline = self._run, time.perf_counter() + _SLICE
        pilot = self._pilot or Pilot(LEARNED, run.config, run.level, run.seed, carry=run.carry)
        self._pilot = pilot
        while not pilot.run.finished:
            pilot.step()
            if time.perf_counter() > deadline:
                return None
        return pilot.run.replay(LEARNED)
