"""Playing episodes with an agent: many at once, or one that is recorded."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.config.schema import GameConfig
from suave_env.engine.errors import GameError
from suave_env.engine.progression import CarryKeys
from suave_env.envs.actions import Commands
from suave_env.envs.batch import GameBatch
from suave_env.envs.replays.recorder import Recorder
from suave_env.envs.replays.replay import Replay
from suave_env.envs.single import GameEnv
from suave_env.envs.world_view import WorldView
from suave_env.envs.worlds import Indices, Outputs, Worlds
from suave_env.learning.agents import arguments_for, load_agent
from suave_env.learning.bots import RandomBot
from suave_env.learning.protocol import Agent, BatchAgent, ask, blaming, worlds_of
from suave_env.learning.whole_episodes import play_out
from suave_env.registry import load_game

_MOST_AT_ONCE = 500


def play_episodes(
    name: str,
    config: GameConfig,
    level: int,
    skill: Any,
    seeds: Sequence[int],
    carries: Sequence[CarryKeys | None] = (),
) -> Iterator[WorldView]:
    """The last moment of each seed's episode, in order. Read each before taking the next.

    Taking the first episodes to finish from a batch that resets itself would favour short ones.
    """
    for start in range(0, len(seeds), _MOST_AT_ONCE):
        part = slice(start, start + _MOST_AT_ONCE)
        envs, out = started_batch(name, config, level, skill, seeds[part], carries[part])
        with unchanged_params(worlds_of(envs)):
            play_to_the_end(name, envs, out)
        yield from map(worlds_of(envs).world_view, range(envs.num_envs))


def started_batch(
    name: str,
    config: GameConfig,
    level: int,
    skill: Any,
    seeds: Sequence[int],
    carries: Sequence[CarryKeys | None] = (),
) -> tuple[GameBatch, Outputs]:
    """A world for each seed, as an agent needs them, and what it sees of their starts."""
    arguments = arguments_for(name, load_game(config.game))
    envs = GameBatch(config.game, len(seeds), level=level, config=config, skill=skill, **arguments)
    worlds = worlds_of(envs)
    worlds.reset(worlds.everyone, list(seeds), {})
    for index, carry in enumerate(carries):
        if carry:
            worlds.reset(worlds.everyone[index : index + 1], [seeds[index]], {"carry": carry})
    worlds.look(worlds.everyone, out := worlds.outputs())
    return envs, out


@contextmanager
def unchanged_params(worlds: Worlds) -> Iterator[None]:
    """A rule that wrote to them would make each episode depend on those before it."""
    before = None if worlds.game.is_shipped else worlds.level_table.table.tobytes()
    yield
    if before and before != worlds.level_table.table.tobytes():
        problem = "a rule writes to params; keep what changes in the world"
        raise GameError(f"{worlds.game.place}: {problem}")


def play_to_the_end(
    name: str,
    envs: GameBatch,
    out: Outputs,
    after_step: Callable[[Indices, Commands], None] | None = None,
    agent: Agent | None = None,
) -> None:
    """`after_step` is given the worlds that stepped, and every world's command."""
    worlds, agent = worlds_of(envs), load_agent(name, envs) if agent is None else agent
    decider = agent.decider(worlds, out) if isinstance(agent, BatchAgent) else None
    if decider and not after_step:
        play_out(worlds, out, decider)
        return
    commands, running, state = np.zeros(envs.num_envs, np.int64), worlds.everyone, None
    starting: NDArray[np.bool_] = np.ones(envs.num_envs, np.bool_)
    while len(running):
        if decider:
            decider.loop(running, commands, *decider.arguments)
        else:  # An agent with memory needs every row in its place. Ours skip finished worlds.
            asked: Indices = running if isinstance(agent, BatchAgent) else worlds.everyone
            actions, state = ask(agent, name, out.observations[asked], state, starting)
            with blaming(name):
                commands[asked] = worlds.actions.decode_batch(actions, len(asked))
        worlds.step(running, commands, out)
        if after_step:
            after_step(running, commands)
        running, starting = running[~out.reports["terminated"][running]], np.zeros_like(starting)


class Pilot:
    """Holds each action for the agent's `frame_skip`, which gives the same episode bit for bit."""

    def __init__(
        self,
        name: str,
        config: GameConfig,
        level: int,
        seed: int,
        skill: Any = None,
        carry: Mapping[str, Any] | None = None,
    ) -> None:
        arguments = arguments_for(name, load_game(config.game))
        env = GameEnv(config.game, level=level, config=config, skill=skill, **arguments)
        self._name, self._interface = name, worlds_of(env).interface
        self._agent = load_agent(name, env)
        self._action = self._state = None
        self.run = Recorder(config, level, seed, carry, skill=skill, **asdict(self._interface))
        if isinstance(self._agent, RandomBot):
            self._agent.follow(worlds_of(self.run.env))

    def step(self) -> None:
        """Play one tick."""
        run = self.run
        if run.tick % self._interface.frame_skip == 0:
            starting = np.array([run.tick == 0])
            self._action, self._state = ask(
                self._agent, self._name, run.observation, self._state, starting
            )
        with blaming(self._name):
            run.step(self._action)

    def play_out(self) -> Replay:
        while not self.run.finished:
            self.step()
        return self.run.replay(self._name)

    def play_back(self, actions: Sequence[Any], player: str) -> Replay:
        """Play these actions in place of the agent's own."""
        for action in np.repeat(actions, self._interface.frame_skip, axis=0):
            if not self.run.finished:
                self.run.step(action)
        return self.run.replay(player)
