"""What every test stands on: checked array bounds, no screen or speakers, and a home of its own."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from clusters import Cluster
from hypothesis import HealthCheck, settings

# Numba and SDL read these when they are first imported.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["SUAVE_CACHE_MB"] = "0"  # or a study that is run twice would play only once

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

EVERY_LOOP = """
import sys
import gymnasium as gym
import suave_env

gym.make(sys.argv[1], obs_type="pixels").reset()
env = gym.make(sys.argv[1])
suave_env.load_agent("scripted", env).predict(env.reset()[0])
"""


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Before a whole run, compile each game in a process of its own, and not in every worker."""
    config = session.config
    if config.args_source is config.ArgsSource.TESTPATHS and not hasattr(config, "workerinput"):
        from playing import run_python

        from suave_env.registry import GAMES

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda entry: run_python(EVERY_LOOP, entry.env_id), GAMES.values()))


@pytest.fixture(autouse=True)
def suave_home(tmp_path_factory, monkeypatch):
    """Keep settings, saves and replays away from those of whoever runs the tests."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SUAVE_HOME", str(home))
    return home


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path)
