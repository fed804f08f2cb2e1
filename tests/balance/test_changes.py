"""`compare`, `sweep` and `tune`. Most use `masher`, whose results no retraining can move."""

import json
from pathlib import Path

import pandas as pd
import pytest

import suave_env
from suave_env.balance import balance, compare, sweep, tune


def test_a_config_compared_with_itself_differs_by_exactly_0():
    table = compare(config={"levels.3.count": 4}, skill="casual", episodes=10)
    assert list(table["level"]) == [1, 2, 3, 4, 5]
    assert set(table["difference"]) == {0}
    assert set(table["verdict"]) == {"no clear change"}


@pytest.mark.parametrize(
    ("change", "levels"),
    [
        ({"enemies.sniper.dmg": 2}, [3, 4]),
        ({"levels.4.overrides.enemies.sniper.dmg": 2}, [4]),
        ({"levels.2.count": 5, "levels.1.target.idle": [0, 1]}, [2]),
        ({"player.hp": 16}, [1, 2, 3, 4, 5]),
    ],
)
def test_compare_plays_the_levels_that_a_change_touches(change, levels):
    assert list(compare(config=change, agent="idle", episodes=1)["level"]) == levels


def test_the_difference_is_changed_less_baseline_on_the_same_seeds(suave):
    Path("weak.toml").write_text("player.hp = 1", encoding="utf-8")
    printed = suave(
        "compare --baseline weak.toml --set player.hp=1000 --level 1 --agent masher "
        "--episodes 40 --out study"
    )
    won = (
        pd.read_csv("study/episodes.csv").pivot(index="seed", columns="variant", values="outcome")
        == "won"
    )
    row = pd.DataFrame(pd.read_json("study/summary.json", typ="series")["rows"]).iloc[0]
    assert len(won) == row["episodes"] == 40
    assert row["low"] < row["difference"] + 1e-9
    assert row["difference"] == pytest.approx(won["changed"].mean() - won["baseline"].mean())
    assert "Level 1 is easier for masher" in printed.out


@pytest.mark.parametrize(
    "change", ["", "--level 2", "--set levels.3.count=4", "--level 1 --set enemies.boss.hp=5"]
)
def test_compare_plays_nothing_when_nothing_has_changed(change, suave):
    assert "Nothing was played" in suave(f"compare {change} --out study").out
    summary = json.loads(Path("study/summary.json").read_text("utf-8"))
    assert {(row["episodes"], row["difference"]) for row in summary["rows"]} == {(0, 0)}
    assert len(Path("study/episodes.csv").read_text("utf-8").splitlines()) == 1


def test_a_new_level_is_noted_and_not_compared():
    table = compare(
        config={"levels.6": {"enemies": ["grunt"], "count": 1}}, agent="idle", episodes=1
    )
    assert "Only one side has level 6" in table.attrs["findings"][-1]


@pytest.mark.slow
def test_each_point_of_a_sweep_is_a_balance_of_that_config():
    table = sweep(vary={"enemies.grunt.hp": "2:20:9"}, level=1, agent="masher", episodes=30)
    assert list(table["enemies.grunt.hp"]) == [2, 11, 20]
    for hp, wins in zip(table["enemies.grunt.hp"], table["wins"], strict=True):
        assert (
            wins
            == balance(config={"enemies.grunt.hp": hp}, level=1, agent="masher", episodes=30)[
                "wins"
            ][0]
        )
    assert table["wins"][0] > table["wins"][2]


@pytest.mark.slow
def test_two_keys_sweep_a_grid_on_the_levels_they_touch():
    table = sweep(
        vary={"enemies.boss.hp": [10, 20], "enemies.boss.speed": "0:0.3:0.1"},
        agent="idle",
        episodes=1,
    )
    assert set(table["level"]) == {5}
    assert table[["enemies.boss.hp", "enemies.boss.speed"]].to_numpy().tolist() == [
        [hp, speed] for hp in (10, 20) for speed in (0, 0.1, 0.2, 0.3)
    ]


def test_a_sweep_reaches_a_level_that_overrides_its_key():
    config = {"levels.1.overrides.enemies.grunt.hp": 500}
    assert (
        sweep(config=config, vary={"enemies.grunt.hp": [1]}, level=1, agent="masher", episodes=5)[
            "wins"
        ][0]
        == 5
    )


@pytest.mark.slow
def test_tune_meets_a_levels_target_and_leaves_the_others_alone(suave):
    Path("mine.toml").write_text(
        "player.speed = 270\nlevels.1.target.masher = [0.85, 1]", encoding="utf-8"
    )
    printed = suave(
        "tune --config mine.toml --level 1 --agent masher --free enemies.*.hp "
        "--episodes 100 --trials 8 --out study"
    )
    mine, tuned = (
        suave_env.load_config("suave", name) for name in ("mine.toml", "study/tuned.toml")
    )
    assert "Fresh seeds confirm it" in printed.out
    assert list(tuned.levels[1].overrides) == ["enemies.grunt.hp"]
    assert (
        4 <= tuned.levels[1].overrides["enemies.grunt.hp"] < 10
    )  # a third of 10 is the most it may change
    assert (tuned.player, tuned.enemies) == (mine.player, mine.enemies)
    assert all(tuned.levels[level] == mine.levels[level] for level in (2, 3, 4, 5))
    seeds = pd.read_csv("study/episodes.csv").groupby("variant")["seed"].agg(set)
    assert not seeds["before"] & seeds["tuned"]
    suave("balance --check --config study/tuned.toml --level 1 --agent masher --seed 1")


@pytest.mark.slow
def test_tune_without_a_level_changes_the_key_everywhere_within_its_bounds():
    config = {"levels.1.target.scripted": [0.9, 1], "player.speed": 0}
    table = tune(
        config=config, free="player.speed=100:300", agent="scripted", episodes=30, trials=5
    )
    assert table.attrs["reached"]
    assert 100 <= table.attrs["tuned"]["player"]["speed"] <= 300


def test_tune_changes_nothing_that_already_meets_its_target():
    table = tune(level=5, agent="masher", free="enemies.boss.*", episodes=30)
    assert (table.attrs["reached"], table.attrs["changes"], table.attrs["tuned"]) == (
        True,
        [],
        {"game": "suave"},
    )


def test_an_unreachable_target_ends_in_not_reached_and_exit_1(suave):
    printed = suave(
        "tune --set levels.1.target.idle=[0.5,1] --level 1 --agent idle "
        "--free player.hp --episodes 10 --trials 4 --out study",
        1,
    )
    assert "not reached" in printed.out
    assert "Not reached" in Path("study/tuned.toml").read_text(encoding="utf-8")


@pytest.mark.slow
def test_tune_without_a_level_leaves_overrides_alone():
    config = {"levels.1.target.masher": [0.8, 1], "levels.5.overrides.player.hp": 14}
    config |= {f"levels.{level}.target.masher": [0, 1] for level in (2, 3, 4, 5)}
    tuned = tune(config=config, free="player.hp", agent="masher", episodes=20, trials=4).attrs[
        "tuned"
    ]
    assert tuned["player"]["hp"] > 15
    assert tuned["levels"]["5"]["overrides"] == {"player": {"hp": 14}}


def test_the_closest_found_is_never_worse_than_no_change():
    config = {"levels.1.target.masher": [0.95, 1]}
    table = tune(
        config=config, level=1, free="player.hp=1:5", agent="masher", episodes=20, trials=4
    )
    assert (table.attrs["reached"], table.attrs["changes"]) == (False, [])


def test_generated_levels_gain_no_targets_in_the_tuned_file():
    generated = suave_env.generate_levels("suave", 5, 0)
    config = suave_env.load_config("suave", generated, {"levels.1.target.idle": [0, 1]})
    tuned = suave_env.load_config(
        "suave", tune(config=config, free="player.hp", episodes=2).attrs["tuned"]
    )
    assert all(tuned.in_play(level) == config.in_play(level) for level in config.levels)
    assert {wanted for level in tuned.levels.values() for wanted in level.target.values()} == {
        (0, 1)
    }


@pytest.mark.slow
def test_a_sweep_sees_a_small_effect_that_compare_sees():
    options = {"agent": "masher", "level": 1, "episodes": 200}
    assert compare(config={"player.hp": 16}, **options)["verdict"][0] == "easier"
    assert "wins run from" in sweep(vary={"player.hp": [15, 16]}, **options).attrs["findings"][0]


def test_a_sweep_takes_one_levels_override_and_says_what_it_does_not_touch():
    key = "levels.4.overrides.enemies.sniper.dmg"
    table = sweep(vary={key: [1, 2]}, level=[3, 4], agent="idle", episodes=1)
    assert table.attrs["findings"][-1] == "These values do not touch the rules of level 3."


@pytest.mark.parametrize("values", [10, [[1, 3], [1, 5]], []])
def test_a_sweep_needs_single_numbers(values):
    with pytest.raises(ValueError, match="needs a list of single numbers"):
        sweep(vary={"enemies.boss.dmg": values})


def test_a_study_with_force_keeps_the_tuned_config_that_it_was_given(suave):
    Path("tuned.toml").write_text("levels.1.time_limit = 1", encoding="utf-8")
    suave("balance --config tuned.toml --level 1 --agent idle --episodes 1 --out . --force")
    assert Path("tuned.toml").read_text(encoding="utf-8") == "levels.1.time_limit = 1"


@pytest.mark.slow
def test_tune_keeps_to_a_range_that_is_given_as_a_mapping():
    config = {"levels.1.count": 8, "levels.1.target.masher": [0.9, 1]}
    tiny = {"level": 1, "agent": "masher", "episodes": 20, "trials": 4}
    table = suave_env.balance.tune(config=config, free={"player.hp": (100, 120)}, **tiny)
    [change] = table.attrs["changes"]
    assert 100 <= change["after"] <= 120


@pytest.mark.slow
def test_rows_count_the_episodes_that_fail_a_levels_own_goal():
    frail = {"horde.deer_hp": 1}
    table = suave_env.balance.balance("alchemist", frail, level=1, agent="scripted", episodes=3)
    assert table[["wins", "deaths", "timeouts", "failures"]].to_numpy().tolist() == [[0, 0, 0, 3]]


@pytest.mark.parametrize(
    "line",
    ["balance --skill 0,5", "sweep --vary player.speed=0,5:1,5", "tune --free player.speed=0,5:1"],
)
def test_a_decimal_comma_in_an_option_is_named(suave, line):
    assert "point, not a comma" in suave(line, status=2).err
