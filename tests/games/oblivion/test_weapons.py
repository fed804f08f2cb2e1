"""Magic, the bow and the sword."""

import math

import pytest
from games.oblivion.sparring import (
    ARCHER,
    FAR,
    KNIGHT,
    WALL,
    dummy,
    mark,
    offset,
    orb,
    rooted,
    scene,
    strike,
)
from rehearsing import WEST, amounts_of, enemies, hp_lost, ticks_of


def test_magic_flies_until_it_touches_the_first_enemy():
    game = scene(enemies=[dummy(30), dummy(20)])
    assert ticks_of(strike(game), "strike") == [18]  # 20 - 1.5 - 1 units, at one a tick
    assert (hp_lost(game), game.describe()["shots"]) == ([0, 25], [])


@pytest.mark.parametrize(
    ("dx", "dy", "lost"), [(0, 2.4, 25), (0, 2.6, 0), (10.4, 0, 25), (10.6, 0, 0)]
)
def test_magic_hits_what_it_grazes_on_its_50_units(dx, dy, lost):
    game = scene(hero={"x": 10}, enemies=[dummy(dx, dy)])
    strike(game)
    assert hp_lost(game) == [lost]


def test_tapping_attacks_no_faster_than_holding():
    game = scene()
    shots = [tick for n in range(100) for tick in ticks_of(game.act(attack=n % 2 == 0), "shot")]
    assert shots == [1, 41, 81]


def test_an_arrow_passes_through_two_enemies_and_hits_each_once():
    game = scene(config=ARCHER, enemies=[dummy(dx) for dx in (40, 30, 20, 10)])
    strike(game)
    assert hp_lost(game) == [0, 20, 20, 20]


def test_arrows_that_pass_through_an_enemy_together_each_hit_it_once():
    arrows = [orb(dx, vx=30) | {"damage": damage} for dx, damage in ((3, 1), (2, 10), (1, 100))]
    for shots in (arrows, arrows[::-1]):
        game = scene(config=ARCHER, enemies=[dummy(10)], shots=shots)
        game.wait(seconds=1)
        assert hp_lost(game) == [111]


def test_the_fastest_shot_skips_no_enemy():
    fastest = {"weapons.magic": {"speed": 240, "radius": 0}}
    game = scene(config=fastest, enemies=[rooted("spryte", 10)])
    strike(game)
    assert hp_lost(game) == [25]


@pytest.mark.parametrize("name", ["mage", "archer"])
def test_an_obstacle_stops_a_shot(name):
    game = scene(config={"hero.class": name}, obstacles=WALL, enemies=[dummy(10)])
    [end] = strike(game).of_kind("splinter")
    assert (end.x, hp_lost(game)) == (pytest.approx(56), [0])


def test_an_arrow_ends_at_the_edge():
    game = scene(config=ARCHER)
    [end] = strike(game, WEST).of_kind("splinter")
    assert (end.x, game.describe()["shots"]) == (pytest.approx(0, abs=1e-6), [])


def test_a_shot_is_not_spent_on_an_enemy_that_another_just_killed():
    game = scene(enemies=[dummy(10, hp=5), dummy(20)], shots=[orb(0, vx=60)] * 2)
    game.wait(seconds=1)
    assert hp_lost(game) == [10]


@pytest.mark.parametrize(
    ("distance", "degrees", "lost"),
    [(10.5, 0, 30), (10.6, 0, 0), (8, 59, 30), (8, -59, 30), (8, 61, 0), (8, 180, 0), (1, 180, 30)],
)
def test_the_sword_reaches_an_edge_within_its_range_and_arc(distance, degrees, lost):
    angle = math.radians(degrees)
    target = dummy(distance * math.cos(angle), distance * math.sin(angle))
    game = scene(config=KNIGHT, enemies=[target])
    game.act(attack=True)
    assert hp_lost(game) == [lost]


def test_one_swing_hits_every_enemy_in_its_arc():
    game = scene(config=KNIGHT, enemies=[dummy(4), dummy(8), dummy(5, 5), dummy(5, -5)])
    assert amounts_of(game.act(attack=True), "swing") == [9]
    assert hp_lost(game) == [30] * 4


def test_the_sword_does_not_reach_through_an_obstacle():
    game = scene(config=KNIGHT, obstacles=WALL, enemies=[dummy(10)])
    game.act(attack=True)
    assert hp_lost(game) == [0]


def test_the_sword_cuts_the_orbs_in_its_arc_and_shots_do_not():
    orbs = [orb(5), orb(-5), orb(9), orb(11)]
    knight, mage = scene(config=KNIGHT, orbs=orbs), scene(orbs=orbs)
    assert len(knight.act(attack=True).of_kind("cut")) == 2
    assert sorted(map(offset, knight.describe()["orbs"])) == [(-5, 0), (11, 0)]
    strike(mage)
    assert len(mage.describe()["orbs"]) == 4


@pytest.mark.parametrize(
    ("name", "kind", "pushed"),
    [
        ("knight", "spryte", 3),
        ("knight", "sentry", 1.5),
        ("knight", "golem", 0.75),
        ("knight", "oblivion", 0),
        ("archer", "spryte", 2),
        ("mage", "spryte", 0),
    ],
)
def test_a_hit_knocks_an_enemy_back_by_as_much_as_it_gives(name, kind, pushed):
    game = scene(config={"hero.class": name}, enemies=[rooted(kind, 8)])
    strike(game)
    assert offset(enemies(game)[0]) == (8 + pushed, 0)


def test_a_knockback_ends_at_an_obstacle():
    game = scene(config=KNIGHT, obstacles=WALL, hero={"x": 48}, enemies=[rooted("spryte", 2)])
    strike(game)
    assert offset(enemies(game)[0]) == (3, 0)


@pytest.mark.parametrize(("hp", "left"), [(31, 90), (30, 110)])
def test_only_a_kill_stops_a_marked_blow(hp, left):
    game = scene(config=KNIGHT, enemies=[FAR, rooted("sentry", 5, hp=hp, blow=mark(0.5))])
    assert strike(game).info["hp"] == left
