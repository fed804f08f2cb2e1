"""Whole games. Most are built so that the rules alone decide each try."""

import json
import math

import pandas as pd
import pytest

import suave_env
from suave_env.balance import balance, campaign, tune

BOT = {"agent": "idle", "episodes": 3}
WALK = "........\n.@....X.\n########"


def hall(*rows):
    return "\n".join(["#" * len(rows[0]), *rows, "#" * len(rows[0])])


def episodes_in(out):
    return pd.read_csv(out / "episodes.csv", keep_default_na=False)


def test_a_player_who_never_wins_quits_after_so_many_tries():
    table = campaign("suave", {"levels.1.time_limit": 3}, level=[1, 2], patience=4, **BOT)
    first, second = table.to_dict("records")
    assert (first["reached"], first["passed"], first["quits"]) == (1, 0, 3)
    assert (first["mean_attempts"], first["attempts_per_pass"]) == (4, math.inf)
    assert first["median_minutes"] == pytest.approx(4 * 3 / 60)
    assert (second["reached"], second["arrivals"]) == (0, 0)
    assert math.isnan(second["mean_attempts"])
    assert "Level 1 is a spike. Playing as idle, nobody passes it." in table.attrs["findings"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "levels", "skill"),
    [("suave", [2, 4], 0.35), ("oblivion", [6, 7], 0), ("alchemist", [1, 2], 0.45)],
)
def test_one_try_without_carry_gives_the_product_of_the_win_rates(game, levels, skill):
    asked = {"level": levels, "skill": skill, "episodes": 120}
    whole = campaign(game, patience=1, carry=False, **asked)
    rates = balance(game, **asked)["win_rate"].cumprod()
    assert whole["passed"].tolist() == pytest.approx(rates.tolist(), abs=0.15)
    assert 0.1 < whole["passed"].iloc[-1] < 0.8
    assert whole["reached"].tolist() == [1, whole["passed"][0]]
    assert whole["mean_attempts"].tolist() == [1, 1]


@pytest.mark.parametrize(("difficulty", "tries", "over"), [("champion", 5, 0), ("heartless", 1, 3)])
def test_only_on_heartless_is_a_death_final(difficulty, tries, over):
    config = {
        "difficulty": difficulty,
        "maps.den": hall("#@wwX#"),
        "levels.1": {"arenas": ["den"], "boss": "none"},
    }
    (row,) = campaign("tenebris", config, level=1, patience=5, **BOT).to_dict("records")
    assert (row["mean_attempts"], row["game_overs"], row["quits"]) == (tries, over, 3 - over)


def test_running_out_of_time_does_not_end_a_heartless_game():
    config = {"difficulty": "heartless", "levels.1.time_limit": 0.5}
    (row,) = campaign("tenebris", config, level=1, patience=2, **BOT).to_dict("records")
    assert (row["mean_attempts"], row["game_overs"]) == (2, 0)


@pytest.mark.parametrize("carry", [True, False])
def test_a_weapon_that_is_found_is_brought_into_the_next_level(tmp_path, carry):
    level = {"arenas": ["armoury"], "boss": "none", "carry": {"experience": 0}}
    config = {"maps.armoury": hall("#@.2.X#"), "levels.1": level, "levels.2": level}
    campaign(
        "tenebris", config, level=[1, 2], agent="masher", episodes=1, carry=carry, out=tmp_path
    )
    brought = episodes_in(tmp_path)["carry"].tolist()
    assert brought[0] == ""
    assert json.loads(brought[1])["weapons"]["explosion"] == 1 if carry else brought[1] == ""


def test_each_wave_brings_one_more_pick_and_players_differ_in_theirs(tmp_path):
    campaign("oblivion", level=[1, 2, 3], skill="none", episodes=12, out=tmp_path)
    firsts = episodes_in(tmp_path).query("attempt == 1")
    carries = firsts.assign(carry=firsts["carry"].map(json.loads)).groupby("level")["carry"]
    for wave, own in carries:
        assert {(sum(c["upgrades"].values()), c["unspent"]) for c in own} == {(wave - 1, 0)}
    assert len({str(each["upgrades"]) for each in carries.get_group(2)}) > 2


def test_a_try_starts_from_the_last_checkpoint_with_the_heart_from_before_it(suave, tmp_path):
    rich, stuck = WALK.replace("@..", "@.H"), "..........\n.@H..#..X.\n##########"
    stuck = ".....#....\n" * 6 + stuck
    keys = {"maps": {"rich": rich, "stuck": stuck}}
    keys["levels.1"] = {"segments": ["rich", "stuck"], "time_limit": 6}
    walker = "mindless rush 0 1 ahead 0/1 0/1 0/1 0/1 0/1 0/1"
    table = campaign("alchemist", keys, level=1, agent=walker, episodes=1, patience=3, out="out")
    tries = episodes_in(tmp_path / "out")
    heart = suave_env.load_config("alchemist").to_dict()["items"]["heart"]
    assert tries["from_checkpoint"].tolist() == [1, 2, 2]
    assert tries["hearts"].tolist() == [2, 1, 1]
    assert [json.loads(each)["max_hp"] for each in tries["carry"][1:]] == [50 + heart] * 2
    assert [each["place"] for each in table.attrs["spikes"]] == ["stuck"]

    assert "otherwise" not in suave("watch out/episodes.csv --row 2 --save again.replay").err
    again = suave_env.load_replay("again.replay")
    assert (again.config.levels[1].start, again.carry["max_hp"]) == (2, 50 + heart)


def test_a_level_after_a_gap_starts_with_its_own_carry(tmp_path):
    campaign("oblivion", level=[1, 4], skill="none", episodes=2, out=tmp_path)
    carries = episodes_in(tmp_path).query("level == 4")["carry"].map(json.loads)
    assert {sum(each["upgrades"].values()) for each in carries} == {3}


@pytest.mark.parametrize(("wanted", "verdict"), [([1, 2], "misses"), ([1, 1000], "may or may not")])
def test_a_campaign_judges_a_target_of_attempts_by_its_interval(wanted, verdict):
    config = {"levels.1": {"time_limit": 1, "target.attempts": {"idle": wanted, "casual": [1, 2]}}}
    findings = " ".join(campaign("suave", config, level=1, **BOT).attrs["findings"])
    assert f"Level 1 {verdict}" in findings
    assert "could not test level 1 against its target of at most 2 attempts for casual" in findings


def test_the_command_writes_a_report_and_a_summary_that_is_plain_json(suave, tmp_path):
    printed = suave("campaign --skill novice --episodes 12 --patience 2 --out out").out
    text = (tmp_path / "out/summary.json").read_text()
    rows = json.loads(text, parse_constant=pytest.fail)["rows"]
    assert [row["level"] for row in rows] == [1, 2, 3, 4, 5]
    assert [row["reached"] for row in rows[1:]] == [row["passed"] for row in rows[:-1]]
    assert all(row["passed_low"] <= row["passed"] <= row["passed_high"] for row in rows)
    assert "Playing as novice" in printed
    assert "Where do players quit?" in (tmp_path / "out/report.html").read_text()


def test_nothing_is_claimed_past_a_level_that_cannot_be_judged():
    sealed = {"levels.1.time_limit": 0.2, "levels.2.time_limit": 60}
    table = campaign("suave", sealed, level=[1, 2], skill="expert", episodes=2, patience=1)
    assert table["reliability"].tolist() == ["no_win_found"] * 2
    assert table.attrs["spikes"] == []
    assert "cannot tell how many get past level 1" in table.attrs["findings"][-1]


@pytest.mark.parametrize(
    ("asked", "words"),
    [({"patience": 0}, "patience"), ({"carry": "no"}, "carry"), ({"precision": 5}, "precision")],
)
def test_bad_options_are_refused(asked, words):
    with pytest.raises(ValueError, match=words):
        campaign(**asked)


def test_without_checkpoints_attempts_are_one_over_the_win_rate():
    config = {"levels.4.target": {"casual": [0, 1], "attempts.casual": [3, 5]}}
    table = balance("suave", config, check=True, level=4, skill="casual", episodes=60)
    wins, tries = table.to_dict("records")
    assert (wins["asks"], tries["asks"], tries["met"]) == ("wins", "attempts", False)
    assert (tries["wins"], tries["episodes"]) == (wins["wins"], 60)
    assert (tries["target_low"], tries["target_high"]) == (1 / 5, 1 / 3)
    said = f"takes {60 / wins['wins']:.1f} attempts, and 3 to 5 attempts are wanted"
    assert said in table.attrs["findings"][1]


@pytest.mark.slow
def test_checkpoints_make_the_attempts_of_a_target_fewer():
    config = {"levels.2.target": {"casual": [0, 1], "attempts.casual": [1, 100]}}
    asked = {"level": 2, "skill": "casual", "episodes": 100}
    one_life, retried = balance("alchemist", config, check=True, **asked)["win_rate"]
    (per_pass,) = campaign("alchemist", config, **asked)["attempts_per_pass"]
    assert retried > one_life
    assert 1 / retried == pytest.approx(per_pass, rel=0.3)


@pytest.mark.slow
def test_tune_meets_a_target_of_attempts():
    config = {"levels.4.target": {"casual": [0, 1], "attempts.casual": [2.5, 8]}}
    table = tune("suave", config, free="player.hp", level=4, skill="casual", episodes=80, trials=2)
    (change,) = table.attrs["changes"]
    assert table.attrs["reached"]
    assert change["after"] < change["before"]


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ({"attempts": [1, 3]}, "attempts.casual = "),
        ({"casual": {"attempts": [1, 3]}}, "attempts.casual = "),
        ({"attempts.casul": [1, 3]}, "did you mean 'casual'"),
        ({"attempts.casual": [0.5, 3]}, "from 1 to 1000"),
    ],
)
def test_a_slip_in_a_target_of_attempts_is_explained(target, words):
    with pytest.raises(suave_env.ConfigError, match=words):
        suave_env.load_config("suave", {"levels.1.target": target})


@pytest.mark.slow
def test_a_cluster_plays_the_same_campaign(cluster):
    cluster.add_worker()
    asked = {"level": [1, 2], "skill": "novice", "episodes": 4, "patience": 2}
    assert campaign("oblivion", cluster=cluster.address, **asked).equals(
        campaign("oblivion", **asked)
    )
