"""What a failed test shows in a user's own project, and what other projects pay for it."""

import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from making import suave

from suave_env import load_replay
from suave_env.cli.main import main

pytestmark = pytest.mark.slow

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
[PLUGIN] = PROJECT["project"]["entry-points"]["pytest11"].values()

USERS_TESTS = """
import numpy as np
import pytest
from demo import GAME

from suave_env.games.tenebris import testing as tenebris
from suave_env.testing import Rehearsal, from_replay, incoming, scene


@pytest.mark.parametrize("dmg", [np.int64(2)], ids=["$(a) '/b'"])
def test_hit(dmg):
    assert scene(projectiles=[incoming(dmg=dmg)]).wait(seconds=1).info["hp"] == 0


def test_without_a_scene():
    assert 1 == 2


def test_limited():
    game = tenebris.scene(game="Tenebris-v1", skill="novice", monsters=[tenebris.monster(dx=4)])
    assert game.act(aim=(1, 0), attack=True, seconds=1.5).terminated


def test_unplayed():
    assert not Rehearsal(GAME, {"player": {"y": 100}}).describe()


def test_recorded():
    assert from_replay("sub/test_made.replay", seconds=0.25).wait(ticks=3).terminated


def test_stepped():
    game = scene()
    game.env.step([1, 0, 0, 0, 0, 0])
    assert game.wait().terminated
"""


def pytest_in(folder):
    """The plugin is named, since a checkout may not be installed."""
    command = [sys.executable, "-m", "pytest", "-p", PLUGIN, "-W", "error"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout


def test_a_failed_test_shows_its_events_and_a_command_that_plays_it(tmp_path, monkeypatch):
    (project := tmp_path / "Ana's game").mkdir()
    monkeypatch.chdir(project)
    assert suave("new demo") == 0
    Path("test_demo.py").write_text(USERS_TESTS, encoding="utf-8")
    assert suave("watch --game demo.py --agent random --as-test sub/test_made.py") == 0

    output = pytest_in(project)
    assert "6 failed, 1 passed" in output
    parts = re.split(r"^_+ (test_[a-z_]+)\S*.* _+$", output, flags=re.M)
    reports = dict(zip(parts[1::2], parts[2::2], strict=True))
    # The shot closes 140 - 12 - 8 pixels at 5 a tick.
    assert re.search(r"tick 24 +hit +x=640 +y=360 +amount=2\n", reports["test_hit"])
    assert "Suave-v0" not in reports["test_without_a_scene"]
    assert "It cannot be watched" in reports["test_stepped"]
    assert "--start 0.25" in reports["test_recorded"]

    monkeypatch.chdir(tmp_path)
    ticks = {"test_hit": 60, "test_limited": 90, "test_unplayed": 1, "test_recorded": 15 + 3}
    for name, length in ticks.items():
        words = shlex.split(re.search(r"To watch it:\n(.*)", reports[name])[1])
        words += ["--save", f"{name}.replay"]
        if name == "test_unplayed":  # in a process that does not know the user's game
            subprocess.run(words, check=True)
        else:
            with pytest.raises(SystemExit, match="0"):
                main(words[words.index("watch") :])
        replay = load_replay(f"{name}.replay")
        assert (replay.ticks, replay.parts_at()) == (length, None)


def test_other_projects_import_nothing_of_ours(tmp_path):
    (tmp_path / "test_other.py").write_text(
        "import sys\n"
        "def test_fails(): assert 0\n"
        f"def test_light(): assert {PLUGIN!r} in sys.modules and 'suave_env' not in sys.modules\n",
        encoding="utf-8",
    )
    assert "1 failed, 1 passed" in pytest_in(tmp_path)
