"""The reward terms, the rest of `info`, and an episode's statistics."""

import pytest
from games.oblivion.sparring import BOSS_WAVE, FAR, KNIGHT, dummy, mark, orb, rooted, scene

NOTHING = dict.fromkeys(["damage", "kill", "hurt", "time", "heal", "win", "loss"], 0)


def check_terms(result, **expected):
    paid = {key[7:]: value for key, value in result.info.items() if key.startswith("reward_")}
    assert paid == pytest.approx(NOTHING | expected)
    assert result.reward == pytest.approx(sum(expected.values()))


def test_time_costs():
    check_terms(scene().wait(seconds=2), time=-1.2)


def test_damage_pays_only_for_the_hp_that_was_there():
    game = scene(config=KNIGHT, enemies=[dummy(4), dummy(8, hp=10)])
    check_terms(game.act(attack=True), damage=0.1 * (30 + 10), kill=1, time=-0.01)


def test_a_win():
    game = scene(config=KNIGHT, enemies=[dummy(4, hp=10)])
    check_terms(game.act(attack=True), damage=1, kill=1, time=-0.01, win=3)


def test_being_hurt_costs_and_healing_pays_nothing_back():
    game = scene(enemies=[rooted("sentry", 5, blow=mark(0.5))])
    check_terms(game.act(ability_e=True, seconds=1), hurt=-4, time=-0.6)


def test_a_timeout_pays_no_better_than_dying():
    died = scene(hero={"hp": 30}, enemies=[rooted("golem", 5, blow=mark(1))])
    ran_out = scene(hero={"hp": 30}, time_left=1)
    for game in (died, ran_out):
        check_terms(game.wait(seconds=2), hurt=-6, time=-0.6, loss=-4)


def test_info():
    foes = [FAR, rooted("oblivion", 30, boss=True, hp=700)]
    situation = {"hero": {"hp": 40, "energy": 10}, "score": 9, "waiting": 5, "time_left": 50}
    info = scene(enemies=foes, **situation).wait(seconds=1).info
    assert {key: info[key] for key in info if "reward" not in key} == pytest.approx(
        {
            "level": 11,
            "hp": 40,
            "time_left": 49,
            "outcome": 0,
            "score": 9,
            "energy": 17.2,
            "enemies_left": 7,
            "boss_hp": 700,
        }
    )


def test_a_boss_that_is_yet_to_come_counts_as_left_but_shows_no_hp():
    info = scene(level=BOSS_WAVE, boss_waiting=True).wait().info
    assert (info["enemies_left"], info["boss_hp"]) == (2, 0)


def test_statistics_total_the_episode_and_start_again():
    foes = [rooted("golem", 4, hp=45, blow=mark(0.1)), rooted("spryte", 8, hp=5, blow=mark(0.1, 9))]
    game = scene(config=KNIGHT, enemies=foes, orbs=[orb(0)], carry={"score": 500})
    game.wait(ticks=58)
    game.act(ability_e=True)
    game.wait(ticks=20)
    assert game.act(attack=True, seconds=1).info["stats"] == {
        "kills": 2,
        "points": 50 + 10 + 5000,
        "clear_bonus": 5000,  # the second swing is at 2 seconds
        "damage_dealt": 50,
        "damage_taken": 50,
        "hits_taken": 2,
        "blows_dodged": 1,
        "attacks": 2,
        "abilities_used": 1,
        "healed": 30,
        "damage_from_spryte": 0,
        "damage_from_sentry": 0,
        "damage_from_golem": 35,
        "damage_from_oblivion": 0,
        "damage_from_orbs": 15,
    }
    game.env.reset(options={"scene": {"time_left": 1 / 60}})
    assert set(game.wait().info["stats"].values()) == {0}


def test_an_event_says_when_where_and_how_much():
    game = scene(enemies=[FAR, dummy(10, hp=5)])
    events = game.act(attack=True, seconds=0.5).events
    assert [(each.kind, each.tick, each.x, each.y, each.amount) for each in events] == [
        ("shot", 1, 52, 28, 25),
        ("strike", 8, 62, 28, 25),
        ("kill", 8, 62, 28, 25),
    ]
