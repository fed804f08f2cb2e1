"""Playing a replay's commands through an environment, forwards or from any tick."""

from typing import TYPE_CHECKING

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.outcome import Outcome
from suave_env.envs.actions import actions_of
from suave_env.envs.single import GameEnv, world_view_of
from suave_env.envs.world_view import WorldView

if TYPE_CHECKING:
    from suave_env.envs.replays.replay import Replay

_BOOKMARK_TICKS = 10 * TICKS_PER_SECOND


def parting_in(second: int) -> str:
    return (
        f"Playback parts from the recording in second {second}: "
        "a rule has been corrected since, or the file was changed."
    )


class Playback:
    def __init__(self, replay: "Replay") -> None:
        self.replay = replay
        self._env = GameEnv(
            replay.game,
            level=replay.level,
            config=replay.config,
            action_type="continuous",
            frame_skip=1,
        )
        self.observation, _ = self._env.reset(seed=replay.seed, options={"carry": replay.carry})
        self._actions = actions_of(self.world_view.game.controls, "continuous").nearest(
            replay._commands
        )
        self._bookmarks = [(self._env.clone_state(), self.observation)]
        self._ended = False
        self.tick = 0
        self.parted_at: int | None = None
        """The first second, of those played so far, whose checksum differs from the recording's."""

    @property
    def world_view(self) -> WorldView:
        return world_view_of(self._env)

    @property
    def finished(self) -> bool:
        return self._ended or self.tick >= self.replay.ticks

    def step(self) -> float:
        """Play one tick, and return its reward."""
        self.observation, reward, self._ended, _, _ = self._env.step(self._actions[self.tick])
        self.tick += 1
        if self.parted_at is None and (self.tick % TICKS_PER_SECOND == 0 or self.finished):
            self._compare()
        if self.tick == len(self._bookmarks) * _BOOKMARK_TICKS:
            self._bookmarks.append((self._env.clone_state(), self.observation))
        return reward

    def seek(self, tick: int) -> None:
        mark = min(max(tick, 0) // _BOOKMARK_TICKS, len(self._bookmarks) - 1)
        if not mark * _BOOKMARK_TICKS <= self.tick <= tick:
            state, self.observation = self._bookmarks[mark]
            self._env.restore_state(state)
            self.tick, self._ended = (
                self.world_view.tick,
                self.world_view.outcome is not Outcome.RUNNING,
            )
        while self.tick < tick and not self.finished:
            self.step()

    def _compare(self) -> None:
        world_view, second = self.world_view, (self.tick - 1) // TICKS_PER_SECOND
        ending = (self.tick, world_view.outcome)
        ends_otherwise = self.finished and ending != (self.replay.ticks, self.replay.outcome)
        if ends_otherwise or world_view.checksum() != self.replay.checksums[second]:
            self.parted_at = second + 1
