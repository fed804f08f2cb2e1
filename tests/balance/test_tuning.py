"""`tune` gives a change that a designer would make, in the designer's own file."""

import json
from pathlib import Path

import pytest

import suave_env
from suave_env.balance import tune

pytestmark = pytest.mark.slow

TURRETS = """\
# Turrets, for the third evening.
[enemies.turret]
like = "grunt"  # but it stands still
speed = 0
fire_delay = 0.7

[enemies.big_turret]
like = "turret"
radius = 20

[levels.6]
enemies = ["turret"]
count = 3
target = { masher = [0.5, 0.95] }  # even a masher should get through
"""
BRIEF = "--agent masher --episodes 100 --out fix"


@pytest.mark.parametrize("level", ["", "--level 6"])
def test_few_keys_change_to_round_values_and_the_file_stays_as_it_was_written(suave, level):
    Path("mine.toml").write_text(TURRETS, encoding="utf-8")
    suave(f"tune --config mine.toml --free enemies.turret.* {level} {BRIEF}")
    summary = json.loads(Path("fix/summary.json").read_bytes())
    changes = {row["key"].rpartition(".")[2]: row["after"] for row in summary["changes"]}
    assert len(changes) == 1
    assert not changes.keys() & {"speed", "radius"}
    assert all(float(f"{value:.2g}") == value for value in changes.values())
    written = Path("fix/tuned.toml").read_text(encoding="utf-8").splitlines()
    kept = [line for line in TURRETS.splitlines() if line.partition(" ")[0] not in changes]
    assert [line for line in written if line and line in kept] == list(filter(None, kept))
    assert suave_env.load_config("suave", "fix/tuned.toml").to_dict() == summary["config"]


def test_it_aims_for_the_middle_of_a_target():
    config = {"levels.1.target.masher": [0.6, 1], "player.hp": 8}
    table = tune(config=config, level=1, free="player.hp", agent="masher")
    assert table["win_rate"].item() == pytest.approx(0.8, abs=0.1)


def test_a_zero_moves_only_within_a_range_that_is_given():
    config = {"levels.1.target.masher": [0.3, 1], "player.speed": 0}
    options = {"config": config, "level": 1, "agent": "masher", "episodes": 60, "trials": 2}
    table = tune(free="player.speed", **options)
    assert (table.attrs["reached"], table.attrs["changes"]) == (False, [])
    assert "A zero is left alone" in table.attrs["findings"][-1]
    assert tune(free="player.speed=0:400", **options).attrs["changes"][0]["after"] > 0


@pytest.mark.parametrize(
    "text",
    [
        "levels.1.target.masher = [0.8, 1]\nplayer.hp = 15 # mine\n",
        "levels = { 1 = { target = { masher = [0.8, 1] } } } # mine\n",
        '"Levels.1.Target.masher" = [0.8, 1] # mine\r\n',
        "[levels.1.target] # mine\nmasher = [0.8, 1]\n[player]\n[levels.1.overrides.dash]\n",
    ],
)
@pytest.mark.parametrize("level", [None, 1])
def test_any_layout_of_the_file_takes_the_change(tmp_path, text, level):
    (file := tmp_path / "mine.toml").write_bytes(text.encode())
    options = {"level": level, "agent": "masher", "episodes": 20, "out": tmp_path / "fix"}
    table = tune(config=file, free="player.hp=40:60" if level else "levels.1.count=1:2", **options)
    assert table.attrs["changes"]
    assert "# mine" in (tuned := tmp_path / "fix" / "tuned.toml").read_text(encoding="utf-8")
    wanted = suave_env.load_config("suave", table.attrs["tuned"])
    assert suave_env.load_config("suave", tuned) == wanted


def test_a_map_stays_in_its_own_file(suave):
    Path("maps").mkdir()
    Path("maps/flat.txt").write_text("......\n......\n.@..X.\n######\n", encoding="utf-8")
    text = 'maps.flat = "maps/flat.txt"\n[levels.5]\nsegments = ["flat"]\ntarget.masher = [0, 1]\n'
    Path("mine.toml").write_text(text, encoding="utf-8")
    suave(f"tune --game alchemist --config mine.toml --level 5 --free run.speed {BRIEF}")
    assert '"../maps/flat.txt"' in Path("fix/tuned.toml").read_text(encoding="utf-8")
    given, tuned = (suave_env.load_config("alchemist", n) for n in ("mine.toml", "fix/tuned.toml"))
    assert given == tuned


def test_a_level_that_is_like_the_tuned_one_stays_as_it_was(suave):
    text = "[levels.6]\nlike = 1\ntarget.masher = [0.8, 1]\n\n# seven\n[levels.7]\nlike = 6\n"
    Path("mine.toml").write_text(text, encoding="utf-8")
    suave(f"tune --config mine.toml --level 6 --free player.hp {BRIEF}")
    assert "\n\n# seven\n[levels.7]\nlike = 6\n" in Path("fix/tuned.toml").read_text("utf-8")
    given, tuned = (suave_env.load_config("suave", n) for n in ("mine.toml", "fix/tuned.toml"))
    assert tuned.for_level(6).player.hp > 15
    assert tuned.in_play(7) == given.in_play(7)
