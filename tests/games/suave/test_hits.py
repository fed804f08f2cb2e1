"""Projectiles that hit. `incoming()` closes 120 pixels at 5 a tick, so it lands in tick 24."""

import pytest

from suave_env.testing import enemy, incoming, scene


@pytest.mark.parametrize("dmg", [1, 2, 3, 5])
def test_hit_costs_its_dmg_and_gives_half_a_second_of_invincibility_for_each(dmg):
    game = scene(projectiles=[incoming(dmg=dmg)])
    assert game.wait(ticks=23).info["hp"] == 15
    assert game.wait(ticks=1).info["hp"] == 15 - dmg
    assert game.describe()["player"]["invincible"] == 0.5 * dmg


def test_hit_spends_the_projectile():
    game = scene(projectiles=[incoming()])
    game.wait(ticks=24)
    assert game.describe()["projectiles"] == []


@pytest.mark.parametrize(("before", "after"), [(10, 7), (3, 0), (2, 0), (0, 0)])
def test_hit_takes_three_off_the_bonus_whatever_its_dmg(before, after):
    game = scene(player={"bonus": before}, projectiles=[incoming(dmg=4)])
    assert game.wait(seconds=1).info["bonus"] == after


def test_hp_stops_at_zero():
    assert scene(player={"hp": 2}, projectiles=[incoming(dmg=5)]).wait(seconds=1).info["hp"] == 0


def test_projectiles_pass_through_an_invincible_player():
    game = scene(player={"invincible": 2, "bonus": 5}, projectiles=[incoming(dmg=5)])
    info = game.wait(seconds=1).info
    assert (info["hp"], info["bonus"]) == (15, 5)
    assert game.describe()["player"]["invincible"] == 1
    assert game.describe()["projectiles"][0]["x"] == 480


def test_invincibility_ends_on_time():
    resting = {"x": 640, "y": 360}
    hits = scene(projectiles=[resting] * 3).wait(seconds=2).of_kind("hit")
    assert [hit.tick for hit in hits] == [1, 31, 61]


@pytest.mark.parametrize("dmgs", [(3, 1, 2), (1, 3, 2), (1, 2, 3)])
def test_of_several_in_one_tick_the_strongest_hits(dmgs):
    game = scene(projectiles=[incoming(dmg=dmg) for dmg in dmgs])
    assert game.wait(seconds=1).info["hp"] == 12
    assert sorted(shot["dmg"] for shot in game.describe()["projectiles"]) == [1, 2]


def test_the_fastest_smallest_projectile_does_not_tunnel():
    game = scene(projectiles=[incoming(distance=150, speed=6000, radius=1)])
    assert game.wait(ticks=3).info["hp"] == 14


def test_the_fastest_player_does_not_tunnel_through_a_projectile():
    game = scene(config={"player.speed": 6000}, projectiles=[incoming(distance=50, speed=0)])
    assert game.act(move=(1, 0)).info["hp"] == 14


def test_no_friendly_fire():
    game = scene(enemies=[enemy(dx=80, frozen=True)], projectiles=[incoming(dmg=3)])
    assert game.wait(seconds=1).info["hp"] == 12
    assert game.describe()["enemies"][0]["hp"] == 10


def test_projectiles_outlive_their_shooter():
    game = scene(
        enemies=[enemy(dx=65, hp=1, fire_in=0), enemy(dx=500, frozen=True)],
        config={"parry.enabled": False},
    )
    assert game.wait(ticks=1).of_kind("shot")
    assert game.act(attack=True).info["enemies_left"] == 1
    assert game.wait(seconds=1).info["hp"] == 14


@pytest.mark.parametrize(
    "shot",
    [
        {"x": 22, "y": 100, "vx": -300},
        {"x": 1258, "y": 200, "vx": 300},
        {"x": 100, "y": 22, "vy": -300},
        {"x": 100, "y": 698, "vy": 300},
    ],
)
def test_projectiles_vanish_at_the_edge(shot):
    game = scene(projectiles=[shot])
    game.wait(ticks=4)
    assert len(game.describe()["projectiles"]) == 1
    game.wait(ticks=1)
    assert game.describe()["projectiles"] == []


def test_no_shot_is_dropped_in_a_nearly_full_pool():
    game = scene(enemies=[enemy(dx=200, fire_in=0)], projectiles=[{"x": 5, "y": 5}] * 1019)
    game.wait(ticks=1)
    assert len(game.describe()["projectiles"]) == 1020
