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

_BOOKMARK_TICKS = 10 * TICKS_PER_SECOND


class Transitions(NamedTuple):
    """A row for each step. `truncated` marks the last step of a run that was abandoned."""

    observations: NDArray[np.float32]
    actions: NDArray[Any]
    rewards: NDArray[np.float64]
    next_observations: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Replay:
    """All that it takes to play a run again, and what came of it."""

    config: GameConfig = field(repr=False)
    level: int
    seed: int
    carry: Mapping[str, Any] | None
    player: str
    """`"human"`, or the name of an agent."""
    assisted: bool
    outcome: Outcome
    """`RUNNING` if the run was abandoned."""
    stats: Mapping[str, int | float] = field(repr=False)
    checksums: tuple[str, ...] = field(repr=False)
    """One for each second, and for the part of a second that the run ends with."""
    _commands: Commands = field(repr=False)

    @property
    def game(self) -> str:
        """Its plain name. `config.game` has the version too."""
        return plain_name(self.config.game)

    @property
    def ticks(self) -> int:
        return len(self._commands)

    @property
    def seconds(self) -> float:
        return to_seconds(self.ticks)

    @property
    def result(self) -> str:
        """`won`, `died`, `timeout`, `failed` or `abandoned`."""
        return "abandoned" if self.outcome is Outcome.RUNNING else self.outcome.name.lower()

    def parts_at(self) -> int | None:
        """The second in which playback first differs from the recording, if it ever does."""
        playback = Playback(self)
        playback.seek(self.ticks)
        return playback.parted_at

    def transitions(self, action_type: str = "multi_discrete", frame_skip: int = 4) -> Transitions:
        """The run as an agent would have met it, for imitation learning.

        Observations and rewards are those of the real run. Each action is the nearest one to what
        the player did during its ticks.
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
        self._env = env_at_once(
            replay.game,
            level=replay.level,
            config=replay.config,
            action_type="continuous",
            frame_skip=1,
        )
        self.observation, _ = self._env.reset(seed=replay.seed, options={"carry": replay.carry})
        actions = actions_of(self.world_view.game.controls, "continuous")
        self._actions = actions.nearest(replay._commands)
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
