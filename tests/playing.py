"""Playing any registered game for a test, and comparing what came out."""

import os
import subprocess
import sys
import textwrap
from copy import deepcopy
from functools import cache

import numpy as np

import suave_env
from suave_env.learning.episodes import play_episodes


@cache
def brief(env_id):
    """The game with levels of a second or two, each a different length, so episodes end often."""
    levels = suave_env.load_config(env_id).levels
    limits = {f"levels.{level}.time_limit": 0.9 + level % 5 / 4 for level in levels}
    return suave_env.load_config(env_id, limits)


def some_actions(space, count, seed=0):
    space = deepcopy(space)
    space.seed(seed)
    return [space.sample() for _ in range(count)]


def play(env, steps=60, seed=0):
    """Every result of some random actions. A single environment is reset when it ends."""
    results = []
    for action in some_actions(env.action_space, steps, seed):
        results.append(env.step(action))
        if results[-1][2] is True or results[-1][3] is True:
            results.append(env.reset())
    return results


def finish(env):
    """Every result of random actions until the episode ends."""
    env.action_space.seed(0)
    results = [env.step(env.action_space.sample())]
    while not (results[-1][2] or results[-1][3]):
        results.append(env.step(env.action_space.sample()))
    return results


def share_won(agent, config, level, episodes, skill=None):
    ends = play_episodes(agent, config, level, skill, range(episodes))
    return sum(end.outcome is suave_env.Outcome.WON for end in ends) / episodes


def exactly(value):
    """Nested results in a form that is equal only if types, shapes and values all are."""
    if isinstance(value, dict):
        return {key: exactly(each) for key, each in value.items()}
    if isinstance(value, list | tuple) or getattr(value, "dtype", None) == np.dtype(object):
        return [exactly(each) for each in value]
    if isinstance(value, np.ndarray):
        return value.dtype.name, value.tolist()
    return type(value).__name__, value


def run_python(script, *arguments, cwd=None, **variables):
    """What a script prints, run in a process of its own with warnings as errors."""
    command = [sys.executable, "-W", "error", "-c", textwrap.dedent(script), *arguments]
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=600, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


CHECKSUMS = """
import hashlib, sys
import gymnasium as gym
import suave_env

for env_id in sys.argv[1:]:
    digest = hashlib.sha256()
    for action_type, skill in [("multi_discrete", None), ("continuous", (0, 1))]:
        env = gym.make(env_id, level="all", action_type=action_type, skill=skill).unwrapped
        env.action_space.seed(0)
        for level in suave_env.load_config(env_id).levels:
            env.reset(seed=level, options={"level": level})
            for _ in range(50):
                observation, *rest = env.step(env.action_space.sample())
                seen = (observation.tolist(), rest, env.describe(), env.events)
                digest.update(repr(seen).encode())
                if rest[1]:
                    env.reset()
    print(env_id, digest.hexdigest())
"""
"""A script that prints a checksum of some play in every level, for each id that it is given."""
