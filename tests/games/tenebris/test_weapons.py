"""The table of weapons, their levels, and choosing one."""

import pytest
from games.tenebris.staging import dummy, holding, scene, shoot
from rehearsing import EAST, amounts_of, hero, hp_lost, ticks_of

from suave_env.games.tenebris.testing import room

NO_REGEN = {"difficulties.normal.regen": 0}
EVERY_WEAPON = {"weapons": {"explosion": 1, "ray": 1}}


def test_the_simple_shot_fires_twice_a_second_for_10_energy_each():
    result = scene(config=NO_REGEN).act(attack=True, seconds=2)
    assert (ticks_of(result, "shot"), result.info["energy"]) == ([1, 31, 61, 91], 60)


def test_the_simple_shot_takes_5_hp_from_the_first_enemy_only():
    game = scene(monsters=[dummy(5), dummy(3)])
    shoot(game)
    assert hp_lost(game) == [0, 5]


def test_a_full_bar_is_50_damage():
    game = scene(config=NO_REGEN, monsters=[dummy(3)])
    assert game.act(attack=True, seconds=7).info["energy"] == 0
    assert hp_lost(game) == [50]


@pytest.mark.parametrize(("weapon", "energy"), [("simple", 9), ("explosion", 24), ("ray", 0.3)])
def test_a_weapon_that_he_cannot_pay_for_clicks_once(weapon, energy):
    game = scene(config=NO_REGEN, hero=holding(weapon, energy=energy), monsters=[dummy(3)])
    assert [event.kind for event in game.act(attack=True, seconds=1).events] == ["empty"]


def test_the_explosion_shot_fires_every_4_seconds_for_25_energy():
    result = scene(config=NO_REGEN, hero=holding("explosion")).act(attack=True, seconds=5)
    assert (ticks_of(result, "launch"), result.info["energy"]) == ([1, 241], 50)


def test_a_burst_takes_15_less_3_75_a_tile_and_spares_the_player():
    around = [dummy(2), dummy(2, 1), dummy(2, -2), dummy(5), dummy(2, 4), dummy(7)]
    game = scene(hero=holding("explosion"), monsters=around)
    assert shoot(game).info["hp"] == 100
    assert hp_lost(game) == pytest.approx([15, 11.25, 7.5, 3.75, 0, 0])


def test_the_explosion_shot_bursts_on_a_wall():
    game = scene(drawn=room("...#"), hero=holding("explosion"), monsters=[dummy(3.5, 2)])
    shoot(game)
    assert hp_lost(game) == pytest.approx([7.5], abs=0.001)


def test_the_ray_takes_20_hp_a_second_from_all_along_it_for_20_energy():
    line = [dummy(2), dummy(9), dummy(5, 1), dummy(-2)]
    game = scene(config=NO_REGEN, hero=holding("ray"), monsters=line)
    assert game.act(aim=EAST, attack=True, seconds=1).info["energy"] == pytest.approx(80)
    assert hp_lost(game) == pytest.approx([20, 20, 0, 0])


def test_the_ray_lasts_5_seconds_and_then_cools_for_60():
    game = scene(config={"hero.energy": 1000}, hero=holding("ray"))
    assert ticks_of(game.act(attack=True, seconds=65, ticks=1), "ray") == [*range(1, 301), 3901]


def test_the_rays_time_may_be_spent_in_several_bursts():
    game = scene(config={"hero.energy": 1000}, hero=holding("ray"))
    game.act(attack=True, seconds=3)
    game.wait(seconds=2)
    assert len(game.act(attack=True, seconds=3).of_kind("ray")) == 120


@pytest.mark.parametrize(("level", "damage", "cost"), [(1, 1, 1), (2, 1.4, 0.8), (3, 1.8, 0.6)])
@pytest.mark.parametrize(
    ("weapon", "hp", "energy"), [("simple", 5, 10), ("explosion", 15, 25), ("ray", 1 / 3, 1 / 3)]
)
def test_each_level_is_stronger_and_cheaper(weapon, hp, energy, level, damage, cost):
    game = scene(config=NO_REGEN, hero=holding(weapon, level), monsters=[dummy(3)])
    assert shoot(game).info["energy"] == pytest.approx(100 - energy * cost)
    assert hp_lost(game) == pytest.approx([hp * damage])


@pytest.mark.parametrize(
    ("floor", "levels"),
    [("", [1, 0, 0]), ("23", [1, 1, 1]), ("122", [2, 2, 0]), ("111", [3, 0, 0])],
)
def test_a_weapon_on_the_floor_is_gained_or_raised_up_to_the_top_level(floor, levels):
    game = scene(drawn=room(floor))
    game.act(move=EAST, seconds=1)
    assert list(hero(game)["weapons"].values()) == levels


def test_a_weapon_that_is_switched_off_is_neither_laid_nor_carried():
    game = scene(drawn=room("..3"), config={"weapons.ray.enabled": False}, carry=EVERY_WEAPON)
    assert (game.describe()["pickups"], hero(game)["weapons"]["ray"]) == ([], 0)


def test_only_a_weapon_that_he_has_can_be_chosen():
    game = scene(hero={"weapons": {"ray": 1}})
    assert amounts_of(game.act(explosion=True), "switch") == []
    assert amounts_of(game.act(ray=True), "switch") == [2]


@pytest.mark.parametrize(
    ("owned", "button", "chosen"),
    [
        ({"explosion": 1, "ray": 1}, "next_weapon", "explosion"),
        ({"explosion": 1, "ray": 1}, "previous_weapon", "ray"),
        ({"ray": 1}, "next_weapon", "ray"),
        ({}, "next_weapon", "simple"),
    ],
)
def test_the_wheel_turns_one_notch_however_long_it_is_held(owned, button, chosen):
    game = scene(hero={"weapons": owned})
    game.act(ticks=2, **{button: True})
    assert hero(game)["weapon"] == chosen
