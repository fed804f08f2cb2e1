"""`experiments/soak.py`: a tiny run of every row, and a planted fault for each of its checks."""

import math
import re
import subprocess
import sys
import threading
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest

from suave_env import load_config, load_pack
from suave_env.envs.batch import GameBatch
from suave_env.learning.protocol import worlds_of
from suave_env.registry import GAMES, id_of

EXPERIMENTS = Path(__file__).parent.parent / "experiments"
sys.path.append(str(EXPERIMENTS))

from soaking import runs  # noqa: E402
from soaking.configs import Drawer  # noqa: E402
from soaking.errors import SoakError  # noqa: E402
from soaking.subjects import DEFAULT, Subject  # noqa: E402
from soaking.trials import Trial  # noqa: E402

pytestmark = pytest.mark.slow

ROOM = "@.#..\n..#.X\n....."
SEGMENT = "........\n@.#..w.X\n########"
PLAIN = {
    "suave": {},
    "tenebris": {"maps.own": ROOM, "levels.1.arenas": ["own"]},
    "oblivion": {},
    "alchemist": {"maps.own": SEGMENT, "levels.1.segments": ["own"]},
}


def plain_trial(game, **changes):
    """One idle world, in steps of one tick."""
    trial = Trial(Subject(id_of(game), DEFAULT), seed=0, number=0)
    trial.config, trial.carry, trial.agent = load_config(game, PLAIN[game], changes), None, "idle"
    trial.arguments = {"num_envs": 1, "frame_skip": 1, "level": 1}
    return trial


@pytest.fixture
def plant(monkeypatch):
    """Have `fault(world, observations, rewards)` called after every step."""

    def plant(error):
        step = GameBatch.step

        def faulty_step(batch, actions):
            result = step(batch, actions)
            error(worlds_of(batch).slots[0].world, *result[:2])
            return result

        monkeypatch.setattr(GameBatch, "step", faulty_step)

    return plant


def put(path, **values):
    def error(world, *_):
        for part in path.split():
            world = world[int(part) if part.isdigit() else part]
        for name, value in values.items():
            world[name] = value

    return error


def test_a_tiny_run_turns_bounds_checks_on_and_plays_every_row(monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "0")
    command = [sys.executable, EXPERIMENTS / "soak.py", "--ticks=26"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    rows = re.findall(r"^ (\w+-v\d) +(\w+) +[1-9]", done.stdout, re.MULTILINE)
    newer = ["Tenebris-v1", "Oblivion-v1", "Alchemist-v1"]
    ids = [*(entry.env_id for entry in GAMES.values()), *newer]
    assert set(rows) == {
        *product(ids, ["random", "default", "generated"]),
        *[("Suave-v0", "overdrive"), ("Tenebris-v1", "thorns"), ("Alchemist-v1", "errands")],
        *[("Demo-v0", "random"), ("Demo-v0", "default")],
    }


def test_ticks_are_counted_as_played_and_not_as_steps_times_frame_skip():
    trial = plain_trial("suave", **{"levels.1.time_limit": 0.1})
    trial.arguments = {"num_envs": 3, "frame_skip": 4, "level": 1}
    played = trial.play(ticks=36, seconds=math.inf)
    assert (played.ticks, played.episodes, played.wins) == (36, 6, 0)


def test_drawn_configs_reach_both_limits_of_a_key_and_of_the_kinds():
    drawn = [Drawer("Suave-v0", Random(seed)).config() for seed in range(25)]
    speeds = {kind.speed for config in drawn for kind in config.enemies.values()}
    assert (min(speeds), max(speeds)) == (0, 6000)
    assert max(len(config.enemies) for config in drawn) == 64


@pytest.mark.parametrize(
    ("game", "error", "message"),
    [
        ("suave", put("enemies 2", wander_x=math.nan), "NaN or infinite"),
        ("suave", put("player", aim_y=math.inf), "NaN or infinite"),
        ("tenebris", lambda world, *_: world.wear.fill(math.nan), "NaN or infinite"),
        ("suave", lambda _, seen, __: seen.fill(1.001), "observation's .* outside its box"),
        ("suave", lambda _, seen, __: seen.fill(math.nan), "observation's .* is nan"),
        ("suave", lambda _, __, rewards: rewards.fill(math.inf), "a reward"),
        ("suave", put("", enemy_count=65), "past its capacity"),
        ("oblivion", put("", projectile_count=-1), "past its capacity"),
        ("suave", put("", tick=7200), "did not end"),
        ("suave", put("", tick=0), "did not end"),
        ("suave", put("player", x=11.0), "off the map"),
        ("suave", put("enemies 0", x=660.0, y=360.0), "inside another"),
        ("tenebris", put("player", x=1.7), "in a wall"),
        ("tenebris", put("player", x=3.5, moved_x=2.0), "through a wall"),
        ("oblivion", put("enemies 0", x=-1.0), "off the map"),
        ("alchemist", put("player", x=1.8), "in a wall"),
        ("alchemist", put("enemies 0", x=1.5, vx=-2.0), "through a wall"),
    ],
)
def test_a_planted_fault_is_found_and_says_what_repeats_it(plant, game, error, message):
    trial = plain_trial(game)
    assert runs.play_watched(trial, 1, math.inf).ticks == 1
    plant(error)
    with pytest.raises(SoakError, match=message) as found:
        runs.play_watched(trial, 1, math.inf)
    assert f"--game {id_of(game)} --levels default --seed 0 --trial 0" in found.value.__notes__[0]


def test_two_enemies_stay_apart_after_a_kill_has_changed_their_order():
    """In this episode two hornets fly at each other while a third is killed."""
    trial = plain_trial("suave")
    trial.config, trial.agent = load_pack("overdrive"), "masher"
    trial.episode_seed = 3020043029742475248
    trial.arguments |= {"level": "all", "action_type": "continuous"}
    assert trial.play(11_000, math.inf).ticks == 11_000


def test_a_crash_names_the_keys_that_differ_from_the_defaults(plant):
    plant(put("enemies 0", kind=64))
    with pytest.raises(IndexError) as found:
        runs.play_watched(plain_trial("suave", **{"player.hp": 20}), 2, math.inf)
    assert found.value.__notes__[0].endswith('{"player.hp": 20}')


def test_a_hang_ends_the_process(plant, monkeypatch, capsys):
    ended, statuses = threading.Event(), []
    monkeypatch.setattr(runs, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr("os._exit", lambda status: (statuses.append(status), ended.set()))
    plant(lambda *_: ended.wait())
    runs.play_watched(plain_trial("suave"), 1, math.inf)
    assert statuses == [1]
    assert re.match("It hangs.*\nTo repeat it", capsys.readouterr().err)


def test_a_leak_is_found(monkeypatch):
    leaked, play = [], Trial.play

    def leaky_play(trial, *_):
        leaked.append(np.ones(40 << 20, np.uint8))
        return play(plain_trial("suave"), 1, math.inf)

    monkeypatch.setattr(Trial, "play", leaky_play)
    with pytest.raises(SoakError, match="memory grew"):
        runs.soak(Subject("Suave-v0", DEFAULT), ticks=6, seed=0)
