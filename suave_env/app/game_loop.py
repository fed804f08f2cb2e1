"""Running the rules at 60 ticks a second, whatever the frame rate."""

import time
from collections.abc import Callable

from suave_env.app.renderer import Renderer
from suave_env.app.speaker import Speaker
from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.envs.replays.recorder import Recorder
from suave_env.envs.replays.replay import Playback
from suave_env.envs.world_view import WorldView

_PACE_IN_HIT_STOP = 0.3  # of the decoration


class GameLoop:
    """Advances a run in real time, and passes its events to the renderer and the speaker.

    `step` plays one tick of `run`. Without a speaker, the loop is silent.
    """

    def __init__(
        self,
        renderer: Renderer,
        run: Recorder | Playback,
        step: Callable[[], object],
        speaker: Speaker | None = None,
    ) -> None:
        self._run, self._step, self._speaker = run, step, speaker
        self._owed = 0.5  # mid-tick, so that jitter at 60 frames a second still gives one a frame
        self._hit_stop = 0.0
        self.renderer = renderer
        self.renderer.follow(run.world_view)
        self.since_end = 0.0
        """Seconds for which the run has been over."""

    @property
    def world_view(self) -> WorldView:
        return self._run.world_view

    def lag(self, speed: float) -> float:
        """The value for `Style.lag`. It is 0 except in slow motion, which draws between ticks."""
        return 1.0 - self._owed if speed < 1 and not self._run.finished else 0.0

    def play(self, seconds: float) -> None:
        held = min(seconds, self._hit_stop)
        self._hit_stop -= held
        self.renderer.advance(seconds - held * (1 - _PACE_IN_HIT_STOP))
        if self._run.finished:
            self.since_end += seconds
        ticks, self._owed = divmod(self._owed + (seconds - held) * TICKS_PER_SECOND, 1.0)
        for _ in range(int(ticks)):
            self.tick()

    def tick(self) -> None:
        if not self._run.finished:
            self._step()
            reaction = self.renderer.follow(self.world_view)
            self._hit_stop = max(self._hit_stop, reaction.hit_stop)
            if self._speaker:
                self._speaker.play_cues(reaction.cues)


class FrameLimiter:
    """Limits the frame rate by sleeping."""

    def __init__(self) -> None:
        self._last = self._due = time.perf_counter()

    def wait(self, interval: float) -> float:
        """Sleep until the next frame is due. Returns the seconds since the last."""
        now = time.perf_counter()
        self._due = max(self._due + interval, now)
        time.sleep(self._due - now)
        now = time.perf_counter()
        elapsed, self._last = now - self._last, now
        return elapsed
