"""Bots as agents: those that a game writes as rules, and the two that suit any game."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.commands import Command, nearest_listed, pack
from suave_env.engine.compiling import compile_loop, rule
from suave_env.engine.game import Game
from suave_env.engine.records import dtype_of, offset_of
from suave_env.engine.rng import Rng, random_share, seed_rng
from suave_env.envs.actions import Listed
from suave_env.envs.worlds import Outputs, Worlds
from suave_env.learning.protocol import BatchAgent
from suave_env.learning.whole_episodes import Decider

PROPER_BOT = "scripted"
"""Any other bot of a game is a cheap way to play."""

_HASH_PRIME = np.uint64(0x100000001B3)
_REMEMBERED = 4093  # commands, with the nearest listed one of each
_UNLISTED = np.zeros(0, np.int64), np.zeros((0, 5)), np.zeros((0, 2), np.int64)


class RuleBot(BatchAgent):
    """One of the game's own bots, or `idle`. It takes the action nearest to its command."""

    def __init__(self, name: str, worlds: Worlds) -> None:
        super().__init__(worlds)
        if name != "idle" and worlds.interface.obs_type != "state":
            raise ValueError(f"{name} needs an environment made with obs_type='state'")
        self._name, self._game, self._actions = name, worlds.game, worlds.actions

    def decider(self, worlds: Worlds, out: Outputs) -> Decider | None:
        if not isinstance(own := self._actions, Listed):
            return None
        loop = _loop_of(self._game, self._name)
        memo = np.full((_REMEMBERED, 2), -1, np.int64)
        return Decider("bot", loop, (out.records, own.commands, own.directions, memo))

    def _act(self, observations: NDArray[np.float32], deterministic: bool) -> NDArray[Any]:
        commands = np.zeros(len(observations), np.int64)
        if self._name != "idle":
            records = observations.reshape(-1).view(dtype_of(self._game.observation))
            _loop_of(self._game, self._name)(np.arange(len(records)), commands, records, *_UNLISTED)
        return self._actions.nearest(commands)


class RandomBot(BatchAgent):
    """Noise. If `deterministic`, it is a hash of the observation, and so free of the batch."""

    def __init__(self, worlds: Worlds, seed: int | None) -> None:
        super().__init__(worlds)
        self._space: Any = worlds.actions.space()
        self._random, self._salt = np.random.default_rng(seed), (seed or 0) % (1 << 32)
        self._followed: tuple[Any, Any] | None = None

    def follow(self, worlds: Worlds) -> None:
        """From now on, hash each world's seed and tick, since a small observation may stand still.

        Our own games keep the episodes that they were released with.
        """
        if not worlds.game.is_shipped:
            words = worlds.slots.view(np.uint32).reshape(len(worlds.slots), -1)
            firsts = (offset_of(worlds.slots.dtype, "world", key) // 4 for key in ("seed", "tick"))
            self._followed = words, np.array([n for first in firsts for n in (first, first + 1)])

    def decider(self, worlds: Worlds, out: Outputs) -> Decider | None:
        if not isinstance(own := worlds.actions, Listed):
            return None
        self.follow(worlds)
        return Decider(
            "noise", _hashed_commands, (*self._hashed(out.rows), own.sizes, own.commands)
        )

    def _hashed(self, observations: NDArray[np.float32]) -> tuple[Any, ...]:
        """Rows of words, the columns that count, the salt, and a stream to work in."""
        seen = observations.view(np.uint32), np.arange(observations.shape[1])
        return *(self._followed or seen), self._salt, np.zeros(1, dtype_of(Rng))

    def _act(self, observations: NDArray[np.float32], deterministic: bool) -> NDArray[Any]:
        space = self._space
        shares = np.empty((len(observations), math.prod(space.shape)))
        if deterministic:
            _hashed_shares(shares, *self._hashed(observations))
        else:
            self._random.random(out=shares)
        shares = shares.reshape(len(observations), *space.shape)
        if space.dtype == np.float32:
            return np.asarray(2 * shares - 1, np.float32)
        return np.asarray(shares * (space.nvec if space.shape else space.n), np.int64)


@rule
def _seed_from(words: Any, columns: Any, salt: int, stream: Rng) -> None:
    digest = np.uint64(0)
    for n in range(len(columns)):
        digest = np.add(np.multiply(digest, _HASH_PRIME), np.uint64(words[columns[n]]))
    seed_rng(stream, digest, salt)


def _shares(shares: Any, words: Any, columns: Any, salt: int, streams: Any) -> None:
    for i in range(len(shares)):
        _seed_from(words[i], columns, salt, streams[0])
        for entry in range(shares.shape[1]):
            shares[i, entry] = random_share(streams[0])


def _commands(
    indices: Any,
    commands: Any,
    words: Any,
    columns: Any,
    salt: int,
    streams: Any,
    sizes: Any,
    listed: Any,
) -> None:
    for n in range(len(indices)):
        _seed_from(words[indices[n]], columns, salt, streams[0])
        action = 0
        for entry in range(len(sizes)):
            action = action * sizes[entry] + int(random_share(streams[0]) * sizes[entry])
        commands[indices[n]] = listed[action]


_hashed_shares, _hashed_commands = compile_loop(_shares), compile_loop(_commands)


def bot_names(game: Game) -> list[str]:
    return [*game.bots, "random", "idle"]


@rule
def press_nothing(seen: Any) -> Command:
    return Command(0, 0, 0, 0, 0)


@cache
def _loop_of(game: Game, name: str) -> Callable[..., None]:
    decide = game.bots.get(name, press_nothing)

    def loop(
        indices: Any, commands: Any, observations: Any, listed: Any, directions: Any, memo: Any
    ) -> None:
        """With no `listed` commands, it gives the bot's own."""
        for n in range(len(indices)):
            wanted = pack(decide(observations[indices[n]]))
            if len(listed):
                known = memo[wanted % _REMEMBERED]
                if known[0] != wanted:
                    known[0], known[1] = wanted, listed[nearest_listed(wanted, directions)]
                wanted = known[1]
            commands[indices[n]] = wanted

    loop.__name__ = f"bot_{name}"
    return game.compiled(loop)
