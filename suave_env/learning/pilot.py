"""An agent playing one recorded run."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from suave_env.engine.config.schema import GameConfig
from suave_env.envs.replays.recorder import Recorder
from suave_env.envs.replays.replay import Replay
from suave_env.envs.single import GameEnv
from suave_env.learning.agents import arguments_for, load_agent
from suave_env.learning.protocol import ask, blaming, worlds_of
from suave_env.registry import load_game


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
