"""On a cold cache, play and tests start as plain Python, and change over without a trace."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from itertools import islice

import psutil
import pytest
from playing import run_python

import suave_env
from suave_env.envs import first_start
from suave_env.envs.replays.recorder import Recorder
from suave_env.learning.episodes import Pilot
from suave_env.learning.protocol import worlds_of
from suave_env.registry import GAMES, load_game

pytestmark = pytest.mark.slow

A_TEST = """
import psutil
from suave_env.testing import passing, scene
game = scene(projectiles=[passing(miss_by=10, dmg=2)])
print(game.wait(seconds=1).info["bonus"], *(each.pid for each in psutil.Process().children()))
"""


def test_a_rule_test_compiles_nothing_and_leaves_no_process_behind(tmp_path):
    bonus, compiler = run_python(A_TEST, NUMBA_CACHE_DIR=tmp_path).split()
    assert bonus == "6"
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(int(compiler)).status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.1)
    assert not list(tmp_path.rglob("*step*"))


def test_a_warm_cache_starts_no_process():
    first_start.first_start(load_game("suave")).finish()
    assert run_python(A_TEST).split() == ["6"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("status", "is_a_person"), [(0, False), (1, True)])
def test_a_run_that_changes_over_replays_exactly(game, status, is_a_person, monkeypatch):
    """The other process stands in for a compiler that finishes, or fails, when it is told to."""
    config = suave_env.load_config(game, {"levels.1.time_limit": 6})
    compiled = Pilot("scripted", config, 1, seed=3, skill="casual").play_out()
    compiler = subprocess.Popen(
        [sys.executable, "-c", f"input(); exit({status})"], stdin=subprocess.PIPE
    )
    monkeypatch.setattr(first_start, "needs_compiling", lambda loop: True)
    monkeypatch.setattr(first_start, "in_another_process", lambda *_: compiler)
    cold = first_start.FirstStart(load_game(game))
    monkeypatch.setattr(first_start, "first_start", lambda _: cold)

    if is_a_person:
        run = Recorder(config, 1, seed=3, is_observed=False)
        actions = worlds_of(run.env).actions.nearest(compiled._commands)
        steps = (run.step(action) for action in actions)
    else:
        pilot = Pilot("scripted", config, 1, seed=3, skill="casual")
        run, steps = pilot.run, (pilot.step() for _ in range(compiled.ticks))
    assert len(list(islice(steps, 150))) == 150
    assert cold.is_plain
    compiler.communicate(os.linesep.encode())
    list(steps)
    switched = run.replay("scripted")
    assert not cold.is_plain
    assert (switched.checksums, switched.stats) == (compiled.checksums, compiled.stats)
    assert switched.parts_at() is None
