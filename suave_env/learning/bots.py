"""Bots as agents: those that a game writes as rules, and the two that suit any game."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.commands import pack
from suave_env.engine.compiling import compile_loop
from suave_env.engine.game import Game
from suave_env.engine.records import dtype_of
from suave_env.engine.rng import Rng, random_share, seed_rng
from suave_env.envs.worlds import Worlds
from suave_env.learning.protocol import BatchAgent

_HASH_PRIME = np.uint64(0x100000001B3)


class RuleBot(BatchAgent):
    """One of the game's own bots, or `idle`. It takes the action nearest to its command."""

    def __init__(self, name: str, worlds: Worlds) -> None:
        super().__init__(worlds)
        if name != "idle" and worlds.interface.obs_type != "state":
            raise ValueError(f"{name} needs an environment made with obs_type='state'")
        self._name, self._game, self._actions = name, worlds.game, worlds.actions

    def _act(self, observations: NDArray[np.float32], deterministic: bool) -> NDArray[Any]:
        commands = np.zeros(len(observations), np.int64)
        if self._name != "idle":
            records = observations.reshape(-1).view(dtype_of(self._game.observation))
            _loop_of(self._game, self._name)(records, commands)
        return self._actions.nearest(commands)


class RandomBot(BatchAgent):
    """Noise. If `deterministic`, it is a hash of the observation, and so free of the batch."""

    def __init__(self, worlds: Worlds, seed: int | None) -> None:
        super().__init__(worlds)
        self._space: Any = worlds.actions.space()
        self._random, self._salt = np.random.default_rng(seed), (seed or 0) % (1 << 32)
        self._is_shipped = worlds.game.is_shipped
        self._moments: Any = None

    def follow(self, seeds: Any, ticks: Any) -> None:
        """Hash these seeds and ticks of the worlds next, since a small observation may stand still.

        Our own games keep the episodes that they were released with.
        """
        if not self._is_shipped:
            self._moments = np.column_stack([seeds, np.asarray(ticks, np.uint64)])

    def _act(self, observations: NDArray[np.float32], deterministic: bool) -> NDArray[Any]:
        space = self._space
        shares = np.empty((len(observations), math.prod(space.shape)))
        if deterministic:
            hashed = observations if self._moments is None else self._moments
            _hash_rows(hashed.view(np.uint32), self._salt, np.zeros(1, dtype_of(Rng)), shares)
        else:
            self._random.random(out=shares)
        shares = shares.reshape(len(observations), *space.shape)
        if space.dtype == np.float32:
            return np.asarray(2 * shares - 1, np.float32)
        return np.asarray(shares * (space.nvec if space.shape else space.n), np.int64)


def _hashed_shares(words: Any, salt: int, streams: Any, shares: Any) -> None:
    for i in range(len(words)):
        digest = np.uint64(0)
        for j in range(words.shape[1]):
            digest = np.add(np.multiply(digest, _HASH_PRIME), np.uint64(words[i, j]))
        seed_rng(streams[0], digest, salt)
        for j in range(shares.shape[1]):
            shares[i, j] = random_share(streams[0])


_hash_rows = compile_loop(_hashed_shares)


def bot_names(game: Game) -> list[str]:
    return [*game.bots, "random", "idle"]


@cache
def _loop_of(game: Game, name: str) -> Callable[[Any, Any], None]:
    decide = game.bots[name]

    def loop(observations: Any, commands: Any) -> None:
        for i in range(len(observations)):
            commands[i] = pack(decide(observations[i]))

    loop.__name__ = name
    return game.compiled(loop)
