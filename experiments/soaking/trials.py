"""A trial: one config, played by one agent in a batch. A seed and a number fix it."""

import json
import math
import time
from dataclasses import dataclass
from random import Random
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

import suave_env
from soaking.checks import Inspector
from soaking.configs import Drawer
from soaking.subjects import RANDOM, Subject, packs_for
from suave_env.engine.config.layers import leaves
from suave_env.envs.arguments import ACTION_TYPES, MAX_FRAME_SKIP
from suave_env.learning.agents import LEARNED, arguments_for
from suave_env.learning.bots import bot_names
from suave_env.learning.protocol import worlds_of
from suave_env.registry import load_game

_AGENTS = ("random", "masher", "scripted", "scripted", LEARNED)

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
    def __init__(self, subject: Subject, seed: int, number: int) -> None:
        self.subject, self.seed, self.number = subject, seed, number
        env_id, random = subject.env_id, Random(f"{subject} {seed} {number}")
        drawer = Drawer(env_id, random, packs_for(env_id).values())
        self.config, self.carry = subject.draw(drawer, random), drawer.carry()
        self.refused = drawer.refused
        self.agent, self.episode_seed = random.choice(agents_of(env_id)), random.getrandbits(62)
        sees_pixels = self.agent == "random" and random.random() < _PIXEL_SHARE
        self.arguments: dict[str, Any] = {
            "level": "all",
            "action_type": random.choice(ACTION_TYPES),
            "obs_type": "pixels" if sees_pixels else "state",
            "frame_skip": random.choice(_FRAME_SKIPS),
            "skill": random.choice(_SKILLS),
        } | arguments_for(self.agent, load_game(env_id))
        self.arguments["num_envs"] = _worlds_for(subject, self.arguments["frame_skip"])

    def __str__(self) -> str:
        usual = dict(leaves(suave_env.load_config(self.subject.env_id).to_dict()))
        own = leaves(self.config.to_dict())
        changes = {".".join(key): value for key, value in own if usual.get(key) != value}
        return (
            f"To repeat it: {self.subject} --seed {self.seed} --trial {self.number}\n"
            f"Agent {self.agent}, episode seed {self.episode_seed}, {self.arguments}\n"
            f"Carry: {json.dumps(self.carry)}\nChanges to the config: {json.dumps(changes)}"
        )

    def play(self, ticks: int, seconds: float) -> Played:
        """Until it has had `ticks`, or `seconds` of the processor."""
        env = gym.make_vec(self.subject.env_id, config=self.config, **self.arguments)
        agent = suave_env.load_agent(self.agent, env, seed=self.episode_seed)
        observations, _ = env.reset(seed=self.episode_seed, options={"carry": self.carry})
        inspector, episodes, wins = Inspector(worlds_of(env)), 0, 0
        inspector.check(observations, np.zeros(1))
        deadline = time.thread_time() + seconds
        most_episodes = _MOST_EPISODES if self.subject.levels == RANDOM else math.inf
        while inspector.ticks < ticks and episodes < most_episodes:
            observations, rewards, ended, _, info = env.step(agent.predict(observations)[0])
            inspector.check(observations, rewards)
            if "is_success" in info:
                episodes, wins = episodes + int(ended.sum()), wins + int(info["is_success"].sum())
            if time.thread_time() > deadline:
                break
        inspector.check_every_number()
        env.close()
        return Played(inspector.ticks, episodes, wins, inspector.events)


def _worlds_for(subject: Subject, frame_skip: int) -> int:
    """Enough that Python's share of a step is small, and few enough that each gets far."""
    worlds = min(max(256 // frame_skip, 4), 64)
    return worlds if subject.levels == RANDOM else 2 * worlds  # which are not stopped by a clock


def agents_of(env_id: str) -> list[str]:
    game = load_game(env_id)
    return [
        name for name in _AGENTS if name in bot_names(game) or (name == LEARNED and game.policy)
    ]
