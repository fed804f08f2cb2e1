"""A recorded run, and playing it again from any tick."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.clock import TICKS_PER_SECOND, to_seconds
from suave_env.engine.commands import Command, pack, unpack
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.ids import plain_name
from suave_env.engine.outcome import Outcome
from suave_env.envs.actions import Commands, actions_of
from suave_env.envs.arguments import Interface
from suave_env.envs.first_start import env_at_once
from suave_env.envs.single import world_view_of
from suave_env.envs.world_view import WorldView

HUMAN = "human"
TEST = "test: "
"""How `Replay.player` starts if a test played the run."""

_BOOKMARK_TICKS = 10 * TICKS_PER_SECOND


class Transitions(NamedTuple):
    """A run as arrays, with one row for each step.

    Attributes:
        observations: The observation before the step.
        actions: The action that is nearest to what the player did during the step.
        rewards: The step's reward.
        next_observations: The observation after the step.
        terminated: True at the last step of a run that was won or lost.
        truncated: True at the last step of a run that was abandoned.
    """

    observations: NDArray[np.float32]
    actions: NDArray[Any]
    rewards: NDArray[np.float64]
    next_observations: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Replay:
    """A recorded run of one level: how it started, each tick's command, and the result.

    Get one from `suave_env.load_replay`.

    Attributes:
        config: The whole config that the run was played with.
        level: The level's number.
        seed: The seed that the episode was reset with.
        carry: What the player brought from earlier levels, or None.
        player: `"human"`, the name of an agent, or `"test: "` and the name of a test.
        stats: The run's totals, as in `info["stats"]`.
    """

    config: GameConfig = field(repr=False)
    level: int
    seed: int
    carry: Mapping[str, Any] | None
    player: str
    assisted: bool
    """Whether the player had slowed the game down."""
    outcome: Outcome
    """How the run ended. It is `Outcome.RUNNING` if the run was abandoned."""
    stats: Mapping[str, int | float] = field(repr=False)
    checksums: tuple[str, ...] = field(repr=False)
    """A checksum of the world after each second, and after the last tick."""
    _commands: Commands = field(repr=False)
    scene: Mapping[str, Any] | None = field(default=None, repr=False)
    """The scene that a test started the run from, or None."""

    @property
    def game(self) -> str:
        """The game's name without a version, such as `"tenebris"`. `config.game` has both."""
        return plain_name(self.config.game)

    @property
    def ticks(self) -> int:
        """The length of the run in ticks. A second has 60."""
        return len(self._commands)

    @property
    def seconds(self) -> float:
        """The length of the run in seconds of game time."""
        return to_seconds(self.ticks)

    @property
    def result(self) -> str:
        """The outcome as a word: `won`, `died`, `timeout`, `failed` or `abandoned`."""
        return "abandoned" if self.outcome is Outcome.RUNNING else self.outcome.name.lower()

    def parts_at(self) -> int | None:
        """Play the run again, and compare it with the recorded checksums.

        Returns:
            None if the whole run plays as it was recorded. Otherwise the first second that
            differs, counted from 1. That happens when a rule has changed since the recording.
        """
        playback = Playback(self)
        playback.seek(self.ticks)
        return playback.parted_at

    def transitions(self, action_type: str = "multi_discrete", frame_skip: int = 4) -> Transitions:
        """Convert the run to observations, actions and rewards, for imitation learning.

        Observations and rewards are those of the real run. Each action is the nearest one to what
        the player did during its ticks, so only `"continuous"` with `frame_skip=1` is exact.

        Args:
            action_type: `"multi_discrete"`, `"discrete"` or `"continuous"`.
            frame_skip: The number of ticks in a step.

        Returns:
            Arrays with one row for each step.
        """
        frame_skip = Interface(action_type, frame_skip=frame_skip).frame_skip
        playback = Playback(self)
        seen, rewards = [playback.observation], []
        while not playback.finished:
            rewards.append(sum(playback.step() for _ in range(frame_skip) if not playback.finished))
            seen.append(playback.observation)
        if playback.parted_at is not None:
            warnings.warn(parting_in(playback.parted_at), stacklevel=2)
        world_view, observations = playback.world_view, np.array(seen)
        commands = _summarised(self._commands[: world_view.tick], frame_skip)
        last = np.arange(len(rewards)) == len(rewards) - 1
        ended = world_view.outcome is not Outcome.RUNNING
        return Transitions(
            observations[:-1],
            actions_of(world_view.game.controls, action_type).nearest(commands),
            np.array(rewards),
            observations[1:].copy(),
            last & ended,
            last & (not ended),
        )


def parting_in(second: int) -> str:
    return (
        f"Playback parts from the recording in second {second}: "
        "a rule has been corrected since, or the file was changed."
    )


class Playback:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.env = env_at_once(
            replay.game,
            level=replay.level,
            config=replay.config,
            action_type="continuous",
            frame_skip=1,
        )
        options = {"carry": replay.carry, "scene": replay.scene}
        self.observation, _ = self.env.reset(seed=replay.seed, options=options)
        actions = actions_of(self.world_view.game.controls, "continuous")
        self.actions = actions.nearest(replay._commands)
        """The continuous action of each tick."""
        self._bookmarks = [(self.env.clone_state(), self.observation)]
        self._ended = False
        self.tick = 0
        self.parted_at: int | None = None
        """The first second, of those played so far, whose checksum differs from the recording's."""

    @property
    def world_view(self) -> WorldView:
        return world_view_of(self.env)

    @property
    def finished(self) -> bool:
        return self._ended or self.tick >= self.replay.ticks

    def step(self) -> float:
        """Play one tick, and return its reward."""
        self.observation, reward, self._ended, _, _ = self.env.step(self.actions[self.tick])
        self.tick += 1
        if self.parted_at is None and (self.tick % TICKS_PER_SECOND == 0 or self.finished):
            self._compare()
        if self.tick == len(self._bookmarks) * _BOOKMARK_TICKS:
            self._bookmarks.append((self.env.clone_state(), self.observation))
        return reward

    def seek(self, tick: int) -> None:
        mark = min(max(tick, 0) // _BOOKMARK_TICKS, len(self._bookmarks) - 1)
        if not mark * _BOOKMARK_TICKS <= self.tick <= tick:
            state, self.observation = self._bookmarks[mark]
            self.env.restore_state(state)
            self.tick = self.world_view.tick
            self._ended = self.world_view.outcome is not Outcome.RUNNING
        while self.tick < tick and not self.finished:
            self.step()

    def _compare(self) -> None:
        world_view, second = self.world_view, (self.tick - 1) // TICKS_PER_SECOND
        ending = (self.tick, world_view.outcome)
        ends_otherwise = self.finished and ending != (self.replay.ticks, self.replay.outcome)
        if ends_otherwise or world_view.checksum() != self.replay.checksums[second]:
            self.parted_at = second + 1


def _summarised(commands: Commands, ticks: int) -> Commands:
    """For each stretch: the mean move, every button pressed, and the aim at the first press."""
    summaries = []
    for start in range(0, len(commands), ticks):
        stretch = [unpack(packed) for packed in commands[start : start + ticks].tolist()]
        aiming = next((command for command in stretch if command.buttons), stretch[0])
        move_x, move_y, _, _, buttons = zip(*stretch, strict=True)
        moves = (round(sum(axis) / len(stretch)) for axis in (move_x, move_y))
        pressed = int(np.bitwise_or.reduce(buttons))
        summaries.append(pack(Command(*moves, aiming.aim_x, aiming.aim_y, pressed)))  # type: ignore[call-arg]
    return np.array(summaries, np.int64)
