"""The three powers, their nine upgrades, and the mana that they cost."""

import math

import pytest
from games.alchemist.brewing import (
    POWERS,
    at,
    dummy,
    offset,
    place,
    projectile,
    scene,
    shoot,
    upgraded,
    wall,
)
from rehearsing import EAST, NORTH, WEST, amounts_of, hero, hp_lost, ticks_of

from suave_env.games.alchemist.testing import enemy


def use(game, power):
    """The kinds of event from a press and its release."""
    return [event.kind for event in game.act(**{power: True}).events + game.wait().events]


def blocks(game):
    return [offset(each) for each in game.describe()["blocks"]]


@pytest.mark.parametrize("power", POWERS)
@pytest.mark.parametrize("upgrades", [0, 3])
def test_a_power_costs_one_segment(power, upgrades):
    game = scene(hero=upgraded(upgrades, mana=2))
    assert power in use(game, power)
    assert hero(game)["mana"] == pytest.approx(2 - 1 + 2 / 120)


@pytest.mark.parametrize("power", POWERS)
def test_a_power_is_denied_without_a_whole_segment_or_if_it_is_switched_off(power):
    assert use(scene(hero={"mana": 0.9}), power) == ["denied"]
    assert use(scene(config={f"{power}.enabled": False}), power) == ["denied"]


def test_one_segment_pays_for_only_one_of_two_powers():
    result = scene(hero={"mana": 1}).act(dash=True, block=True)
    assert [event.kind for event in result.events] == ["dash", "denied"]


def test_mana_refills_up_to_its_maximum():
    game = scene(hero={"mana": 0})
    assert game.wait(seconds=3).info["mana"] == pytest.approx(1.5)
    assert game.wait(seconds=4).info["mana"] == 3


def test_he_stands_still_to_aim_and_shoots_when_he_lets_go():
    game = scene(enemies=[dummy(4, -4)])
    held = game.act(move=(1, -1), shot=True, seconds=0.5)
    assert ([event.kind for event in held.events], held.info["mana"]) == (["aim"], 3)
    assert place(game) == (0, 0)
    assert ticks_of(game.wait(seconds=0.5), "shot") == [31]
    assert hp_lost(game) == [6]


def test_he_aims_ahead_unless_a_stick_says_otherwise_and_the_aim_stick_comes_first():
    game = scene(hero={"facing": -1}, enemies=[dummy(-4), dummy(4), dummy(0, -4)])
    shoot(game, aim=(0, 0))
    assert hp_lost(game) == [6, 0, 0]
    game.act(move=EAST, aim=NORTH, shot=True)
    game.wait(seconds=0.5)
    assert hp_lost(game) == [6, 0, 6]


@pytest.mark.parametrize(
    ("glyph", "lost"), [(".", 6), ("%", 6), ("=", 6), (":", 6), ("#", 0), ("~", 0)]
)
def test_a_shot_hits_the_first_enemy_unless_a_tile_stops_it(glyph, lost):
    game = scene((2, 0, glyph), enemies=[dummy(4), dummy(6)])
    shoot(game)
    assert hp_lost(game) == [lost, 0]


@pytest.mark.parametrize(("upgrades", "dx", "lost"), [(0, 10.5, 6), (0, 11, 0), (1, 27, 6)])
def test_the_first_upgrade_of_the_shot_is_its_range(upgrades, dx, lost):
    game = scene(hero=upgraded(upgrades), enemies=[dummy(dx)])
    shoot(game)
    assert hp_lost(game) == [lost]


def test_the_second_upgrade_of_the_shot_is_its_damage():
    assert amounts_of(shoot(scene(hero=upgraded(2), enemies=[dummy(4)])), "strike") == [14]


@pytest.mark.parametrize(("upgrades", "degrees"), [(2, [-90]), (3, [-120, -90, -60])])
def test_the_third_upgrade_of_the_shot_is_a_fan_of_three(upgrades, degrees):
    game = scene(hero=upgraded(upgrades))
    game.act(aim=NORTH, shot=True)
    game.wait()
    flown = [math.degrees(math.atan2(each["vy"], each["vx"])) for each in game.describe()["shots"]]
    assert sorted(flown) == pytest.approx(degrees)


@pytest.mark.parametrize(
    ("dx", "facing", "column"), [(0, 1, 1), (0, -1, -1), (0.2, 1, 1), (0.3, 1, 2)]
)
def test_on_the_ground_a_block_goes_in_the_next_free_tile_ahead(dx, facing, column):
    game = scene(hero=at(dx, facing=facing))
    game.act(block=True)
    assert blocks(game) == [(column, -0.5)]
    game.act(move=(facing, 0), seconds=0.5)
    assert place(game)[0] == pytest.approx(column - 0.8 * facing)


def test_in_the_air_a_block_goes_under_his_feet_and_he_climbs_from_one_to_the_next():
    game = scene()
    for height in (2, 4):
        game.act(jump=True, ticks=20)
        game.act(block=True, seconds=0.5)
        assert (place(game), blocks(game)) == ((0, -height), [(0, 0.5 - height)])


@pytest.mark.parametrize("glyph", "#%=:~")
def test_a_block_needs_plain_air_and_a_refusal_is_free(glyph):
    game = scene((1, 0, glyph))
    assert (use(game, "block"), hero(game)["mana"]) == (["denied"], 3)


@pytest.mark.parametrize(("upgrades", "lasts"), [(0, 300), (1, 600)])
def test_the_first_upgrade_of_the_block_is_its_life(upgrades, lasts):
    assert ticks_of(scene(hero=upgraded(upgrades)).act(block=True, ticks=601), "crumble") == [lasts]


def test_a_block_stops_shots_until_they_break_it():
    game = scene(missiles=[projectile(2), projectile(3), projectile(4)])
    result = game.act(block=True, seconds=1)
    assert (amounts_of(result, "chip"), amounts_of(result, "hit")) == ([10, 10], [10])


@pytest.mark.parametrize(("upgrades", "hp", "ends_with"), [(1, 20, 20), (2, 20, 30), (2, 45, 50)])
@pytest.mark.parametrize(
    "danger", [{"missiles": [projectile(3)]}, {"enemies": [enemy(dx=3, changes_in=9)]}]
)
def test_the_second_upgrade_of_the_block_turns_its_damage_into_health(
    upgrades, hp, ends_with, danger
):
    result = scene(hero=upgraded(upgrades, hp=hp), **danger).act(block=True, seconds=1)
    assert (amounts_of(result, "chip"), result.info["hp"]) == ([10], ends_with)


def test_his_own_shots_and_the_blocks_decay_do_not_heal_him():
    game = scene(hero=upgraded(2, hp=20), blocks=[at(2, -0.5, life=2)])
    assert (shoot(game).info["hp"], blocks(game)) == (20, [])


@pytest.mark.parametrize(("upgrades", "columns"), [(2, [-2]), (3, [-1, -2])])
def test_the_third_upgrade_of_the_block_keeps_two_and_the_oldest_goes(upgrades, columns):
    game = scene(hero=upgraded(upgrades))
    for move in ((0, 0), WEST):
        game.act(move=move, block=True)
        game.wait()
    game.act(jump=True, ticks=20)
    game.act(move=WEST, jump=True, ticks=19)
    game.act(block=True)
    assert [x for x, _ in blocks(game)] == columns


@pytest.mark.parametrize("dy", [0, -4])
def test_a_dash_goes_its_distance_and_is_level_in_the_air(dy):
    game = scene(hero=at(0, dy))
    game.act(dash=True)
    game.act(move=WEST, ticks=11)
    assert place(game) == (6, dy)
    game.wait(seconds=1)
    assert place(game) == (6, 0)


def test_a_dash_does_not_pass_through_a_wall():
    game = scene(*wall(3))
    game.act(dash=True, seconds=0.5)
    assert place(game) == (2.2, 0)


@pytest.mark.parametrize(("upgrades", "hp"), [(0, 40), (1, 50)])
@pytest.mark.parametrize("danger", [{"missiles": [projectile(3)]}, {"enemies": [dummy(3)]}])
def test_the_first_upgrade_of_the_dash_makes_him_untouchable(upgrades, hp, danger):
    game = scene(hero=upgraded(upgrades), **danger)
    assert game.act(dash=True, seconds=0.5).info["hp"] == hp
    assert (place(game)[0] == 6) == (hp == 50)


@pytest.mark.parametrize(("upgrades", "lost"), [(1, 0), (2, 15)])
def test_the_second_upgrade_of_the_dash_hurts_each_enemy_in_its_path_once(upgrades, lost):
    game = scene(hero=upgraded(upgrades), enemies=[dummy(2), dummy(4), dummy(8)])
    game.act(dash=True, seconds=1)
    assert hp_lost(game) == [lost, lost, 0]
    game.act(move=WEST)
    game.act(dash=True, seconds=0.5)
    assert hp_lost(game) == [2 * lost, 2 * lost, 0]


def test_a_dash_hurts_an_enemy_that_still_reels_from_a_jab():
    game = scene(hero=upgraded(2), enemies=[dummy(1.5)])
    game.act(jab=True)
    game.act(dash=True, seconds=0.5)
    assert hp_lost(game) == [10 + 15]


@pytest.mark.parametrize(("upgrades", "cooldown"), [(2, 60), (3, 30)])
def test_the_third_upgrade_of_the_dash_shortens_its_cooldown(upgrades, cooldown):
    for ticks, kind in ((cooldown - 2, "denied"), (cooldown - 1, "dash")):
        game = scene(hero=upgraded(upgrades))
        game.act(dash=True)
        game.wait(ticks=ticks)
        assert use(game, "dash") == [kind]


def test_each_power_has_its_own_upgrades():
    game = scene(hero={"upgrades": {"shot": 2}}, enemies=[dummy(4)])
    assert amounts_of(shoot(game), "strike") == [14]
    assert amounts_of(game.act(dash=True, seconds=0.5), "hit") == [10]
    assert amounts_of(game.act(move=WEST, block=True), "block") == [20]
