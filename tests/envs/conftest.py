"""The tests in this folder are one conformance suite: each runs for every registered game."""

import gymnasium as gym
import pytest
from playing import brief

from suave_env.registry import GAMES, find, newest


@pytest.fixture(params=[find(newest(name)).env_id for name in GAMES])
def env_id(request):
    """Each game's newest id. `test_released_episodes.py` pins those before it."""
    return request.param


@pytest.fixture(params=["multi_discrete", "discrete", "continuous"])
def action_type(request):
    return request.param


@pytest.fixture
def make(env_id):
    """Makes an environment with brief episodes, or with `num_envs` a batch, and closes it."""
    made = []

    def make(**kwargs):
        factory = gym.make_vec if "num_envs" in kwargs else gym.make
        made.append(factory(env_id, **({"config": brief(env_id)} | kwargs)))
        return made[-1]

    yield make
    for env in made:
        env.close()
