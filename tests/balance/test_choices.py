"""Choices, cheap wins, and sweeps over names and switches."""

import json

import pandas as pd
import pytest

import suave_env
from suave_env import load_config
from suave_env.balance import balance, sweep
from suave_env.balance.jobs import Cell
from suave_env.balance.players import Player
from suave_env.balance.reward_flaws import reward_flaws

HARMLESS = {"classes.archer.power": 0, "classes.knight.power": 0}
SHORT = {"levels.1.time_limit": 25}


def ranking(config):
    table = balance(
        "oblivion", SHORT | config, choices=True, level=1, agent="scripted", episodes=14
    )
    return table, table.query("choice == 'class'").set_index("option")


def test_the_only_class_that_can_hurt_dominates():
    table, classes = ranking(HARMLESS)
    assert classes["verdict"].to_dict() == {"mage": "dominant", "knight": "", "archer": ""}
    assert classes["rank"].tolist() == [1, 2, 2]
    assert [row["option"] for row in table.attrs["choices"]] == ["mage"]
    assert table.attrs["findings"][0].startswith("On level 1, mage dominates")


def test_a_new_class_that_cannot_hurt_is_a_trap():
    table, classes = ranking({"classes.monk": {"like": "knight", "power": 0}})
    assert classes.query("verdict != ''")["verdict"].to_dict() == {"monk": "trap"}
    assert table.groupby("choice").size().to_dict() == {"class": 4, "abilities": 6, "upgrade": 6}
    assert any("say nothing about the choice of upgrade" in f for f in table.attrs["findings"])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("balance --choices", "declares no choices"),
        ("balance --choices --exploits", "one at a time"),
        ("balance --exploits --agent masher", "takes no agent"),
        ("sweep --game oblivion --vary hero.class=mage,monk", "monk"),
        ("sweep --game oblivion --vary hero.class=1:3", "names with commas"),
        ("sweep --vary parry.enabled=on,off", "true or false"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(suave, line, words):
    assert words in suave(line, status=2).err


def test_both_of_tenebriss_weapons_start_at_the_same_level(tmp_path):
    balance("tenebris", choices=True, level=3, agent="masher", episodes=1, out=tmp_path)
    variants = json.loads((tmp_path / "summary.json").read_text())["variants"]
    held = [
        variants[f"weapon = {w}"]["levels"]["3"]["carry"]["weapons"][w]
        for w in ("ray", "explosion")
    ]
    assert held[0] == held[1] > 0


def test_a_sweep_takes_a_list_of_numbers_unless_it_may_be_a_decimal_comma():
    asked = {"level": 1, "agent": "idle", "episodes": 1}
    assert sweep(vary={"player.hp": "5,10"}, **asked)["player.hp"].tolist() == [5, 10]
    with pytest.raises(ValueError, match="LOW:HIGH"):
        sweep(vary={"levels.1.time_limit": "0,5"}, **asked)


def test_a_sweep_takes_names_in_the_order_given(suave, tmp_path):
    words = "--set classes.archer.power=0 --set levels.1.time_limit=25 --level 1 --agent scripted"
    suave(f"sweep --game oblivion --vary hero.class=Mage,archer {words} --episodes 8 --out out")
    summary = json.loads((tmp_path / "out/summary.json").read_text())
    assert [(row["hero.class"], row["wins"]) for row in summary["rows"]] == [
        ("mage", 8),
        ("archer", 0),
    ]
    assert "100% at hero.class = mage down to 0% at hero.class = archer" in summary["findings"][0]
    suave("watch out/episodes.csv --row 8 --save archer.replay")
    assert suave_env.load_replay("archer.replay").config.hero.class_ == "archer"


def test_a_sweep_takes_switches_beside_lists_of_names(tmp_path):
    vary = {"cheat": "true,false", "hero.abilities": [["blink", "heal"], "shield+blast"]}
    table = sweep("oblivion", vary=vary, level=1, agent="idle", episodes=2, out=tmp_path)
    assert table["hero.abilities"].tolist() == ["blink+heal", "shield+blast"] * 2
    assert table[["cheat", "deaths"]].values.tolist() == [[True, 0]] * 2 + [[False, 2]] * 2


@pytest.mark.slow
def test_a_cheap_win_is_described_and_saved(suave, tmp_path):
    words = "--game oblivion --level 1 --set cheat=true"
    printed = suave(f"balance {words} --exploits --episodes 8 --out out").out
    (found,) = json.loads((tmp_path / "out/summary.json").read_text())["exploits"]
    replay = suave_env.load_replay(tmp_path / "out" / found["replay"])
    assert (found["level"], replay.result, replay.parts_at()) == (1, "won", None)
    assert found["win_rate"] > 0.5
    assert f"has a cheap win: {found['description']}" in printed


@pytest.mark.slow
def test_each_section_is_searched_alone():
    wall = ".....#....\n" * 6 + ".@...#..X.\n##########"
    keys = {"maps": {"wall": wall, "walk": "." * 16 + "\n.@............X.\n" + "#" * 16}}
    keys["levels.1"] = {"segments": ["walk", "wall"], "time_limit": 4}
    table = balance("alchemist", keys, exploits=True, level=1, episodes=6)
    (found,) = table.attrs["exploits"]
    assert table["is_exploit"].tolist() == [False, True, False]
    assert (found["checkpoint"], found["description"][-13:]) == (1, "press nothing")
    assert "at least 10 episodes to compare rewards" in table.attrs["findings"][-2]
    assert table.attrs["findings"][-1].startswith("This is Alchemist-v0. Newer rules exist")


@pytest.mark.slow
def test_a_simple_bot_that_beats_the_search_is_reported():
    table = balance("suave", exploits=True, level=2, episodes=24)
    (best,) = balance("suave", agent="circler", level=2, episodes=24)["wins"]
    assert table["wins"][0] >= best - 3 > 0


@pytest.mark.slow
@pytest.mark.parametrize(("time", "flaws"), [(-1, [("an early death", "a timeout")]), (0, [])])
def test_a_price_on_time_makes_an_early_death_pay_more_than_a_timeout(time, flaws):
    den = "#" * 22 + "\n#@.................wX#\n" + "#" * 22
    level = {"arenas": ["den"], "boss": "none", "time_limit": 40}
    rewards = {"reward": {"time": time, "damage": 0, "approach": 0}}
    config = {"maps.den": den, "levels.1": level, "monsters.warden.sight": 3} | rewards
    table = balance("tenebris", config, exploits=True, level=1, episodes=10)
    found = [each for each in table.attrs["reward_flaws"] if each["than"] == "a timeout"]
    assert [(each["pays"], each["than"]) for each in found] == flaws
    for each in found:  # 40 s, the loss, and all 100 HP
        assert each["other_return"] == pytest.approx(-40 - 2 - 1.2)


@pytest.mark.parametrize(("rooms", "flaws"), [(0, ["a timeout"]), (1, [])])
def test_a_death_may_pay_more_than_a_timeout_only_if_it_got_further(rooms, flaws):
    def ten(bot, outcome, seconds, paid, rooms):
        cell = Cell("as given", load_config("tenebris"), 1, Player(bot, bot), None)
        own = {"outcome": outcome, "seconds": seconds, "rooms_cleared": rooms}
        return {cell: pd.DataFrame([own | {"return": paid + n / 100} for n in range(10)])}

    played = ten("masher", "died", 5, -1, rooms) | ten("idle", "timeout", 480, -9, 0)
    assert [each["than"] for each in reward_flaws(played)] == flaws
