"""A config that names its game needs no --game."""

import json
import math
import os
import sys
from pathlib import Path

import pytest

from suave_env import ConfigError, load_config
from suave_env.app import launch
from suave_env.balance import balance
from suave_env.cli.main import main

BRIEF = "--level 1 --agent idle --episodes 1 --out out"


@pytest.fixture
def suave(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text('Game = "Tenebris-v0"\nlevels.1.time_limit = 1', encoding="utf-8")

    def run(line):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        return ended.value.code

    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "record"),
    [
        (f"balance --config mine.toml {BRIEF}", "summary.json"),
        (f"balance --set game=tenebris --set levels.1.time_limit=1 {BRIEF}", "summary.json"),
        (f"compare --baseline mine.toml --set levels.1.time_limit=2 {BRIEF}", "summary.json"),
        (f"sweep --config mine.toml --vary reward.win=1:2:1 {BRIEF}", "summary.json"),
        ("train --config mine.toml --level 1 --steps 1 --episodes 1 --out out", "run.json"),
    ],
)
def test_studies_and_training(line, record, suave):
    assert suave(line) == 0
    assert json.loads(Path("out", record).read_text("utf-8"))["config"]["game"] == "tenebris"


@pytest.mark.slow
def test_config_watch_and_play(suave, capsys, monkeypatch):
    played = []
    monkeypatch.setattr(launch, "run", lambda app: (played.append(app.game), app.close()))
    assert suave("config mine.toml") == 0
    assert 'game = "tenebris"' in capsys.readouterr().out
    assert suave("play --config mine.toml") == suave("watch --config mine.toml --agent idle") == 0
    assert played == ["tenebris"] * 2


@pytest.mark.parametrize(
    "line", ["config mine.toml", "play --config mine.toml", "balance --config mine.toml"]
)
def test_a_game_that_is_named_is_never_overruled(line, suave, capsys):
    assert suave(f"{line} --game suave") == 2
    assert "use --game tenebris" in capsys.readouterr().err


def test_the_studies_as_functions(suave):
    brief = {"level": 1, "agent": "idle", "episodes": 1}
    for config in ("mine.toml", load_config("tenebris", "mine.toml")):
        assert balance(config=config, **brief).equals(balance("tenebris", config, **brief))
    with pytest.raises(ConfigError, match="not 'suave'"):
        balance("suave", "mine.toml", **brief)


def test_a_fault_of_our_own_never_looks_like_a_missed_target(suave, monkeypatch, capsys):
    monkeypatch.setattr("suave_env.cli.config.as_toml", math.sqrt)
    assert suave("config") == 3
    assert "TypeError" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="it has no /dev/fd")
def test_a_config_from_a_pipe_is_read_once(suave, capsys):
    reader, writer = os.pipe()
    os.write(writer, b"player.hp = 77")
    os.close(writer)
    assert suave(f"config /dev/fd/{reader}") == 0
    os.close(reader)
    assert "hp = 77" in capsys.readouterr().out


def test_an_id_that_names_an_observation_is_not_quietly_ignored(suave, capsys):
    assert suave(f"balance --game SuavePixels-v0 {BRIEF}") == 2
    assert "--game Suave-v0" in capsys.readouterr().err
