"""Oblivion's arrival, its rings of orbs, and its rage."""

import math

import pytest
from games.oblivion.sparring import BOSS_WAVE, KNIGHT, WALL, dummy, offset, orb, rooted, scene
from rehearsing import amounts_of, enemies, ticks_of

from suave_env import Outcome

UNHURT = {"cheat": True}


def boss(dx=30, hp=1500, **fields):
    return rooted("oblivion", dx, boss=True, hp=hp, **fields)


def test_it_waits_for_the_living_and_for_those_yet_to_come():
    game = scene(level=BOSS_WAVE, config=KNIGHT, enemies=[dummy(5, hp=1)], boss_waiting=True)
    assert game.wait(seconds=10).events == []
    result = game.act(attack=True)
    assert (amounts_of(result, "boss"), result.info["boss_hp"]) == ([1500], 1500)
    assert (result.info["outcome"], result.info["enemies_left"]) == (Outcome.RUNNING, 1)

    late = scene(level=BOSS_WAVE, enemies=[], waiting=1, next_group_in=5, boss_waiting=True)
    assert [event.kind for event in late.wait().events] == ["appear"]


def test_it_emerges_on_an_edge_and_only_then_counts_down_to_a_ring():
    game = scene(level=BOSS_WAVE, config=UNHURT, enemies=[], boss_waiting=True)
    game.wait()
    x, y = place = offset(enemies(game)[0])
    assert abs(x) == 52 - 4 or abs(y) == 28 - 4
    assert (game.wait(seconds=2).events, offset(enemies(game)[0])) == ([], place)
    [ring] = ticks_of(game.wait(seconds=5), "ring")
    assert ring == pytest.approx((2 + 4) * 60, abs=1)


def test_a_level_may_be_a_boss_alone():
    game = scene(level=BOSS_WAVE, config={"levels.12.count": 0}, enemies=None)
    assert [(each["kind"], each["boss"]) for each in enemies(game)] == [("oblivion", True)]


def test_killing_it_wins_with_its_orbs_still_in_the_air():
    game = scene(config=KNIGHT, enemies=[boss(8, hp=30)], orbs=[orb(-20)])
    result = game.act(attack=True)
    assert (result.info["outcome"], amounts_of(result, "kill")) == (Outcome.WON, [1000])


def test_a_ring_is_evenly_spaced_and_flies_outward_from_its_rim():
    game = scene(enemies=[boss()], ring_in=0.5)
    assert amounts_of(game.wait(seconds=0.5), "ring") == [8]
    orbs = game.describe()["orbs"]
    angles = sorted(math.degrees(math.atan2(each["vy"], each["vx"])) for each in orbs)
    assert [angle - angles[0] for angle in angles] == pytest.approx(range(0, 360, 45))
    for each in orbs:
        x, y = each["vx"] / 30, each["vy"] / 30
        assert offset(each) == pytest.approx((30 + 4.5 * x, 4.5 * y), abs=1e-5)


def test_each_ring_is_turned_anew():
    game, eastmost = scene(config=UNHURT, enemies=[boss()]), set()
    for _ in range(3):
        game.wait(seconds=4)
        eastmost.add(max(each["vx"] for each in game.describe()["orbs"]))
    assert len(eastmost) == 3


@pytest.mark.parametrize(
    ("hp", "rages", "rings"), [(750, [], [240, 480]), (749, [1], [240, 360, 480])]
)
def test_below_half_its_hp_it_rages_and_rings_come_twice_as_often(hp, rages, rings):
    result = scene(config=UNHURT, enemies=[boss(hp=hp)]).wait(seconds=8)
    assert (ticks_of(result, "rage"), ticks_of(result, "ring")) == (rages, rings)


def test_it_draws_its_behaviour_anew_with_each_ring():
    config = UNHURT | {"enemies.oblivion.behaviours": ["flank"]}
    game = scene(config=config, enemies=[boss(behaviour="charge")], ring_in=1)
    game.wait(ticks=59)
    assert enemies(game)[0]["behaviour"] == "charge"
    game.wait()
    assert enemies(game)[0]["behaviour"] == "flank"


def test_only_a_boss_sends_rings():
    assert scene(enemies=[rooted("oblivion", 30)]).wait(seconds=5).events == []


@pytest.mark.parametrize(("dy", "hp"), [(0, 85), (1.5, 85), (1.7, 100)])
def test_an_orb_hurts_once_if_it_touches_the_player(dy, hp):
    assert scene(orbs=[orb(10, dy, vx=-30)]).wait(seconds=1).info["hp"] == hp


def test_the_fastest_orb_does_not_skip_the_player():
    assert scene(orbs=[orb(10, vx=-240)]).wait(seconds=1).info["hp"] == 85


def test_obstacles_and_edges_stop_orbs():
    game = scene(obstacles=WALL, orbs=[orb(10, vx=-30), orb(10, vy=30)])
    assert (game.wait(seconds=1).info["hp"], game.describe()["orbs"]) == (100, [])
