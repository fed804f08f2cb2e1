"""`suave config`"""

import json
import subprocess
import sys
import tomllib

import pytest

from suave_env import load_config
from suave_env.cli.main import main
from suave_env.registry import GAMES


@pytest.fixture
def suave_config(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["config", *arguments])
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("game", GAMES)
def test_it_prints_the_whole_default_config(suave_config, game):
    status, out, err = suave_config("--game", game)
    assert (status, err) == (0, "")
    assert tomllib.loads(out) == load_config(game).to_dict()


@pytest.mark.parametrize("flag", [[], ["--config"]])
def test_what_it_prints_loads_as_the_same_config(suave_config, tmp_path, flag):
    mine, whole = tmp_path / "mine.toml", tmp_path / "whole.toml"
    mine.write_text(
        '[enemies."élite"]\nlike = "boss"\n'
        '[levels.6]\nenemies = ["élite"]\ncount = [1, 2]\n'
        "[levels.6.overrides]\nplayer.hp = 9\nenemies.boss.dmg = [2, 3]\n",
        encoding="utf-16",
    )
    status, out, _ = suave_config(*flag, "mine.toml")
    whole.write_text(out, encoding="utf-8")
    assert status == 0
    assert load_config("suave", whole) == load_config("suave", mine) != load_config("suave")


def test_set_can_be_repeated_and_comes_after_the_file(suave_config, tmp_path):
    (tmp_path / "mine.toml").write_text("player = {hp = 9, speed = 100}")
    changes = [
        "player.hp=20",
        "dash.enabled=False",
        "levels.1.count = [2, 4]",
        "levels.1.enemies=[grunt,turret]",
        "enemies.turret.like=sniper",
    ]
    _, out, _ = suave_config("mine.toml", *(f"--set={change}" for change in changes))
    config = tomllib.loads(out)
    assert (config["player"]["hp"], config["player"]["speed"]) == (20, 100)
    assert config["dash"]["enabled"] is False
    assert config["levels"]["1"]["count"] == [2, 4]
    assert config["levels"]["1"]["enemies"] == ["grunt", "turret"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.toml"], "absent.toml: cannot be read"),
        (["broken.toml"], "broken.toml: not valid TOML"),
        (["broken.toml", "--config", "broken.toml"], "give the file once"),
        (["--set", "player.hpp=3"], "did you mean 'hp'"),
        (["--set", "player.hp=-3"], "player.hp: -3 is not allowed"),
        (["--set", "player.hp"], "KEY=VALUE"),
        (["--game", "sauve"], "did you mean 'suave'"),
    ],
)
def test_bad_input_gets_one_plain_message_and_status_2(suave_config, tmp_path, arguments, cause):
    (tmp_path / "broken.toml").write_text("[player")
    status, out, err = suave_config(*arguments)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


@pytest.mark.slow
def test_python_m_is_the_same_command():
    command = [sys.executable, "-m", "suave_env", "config", "--set", "player.hp=20"]
    assert tomllib.loads(subprocess.check_output(command, text=True))["player"]["hp"] == 20


@pytest.mark.parametrize("game", GAMES)
def test_the_schema_has_every_table(game, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["config", "--game", game, "--schema"])
    described = json.loads(capsys.readouterr().out)["properties"]
    assert described.keys() == {*load_config(game).to_dict(), "pack"}


def test_it_warns_of_a_map_on_which_no_route_is_found(tmp_path, capsys):
    rows = "\n".join(["....#....", "....#....", ".@..#..X.", "#########"])
    text = f"maps.cut = '''\n{rows}\n'''\nlevels.5.segments = ['cut']\n"
    (file := tmp_path / "cut.toml").write_text(text, encoding="utf-8")
    for extra, is_warned in (([], False), (["--config", str(file)], True)):
        with pytest.raises(SystemExit, match="0"):
            main(["config", "--game", "alchemist", *extra])
        assert ("no route" in capsys.readouterr().err) == is_warned
