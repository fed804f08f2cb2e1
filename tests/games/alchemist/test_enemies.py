"""The six kinds of enemy, and what their blows do to the player."""

import pytest
from games.alchemist.brewing import (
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
from rehearsing import SOUTH, WEST, amounts_of, enemies, ticks_of

from suave_env import Outcome
from suave_env.games.alchemist.testing import enemy


def track(game, *waits):
    """The first enemy's place after each wait, in ticks."""
    return [game.wait(ticks=ticks) and offset(enemies(game)[0]) for ticks in waits]


def across(game, *waits):
    return [x for x, _ in track(game, *waits)]


def test_a_touch_hurts_and_throws_him_back_out_of_control():
    game = scene(enemies=[dummy(0.7)])
    result = game.wait()
    assert (amounts_of(result, "hit"), result.info["hp"]) == ([10], 40)
    assert game.act(move=(1, 0), jab=True, ticks=5).events == []
    assert place(game) == (-0.25, 0)


def test_nothing_hurts_him_for_a_while_after_a_hit_and_the_last_one_ends_the_episode():
    game = scene(config={"hero.recoil": 0}, hero={"hp": 25}, enemies=[dummy(0)])
    result = game.wait(seconds=3)
    assert (ticks_of(result, "hit"), amounts_of(result, "hit")) == ([1, 61, 121], [10] * 3)
    assert (result.info["outcome"], result.info["hp"]) == (Outcome.DIED, 0)
    assert result.info["stats"]["damage_from_walker"] == 25


def test_an_enemy_reels_from_a_blow_and_dies_when_its_hp_is_gone():
    game = scene(enemies=[enemy(dx=1.9, changes_in=9)])
    game.act(jab=True, ticks=13)
    assert offset(enemies(game)[0]) == (1.9, 0)
    assert (ticks_of(game.act(jab=True, ticks=9), "kill"), enemies(game)) == ([19], [])


def test_an_enemy_far_off_the_screen_waits():
    assert across(scene(enemies=[enemy(dx=18.5, changes_in=9)]), 60) == [18.5]


def test_a_walker_paces_from_side_to_side_and_rests_between():
    game = scene(enemies=[enemy(dx=5, facing=1, changes_in=1)])
    assert across(game, 60, 30, 60, 30, 60) == [8, 8, 5, 5, 8]


@pytest.mark.parametrize("end", [(7, 0, "#"), (7, 1, "."), (7, 0, "~")])
def test_a_walker_turns_back_from_a_wall_a_ledge_or_a_hazard(end):
    game = scene(end, enemies=[enemy(dx=5.02, facing=1, changes_in=9)])
    assert across(game, 20, 30, 20) == [5.97, 5.97, 4.97]


@pytest.mark.parametrize(("facing", "kind"), [(-1, "deflect"), (1, "strike")])
@pytest.mark.parametrize("blow", ["jab", "shot", "dash"])
def test_a_defenders_shield_stops_damage_from_the_front(facing, kind, blow):
    game = scene(hero=upgraded(2), enemies=[enemy("defender", dx=1.5, facing=facing)])
    events = game.act(**{blow: True}).events + game.wait(seconds=0.5).events
    assert [each.kind for each in events if each.kind in ("deflect", "strike")] == [kind]


def test_a_shot_from_above_gets_past_a_shield():
    game = scene((0, -3, "="), hero=at(0, -4), enemies=[enemy("defender", frozen=True)])
    assert amounts_of(shoot(game, SOUTH), "strike") == [6]


def test_a_defender_holds_its_ground_near_him_and_is_slow_to_turn():
    game = scene(enemies=[enemy("defender", dx=4, facing=1)])
    facings = [game.wait(ticks=ticks) and enemies(game)[0]["facing"] for ticks in (60, 1)]
    assert (facings, across(game, 60)) == ([1, -1], [4])
    assert across(scene(enemies=[enemy("defender", dx=6, facing=1, changes_in=1)]), 20) == [7]


def test_a_roll_gets_behind_a_defender():
    game = scene(enemies=[enemy("defender", dx=2)])
    game.act(roll=True, ticks=18)
    assert amounts_of(game.act(move=WEST, jab=True), "strike") == [10]


def test_a_shooter_stands_still_and_fires_level_at_intervals():
    game = scene(
        enemies=[enemy("shooter", dx=6.05, facing=1, fires_in=1)], config={"hero.recoil": 0}
    )
    result = game.wait(seconds=4)
    assert (ticks_of(result, "windup"), ticks_of(result, "fire")) == ([30, 150], [60, 180])
    assert (ticks_of(result, "hit"), amounts_of(result, "hit")) == ([115, 235], [5, 5])
    assert offset(enemies(game)[0]) == (6.05, 0)


def test_a_shooter_holds_its_fire_while_he_is_out_of_sight():
    assert scene(enemies=[enemy("shooter", dx=12.5)]).wait(seconds=3).events == []


def test_a_sniper_stops_and_fires_at_him_when_it_sees_him():
    sniper = enemy("sniper", dx=4, fires_in=31 / 60)
    game = scene((0, -2, "="), hero=at(0, -3.05), enemies=[sniper])
    assert ticks_of(game.wait(ticks=31), "fire") == [31]
    [missile] = game.describe()["missiles"]
    assert missile["vy"] / missile["vx"] == pytest.approx(2.95 / 4)
    assert amounts_of(game.wait(seconds=1), "hit") == [10]


@pytest.mark.parametrize(("strokes", "dx"), [(wall(2), 4), ([(12, 0, "#")], 14)])
def test_a_sniper_sees_neither_through_walls_nor_far(strokes, dx):
    assert scene(*strokes, enemies=[enemy("sniper", dx=dx)]).wait(seconds=3).events == []


def test_a_sniper_wanders_as_the_seed_decides():
    sniper = enemy("sniper", dx=10)
    walks = [across(scene(*wall(2), seed=seed, enemies=[sniper]), 90, 90) for seed in (0, 0, 1)]
    assert walks[0] == walks[1] != walks[2]


def test_a_medusa_head_floats_in_waves_through_the_tiles():
    game = scene(*wall(5), enemies=[enemy("medusa_head", dx=10, dy=-5)])
    assert track(game, 30, 30, 30, 30) == [(7, -3.8), (4, -5), (1, -6.2), (-2, -5)]


def test_a_medusa_head_comes_round_again_once_it_is_off_the_screen():
    game = scene(enemies=[enemy("medusa_head", dx=0.05, dy=-5)])
    assert across(game, 151, 1) == [-15.05, 14.9]


def test_a_hoverer_follows_him_only_so_far_from_its_place():
    assert track(scene(enemies=[enemy("hoverer", dx=8, dy=-5)]), 20, 60) == [(7, -5), (5, -5)]


def test_a_hoverer_stays_out_of_walls():
    game = scene(*wall(6), enemies=[enemy("hoverer", dx=8.02, dy=-5)])
    assert across(game, 60) == [7.02]


def test_a_hoverer_bombs_him_only_when_it_is_above_him():
    result = scene(enemies=[enemy("hoverer", dy=-5, fires_in=1)]).wait(seconds=2)
    assert [each.kind for each in result.events] == ["windup", "fire", "hit", "burst"]
    assert scene(enemies=[enemy("hoverer", dx=5, dy=-5)]).wait(seconds=3).events == []


@pytest.mark.parametrize(("dx", "hp"), [(1.7, 40), (1.9, 50)])
def test_a_bomb_bursts_on_the_ground_and_hurts_within_its_radius(dx, hp):
    result = scene(missiles=[at(dx, -3, falls=True)]).wait(seconds=1)
    assert (amounts_of(result, "burst"), result.info["hp"]) == ([1.5], hp)


def test_a_plank_stops_a_bomb_and_a_wall_stops_a_projectile():
    game = scene((0, -4, "="), (2, 0, "#"), missiles=[at(0, -8, falls=True), projectile(4)])
    assert (game.wait(seconds=1).info["hp"], game.describe()["missiles"]) == (50, [])


def test_an_enemy_that_has_floated_off_the_map_does_not_fire():
    game = scene(
        config={"enemies.medusa_head.fires": "ahead"},
        hero={"x": 1},
        enemies=[{"kind": "medusa_head", "x": -6, "y": 5, "home": at(0), "fires_in": 0.1}],
    )
    assert game.wait(seconds=0.2).of_kind("fire") == []


@pytest.mark.parametrize("speed", [6, 7, 10, 12])
@pytest.mark.parametrize("side", [1, -1])
def test_no_projectile_slips_through_a_wall_by_stopping_on_its_very_edge(speed, side):
    bolts = [projectile(side * dx / 2, vx=-side * speed) for dx in range(6, 30)]
    assert scene((2 * side, 0, "#"), missiles=bolts).wait(seconds=2.5).info["hp"] == 50


@pytest.mark.parametrize("kind", ["walker", "sniper", "hoverer"])
@pytest.mark.parametrize("side", [-1, 1])
def test_a_wide_enemy_that_starts_astride_a_wall_does_not_pass_through_it(kind, side):
    keys = {"width": 6, "fires": "nothing", "sight": 20}
    wide = {f"enemies.{kind}.{key}": value for key, value in keys.items()}
    game = scene(*wall(7 * side), config=wide, enemies=[enemy(kind, dx=8 * side)])
    assert min(x * side for x in across(game, *[10] * 60)) >= 8
