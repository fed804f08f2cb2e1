"""Running the rules at 60 Hz under a picture, whatever the frame rate."""

from collections.abc import Callable

from suave_env.app.pacing import Ticker
from suave_env.app.speaker import Speaker
from suave_env.app.view import View
from suave_env.envs.replays.playback import Playback
from suave_env.envs.replays.recorder import Recorder
from suave_env.envs.world_view import WorldView

_PACE_IN_HIT_STOP = 0.3  # of the decoration


class Theatre:
    """Shows a run that `step` moves on by one tick. Without a speaker it is silent."""

    def __init__(
        self,
        view: View,
        run: Recorder | Playback,
        step: Callable[[], object],
        speaker: Speaker | None = None,
    ) -> None:
        self._run, self._step, self._speaker = run, step, speaker
        self._ticker = Ticker()
        self._hit_stop = 0.0
        self.picture = view.picture()
        self.picture.follow(run.world_view)
        self.since_end = 0.0
        """Seconds for which the run has been over."""

    @property
    def world_view(self) -> WorldView:
        return self._run.world_view

    def lag(self, speed: float) -> float:
        """What `Style.lag` should be: only slow motion has frames between ticks to smooth."""
        return self._ticker.lag if speed < 1 and not self._run.finished else 0.0

    def play(self, seconds: float) -> None:
        held = min(seconds, self._hit_stop)
        self._hit_stop -= held
        self.picture.advance(seconds - held * (1 - _PACE_IN_HIT_STOP))
        if self._run.finished:
            self.since_end += seconds
        for _ in range(self._ticker.ticks_in(seconds - held)):
            self.tick()

    def tick(self) -> None:
        if not self._run.finished:
            self._step()
            reaction = self.picture.follow(self.world_view)
            self._hit_stop = max(self._hit_stop, reaction.hit_stop)
            if self._speaker:
                self._speaker.play_cues(reaction.cues)
