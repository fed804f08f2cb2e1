"""A game in an installed package, which is found through its entry point."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from making import suave
from playing import run_python

pytestmark = pytest.mark.slow
STUDY = "balance --game demo --level 1 --agent random --episodes 8"


@pytest.fixture
def site(tmp_path, monkeypatch):
    """What pip leaves behind for a package with one sound game and one broken one."""
    about = tmp_path / "site" / "studio-1.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Name: studio\nVersion: 1\n", encoding="utf-8")
    points = "[suave.games]\nbroken = broken:GAME\ndemo = demo:GAME\n"
    (about / "entry_points.txt").write_text(points, encoding="utf-8")
    (about.parent / "broken.py").write_text("\nimport nowhere\n", encoding="utf-8")
    with monkeypatch.context() as inside:
        inside.chdir(about.parent)
        assert suave("new demo") == 0
    monkeypatch.setenv("PYTHONPATH", str(about.parent), prepend=os.pathsep)


def command(line):
    arguments = [sys.executable, "-m", "suave_env", *line.split()]
    return subprocess.run(arguments, capture_output=True, text=True, check=False)


def test_it_is_found_by_name_and_a_broken_one_is_reported(site):
    script = "import gymnasium as gym; print(gym.make('suave_env:Demo-v0').reset()[1]['hp'])"
    assert run_python(script) == "3\n"
    broken = command("config --game broken")
    assert broken.returncode == 2
    assert "broken.py:2: ModuleNotFoundError" in broken.stderr


def test_a_cluster_whose_workers_have_it_gives_the_same_episodes(site, cluster):
    cluster.add_worker()
    assert command(f"{STUDY} --out here").returncode == 0
    study = cluster.study("there", Path.cwd(), STUDY)
    assert study.wait(timeout=300) == 0, study.stderr.read()
    assert Path("there/episodes.csv").read_bytes() == Path("here/episodes.csv").read_bytes()


def test_a_worker_that_lacks_the_game_says_so(cluster):
    assert suave("new local") == 0
    cluster.add_worker()
    study = cluster.study("out", Path.cwd(), STUDY.replace("demo", "local.py"))
    assert "does not have the game local" in study.communicate(timeout=300)[1]
    assert study.returncode == 2
