"""Near misses and the bonus. `passing(miss_by=10)` is in the ring from tick 24 to tick 33."""

import pytest

from suave_env.testing import enemy, incoming, passing, scene


@pytest.mark.parametrize("dmg", [1, 2, 5])
def test_near_miss_adds_three_times_the_damage(dmg):
    game = scene(projectiles=[passing(miss_by=10, dmg=dmg)])
    assert game.wait(seconds=1).info["bonus"] == 3 * dmg


def test_it_pays_as_it_leaves_the_ring():
    game = scene(projectiles=[passing(miss_by=10)])
    assert game.wait(ticks=32).info["bonus"] == 0
    assert game.wait(ticks=1).info["bonus"] == 3


@pytest.mark.parametrize("radius", [5, 16])
@pytest.mark.parametrize(
    ("miss_by", "hp", "bonus"), [(-0.1, 14, 0), (0.1, 15, 3), (17.9, 15, 3), (18.1, 15, 0)]
)
def test_the_ring_is_18_pixels_wide_and_measures_to_the_edge(miss_by, hp, bonus, radius):
    info = scene(projectiles=[passing(miss_by=miss_by, radius=radius)]).wait(seconds=1).info
    assert (info["hp"], info["bonus"]) == (hp, bonus)


def test_near_misses_add_up_even_in_one_tick():
    game = scene(player={"bonus": 1}, projectiles=[passing(miss_by=10, dmg=d) for d in (1, 2)])
    assert game.wait(seconds=1).info["bonus"] == 10


def test_a_projectile_pays_only_once():
    game = scene(projectiles=[passing(miss_by=10, distance=60, speed=0)])
    assert game.act(move=(1, 0), seconds=0.5).info["bonus"] == 3
    assert game.act(move=(-1, 0), seconds=0.5).info["bonus"] == 3


def test_the_fastest_projectile_still_pays():
    game = scene(projectiles=[passing(miss_by=10, distance=150, speed=6000)])
    assert game.wait(ticks=3).info["bonus"] == 3


@pytest.mark.parametrize("shot", [incoming(distance=60), passing(miss_by=10, distance=160)])
def test_dashing_through_or_past_counts(shot):
    info = scene(projectiles=[shot]).act(dash=True, ticks=20).info
    assert (info["hp"], info["bonus"]) == (15, 3)


@pytest.mark.parametrize(("invincible_ticks", "bonus"), [(20, 3), (27, 0), (60, 0)])
def test_invincibility_at_any_moment_of_the_pass_voids_it(invincible_ticks, bonus):
    game = scene(player={"invincible": invincible_ticks / 60}, projectiles=[passing(miss_by=10)])
    assert game.wait(seconds=1).info["bonus"] == bonus


def test_a_hit_late_in_the_pass_voids_it():
    game = scene(projectiles=[passing(miss_by=10, dmg=3), incoming(distance=175)])  # tick 31
    info = game.wait(seconds=1).info
    assert (info["hp"], info["bonus"]) == (14, 0)


def test_it_pays_nothing_out_of_combat():
    game = scene(enemies=[enemy(dx=600, dy=-320)], projectiles=[passing(miss_by=10)])
    result = game.wait(seconds=1)
    assert (result.info["enemies_in_combat"], result.info["bonus"], result.events) == (0, 0, [])


def test_it_pays_nothing_if_it_vanishes_inside_the_ring():
    game = scene(player={"x": 12}, projectiles=[{"x": 100, "y": 390, "vx": -300}])
    assert game.wait(seconds=1).info["bonus"] == 0
    assert game.describe()["projectiles"] == []


def test_near_misses_can_be_switched_off():
    game = scene(config={"near_miss.enabled": False}, projectiles=[passing(miss_by=10)])
    assert game.wait(seconds=1).info["bonus"] == 0


def test_the_bonus_lasts_while_the_fight_does():
    assert scene(player={"bonus": 9}).wait(seconds=10).info["bonus"] == 9


def test_the_bonus_resets_when_the_last_enemy_in_combat_dies():
    game = scene(player={"bonus": 9}, enemies=[enemy(dx=50), enemy(dx=600, dy=-320)])
    info = game.act(attack=True).info
    assert (info["enemies_left"], info["bonus"]) == (1, 0)


def test_the_bonus_resets_on_the_winning_blow_and_the_stats_keep_its_peak():
    game = scene(enemies=[enemy(dx=-60, frozen=True)], projectiles=[passing(miss_by=10, dmg=4)])
    game.wait(seconds=1)
    info = game.act(aim=(-1, 0), attack=True).info
    assert (info["is_success"], info["bonus"], info["stats"]["peak_bonus"]) == (True, 0, 12)
