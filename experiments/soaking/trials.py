"""A trial: one random config, played by one agent in a batch. A seed and a number fix it."""

import json
import time
from dataclasses import dataclass
from random import Random
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

import suave_env
from soaking.checks import Inspector
from soaking.configs import LEVEL, Drawer
from suave_env.engine.config.layers import leaves
from suave_env.envs.arguments import ACTION_TYPES, MAX_FRAME_SKIP
from suave_env.learning.agents import LEARNED, arguments_for
from suave_env.learning.protocol import worlds_of
from suave_env.registry import find, load_game

AGENTS = ("random", "masher", "scripted", "scripted", LEARNED)

_FRAME_SKIPS = (1, 2, 4, 8, 8, 15, 15, 30, 60, MAX_FRAME_SKIP)
_SKILLS = (None, None, None, 0.0, 1.0, (0.0, 1.0))
_MOST_EPISODES = 500  # or a config with episodes of one tick would spend its time on resets
_PIXEL_SHARE = 0.3  # of the random agent's trials, since no other plays from pixels


@dataclass
class Played:
    ticks: int
    episodes: int
    wins: int
    events: NDArray[np.int64]


class Trial:
    def __init__(self, game: str, seed: int, number: int) -> None:
        self.game, self.seed, self.number = game, seed, number
        random = Random(f"{game} {seed} {number}")
        drawer = Drawer(load_game(game), random)
        self.config, self.carry = drawer.config(), drawer.carry()
        self.refused = drawer.refused
        self.agent, self.episode_seed = random.choice(AGENTS), random.getrandbits(62)
        sees_pixels = self.agent == "random" and random.random() < _PIXEL_SHARE
        self.arguments: dict[str, Any] = {
            "action_type": random.choice(ACTION_TYPES),
            "obs_type": "pixels" if sees_pixels else "state",
            "frame_skip": random.choice(_FRAME_SKIPS),
            "skill": random.choice(_SKILLS),
        } | arguments_for(self.agent, load_game(game))
        self.arguments["num_envs"] = _worlds_for(self.arguments["frame_skip"])

    def __str__(self) -> str:
        usual = dict(leaves(suave_env.load_config(self.game).to_dict()))
        own = leaves(self.config.to_dict())
        changes = {".".join(key): value for key, value in own if usual.get(key) != value}
        return (
            f"To repeat it: --game {self.game} --seed {self.seed} --trial {self.number}\n"
            f"Agent {self.agent}, episode seed {self.episode_seed}, {self.arguments}\n"
            f"Carry: {json.dumps(self.carry)}\nConfig of level {LEVEL}: {json.dumps(changes)}"
        )

    def play(self, ticks: int, seconds: float) -> Played:
        """Until it has had `ticks`, or `seconds` of the processor."""
        env = gym.make_vec(find(self.config.game).env_id, config=self.config, **self.arguments)
        agent = suave_env.load_agent(self.agent, env, seed=self.episode_seed)
        observations, _ = env.reset(seed=self.episode_seed, options={"carry": self.carry})
        inspector, episodes, wins = Inspector(worlds_of(env)), 0, 0
        inspector.check(observations, np.zeros(1))
        deadline = time.thread_time() + seconds
        while inspector.ticks < ticks and episodes < _MOST_EPISODES:
            observations, rewards, ended, _, info = env.step(agent.predict(observations)[0])
            inspector.check(observations, rewards)
            if "is_success" in info:
                episodes, wins = episodes + int(ended.sum()), wins + int(info["is_success"].sum())
            if time.thread_time() > deadline:
                break
        inspector.check_every_number()
        env.close()
        return Played(inspector.ticks, episodes, wins, inspector.events)


def _worlds_for(frame_skip: int) -> int:
    """Enough that Python's share of a step is small, and few enough that each gets far."""
    return min(max(256 // frame_skip, 4), 64)
