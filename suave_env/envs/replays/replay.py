"""A recorded run."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.clock import to_seconds
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.outcome import Outcome
from suave_env.envs.actions import Commands, actions_of
from suave_env.envs.arguments import Interface
from suave_env.envs.replays.playback import Playback, parting_in
from suave_env.envs.replays.summaries import summarised

HUMAN = "human"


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
        return self.config.game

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
        commands = summarised(self._commands[: world_view.tick], frame_skip)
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
