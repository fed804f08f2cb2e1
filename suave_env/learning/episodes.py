"""Playing many episodes with one agent, each to its end."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.config.schema import GameConfig
from suave_env.envs.batch import GameBatch
from suave_env.envs.world_view import WorldView
from suave_env.envs.worlds import Indices
from suave_env.learning.agents import arguments_for, load_agent
from suave_env.learning.protocol import BatchAgent, ask, blaming, worlds_of
from suave_env.registry import load_game

_MOST_AT_ONCE = 500


def play_episodes(
    name: str, config: GameConfig, level: int, skill: Any, seeds: Sequence[int]
) -> Iterator[WorldView]:
    """The last moment of each seed's episode, in order. Read each before taking the next.

    Taking the first episodes to finish from a batch that resets itself would favour short ones.
    """
    arguments = arguments_for(name, load_game(config.game))
    for start in range(0, len(seeds), _MOST_AT_ONCE):
        part = list(seeds[start : start + _MOST_AT_ONCE])
        envs = GameBatch(
            config.game, len(part), level=level, config=config, skill=skill, **arguments
        )
        _play_out(name, envs, part)
        yield from map(worlds_of(envs).world_view, range(len(part)))


def _play_out(name: str, envs: GameBatch, seeds: list[int]) -> None:
    worlds, agent = worlds_of(envs), load_agent(name, envs)
    out, commands = worlds.outputs(), np.zeros(len(seeds), np.int64)
    out.observations[:], _ = envs.reset(seed=seeds)
    running, state = worlds.everyone, None
    starting: NDArray[np.bool_] = np.ones(len(seeds), np.bool_)
    while len(running):
        # An agent with memory needs every row in its place. Ours can skip the worlds that are done.
        asked: Indices = running if isinstance(agent, BatchAgent) else worlds.everyone
        actions, state = ask(agent, name, out.observations[asked], state, starting)
        with blaming(name):
            commands[asked] = worlds.actions.decode_batch(actions, len(asked))
        worlds.step(running, commands, out)
        running, starting = running[~out.reports["terminated"][running]], np.zeros_like(starting)
