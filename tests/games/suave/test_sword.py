"""The swing and the parry. The sword points east until it is aimed."""

import math

import pytest

from suave_env.testing import enemy, incoming, passing, scene


def dummy(dx, dy=0, kind="grunt", **fields):
    return enemy(kind, dx=dx, dy=dy, frozen=True, **fields)


def enemy_hp(game):
    return [each["hp"] for each in game.describe()["enemies"]]


def swing_ticks(result):
    return [swing.tick for swing in result.of_kind("swing")]


@pytest.mark.parametrize(("bonus", "left"), [(0, 9), (1, 8), (6, 3)])
def test_swing_deals_one_plus_the_bonus_at_once_and_keeps_the_bonus(bonus, left):
    game = scene(player={"bonus": bonus}, enemies=[dummy(50)])
    assert game.act(attack=True).info["bonus"] == bonus
    assert enemy_hp(game) == [left]


def test_swing_hits_each_enemy_in_its_arc_once():
    game = scene(enemies=[dummy(50, -20), dummy(50, 20), dummy(-50)])
    game.act(attack=True, seconds=0.5)
    assert enemy_hp(game) == [9, 9, 10]


def test_a_kill_does_not_shield_the_next_enemy():
    game = scene(enemies=[dummy(50, -30, hp=1), dummy(50, hp=5), dummy(50, 30, hp=1)])
    game.act(attack=True, seconds=0.5)
    assert enemy_hp(game) == [4]


@pytest.mark.parametrize(
    ("kind", "dx", "strikes"),
    [("grunt", 70, 1), ("grunt", 70.1, 0), ("boss", 86, 1), ("boss", 86.1, 0)],
)
def test_reach_is_56_pixels_to_the_edge(kind, dx, strikes):
    assert len(scene(enemies=[dummy(dx, kind=kind)]).act(attack=True).of_kind("strike")) == strikes


@pytest.mark.parametrize(("degrees", "hp"), [(44, 9), (45, 9), (46, 10), (-45, 9), (-46, 10)])
def test_the_arc_is_90_degrees_and_tests_the_centre(degrees, hp):
    angle = math.radians(degrees)
    game = scene(enemies=[dummy(50 * math.cos(angle), 50 * math.sin(angle))])
    game.act(attack=True)
    assert enemy_hp(game) == [hp]


def test_swing_goes_toward_the_cursor_and_its_aim_is_then_locked():
    game = scene(enemies=[dummy(0, 50), dummy(0, -50)])
    game.act(aim=(0, 1), attack=True)
    game.act(aim=(0, -1), attack=True, ticks=20)
    assert enemy_hp(game) == [9, 10]


# By tick n the player has walked 13 n / 3 pixels: 34.7 by the eighth, and 39 by the ninth.
@pytest.mark.parametrize(("dx", "hp"), [(70 + 34, 9), (70 + 35, 10)])
def test_swing_is_live_for_eight_ticks(dx, hp):
    game = scene(enemies=[dummy(dx)])
    game.act(move=(1, 0), attack=True, ticks=20)
    assert enemy_hp(game) == [hp]


def test_held_swings_repeat_as_the_cooldown_allows():
    game = scene(enemies=[dummy(50)])
    assert swing_ticks(game.act(attack=True, seconds=2)) == [1, 43, 85]
    assert enemy_hp(game) == [7]


@pytest.mark.parametrize(("click_tick", "swings"), [(33, []), (34, [43]), (42, [43])])
def test_a_click_in_the_last_nine_ticks_of_the_cooldown_is_kept(click_tick, swings):
    game = scene()
    game.act(attack=True)
    game.wait(ticks=click_tick - 2)
    game.act(attack=True)
    assert swing_ticks(game.wait(seconds=2)) == swings


def test_letting_go_of_a_held_button_is_no_click():
    game = scene()
    game.act(attack=True, ticks=40)
    assert swing_ticks(game.wait(seconds=1)) == []


@pytest.mark.parametrize(("dmg", "healed"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_parry_heals_half_the_dmg_rounded_up_and_waits_half_a_second_for_each(dmg, healed):
    game = scene(player={"hp": 5}, projectiles=[incoming(dmg=dmg, distance=60)])
    assert game.act(attack=True).info["hp"] == 5 + healed
    assert game.describe()["player"]["parry_cooldown"] == 0.5 * dmg
    assert game.describe()["projectiles"] == []


def test_healing_stops_at_the_maximum():
    game = scene(player={"hp": 14}, projectiles=[incoming(dmg=5, distance=60)])
    assert game.act(attack=True).info["hp"] == 15


@pytest.mark.parametrize("distances", [(40, 60), (60, 40)])
def test_a_swing_parries_only_the_nearest(distances):
    shots = [incoming(distance=distance, speed=0) for distance in distances]
    game = scene(config={"parry.cooldown_per_dmg": 0}, projectiles=shots)
    game.act(attack=True, ticks=20)
    assert [shot["x"] for shot in game.describe()["projectiles"]] == [700]


@pytest.mark.parametrize(("distance", "parries"), [(64, 1), (64.1, 0), (-40, 0)])
def test_parry_needs_the_edge_within_reach_and_the_centre_in_the_arc(distance, parries):
    game = scene(projectiles=[incoming(distance=distance, speed=0)])
    assert len(game.act(attack=True, ticks=20).of_kind("parry")) == parries


def test_a_projectile_that_flies_into_a_live_swing_is_parried():
    result = scene(projectiles=[incoming(distance=90)]).act(attack=True, ticks=30)
    assert (len(result.of_kind("parry")), result.info["hp"]) == (1, 15)


def test_the_fastest_projectile_cannot_leap_over_the_blade():
    result = scene(projectiles=[incoming(distance=190, speed=6000)]).act(attack=True, ticks=8)
    assert (len(result.of_kind("parry")), result.info["hp"]) == (1, 15)


def test_a_swing_at_nothing_starts_no_parry_cooldown():
    game = scene()
    game.act(attack=True)
    assert game.describe()["player"]["parry_cooldown"] == 0


def test_during_the_parry_cooldown_swings_hurt_but_do_not_parry():
    game = scene(
        player={"parry_cooldown": 1}, enemies=[dummy(50, 30)], projectiles=[incoming(distance=60)]
    )
    assert game.act(attack=True, ticks=20).info["hp"] == 14
    assert enemy_hp(game) == [9]


def test_the_next_parry_waits_for_the_cooldown():
    shots = [incoming(dmg=2, distance=distance, speed=0) for distance in (50, 60)]
    parries = scene(projectiles=shots).act(attack=True, seconds=2).of_kind("parry")
    assert [parry.tick for parry in parries] == [1, 85]  # the swing of tick 43 comes too soon


def test_a_parry_earns_no_bonus_even_inside_the_ring():
    game = scene(projectiles=[passing(miss_by=10, distance=20)])
    game.wait(ticks=1)
    result = game.act(aim=(0, 1), attack=True, seconds=0.5)
    assert (len(result.of_kind("parry")), result.info["bonus"]) == (1, 0)


def test_parry_can_be_switched_off():
    game = scene(config={"parry.enabled": False}, projectiles=[incoming(distance=60)])
    assert game.act(attack=True, ticks=20).info["hp"] == 14
