"""Bots as agents: those that a game writes as rules, and the two that suit any game."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.commands import pack
from suave_env.engine.compiling import compile_loop
from suave_env.engine.game import Game
from suave_env.engine.records import dtype_of
from suave_env.envs.worlds import Worlds
from suave_env.learning.protocol import BatchAgent


class RuleBot(BatchAgent):
    """One of the game's own bots, or `idle`. It takes the action nearest to its command."""

    def __init__(self, name: str, worlds: Worlds) -> None:
        super().__init__(len(worlds.observation_names))
        self._name, self._game, self._actions = name, worlds.game, worlds.actions

    def _act(self, observations: NDArray[np.float32], deterministic: bool) -> NDArray[Any]:
        commands = np.zeros(len(observations), np.int64)
        if self._name != "idle":
            records = observations.reshape(-1).view(dtype_of(self._game.observation))
            _loop_of(self._game, self._name)(records, commands)
        return self._actions.nearest(commands)


class RandomBot(BatchAgent):
    """Noise, whatever `deterministic` says."""

    def __init__(self, worlds: Worlds, seed: int | None) -> None:
        super().__init__(len(worlds.observation_names))
        self._space: Any = worlds.actions.space()
        self._random = np.random.default_rng(seed)

    def _act(self, observations: NDArray[np.float32], deterministic: bool) -> NDArray[Any]:
        space, shape = self._space, (len(observations), *self._space.shape)
        if space.dtype == np.float32:
            return self._random.uniform(-1, 1, shape).astype(np.float32)
        return self._random.integers(space.nvec if space.shape else space.n, size=shape)


def bot_names(game: Game) -> list[str]:
    return [*game.bots, "random", "idle"]


@cache
def _loop_of(game: Game, name: str) -> Callable[[Any, Any], None]:
    decide = game.bots[name]

    def loop(observations: Any, commands: Any) -> None:
        for i in range(len(observations)):
            commands[i] = pack(decide(observations[i]))

    loop.__name__ = name
    return compile_loop(loop, game.package)
