"""The five kinds, and how they move, notice and fire."""

import math
from itertools import pairwise
from typing import NamedTuple

import pytest

from suave_env.testing import enemy, scene

SAFE = {"invincible": 1000}


class Kind(NamedTuple):
    name: str
    hp: int
    dmg: int | None
    speed: int
    delay_ticks: int | None
    projectile_radius: int
    projectile_speed: int
    range: int
    radius: int


KINDS = [
    Kind("grunt", 10, 1, 120, 60, 8, 300, 300, 14),
    Kind("better_grunt", 25, 2, 120, 60, 8, 480, 460, 14),
    Kind("berserker", 20, 1, 40, 24, 5, 300, 190, 14),
    Kind("sniper", 10, 3, 40, 120, 8, 480, 460, 14),
    Kind("boss", 150, None, 190, None, 16, 480, 460, 30),
]
every_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)


def first(game):
    return game.describe()["enemies"][0]


def ticks_of(kind, result):
    return [event.tick for event in result.of_kind(kind)]


@every_kind
def test_hp(kind):
    assert first(scene(enemies=[enemy(kind.name, dx=200)]))["hp"] == kind.hp


@every_kind
def test_body_size(kind):
    game = scene(enemies=[enemy(kind.name, dx=100, frozen=True)])
    game.act(move=(1, 0), seconds=1)
    assert game.describe()["player"]["x"] == pytest.approx(740 - 12 - kind.radius)


@every_kind
def test_projectile_size_and_speed(kind):
    game = scene(enemies=[enemy(kind.name, dx=150, fire_in=0)])
    game.wait(ticks=1)
    [shot] = game.describe()["projectiles"]
    assert shot["radius"] == kind.projectile_radius
    assert (shot["vx"], shot["vy"]) == pytest.approx((-kind.projectile_speed, 0))


@pytest.mark.parametrize("kind", KINDS[:4], ids=lambda kind: kind.name)
def test_dmg_delay_and_wind_up(kind):
    game = scene(player=SAFE, enemies=[enemy(kind.name, dx=kind.range - 1)])
    result = game.wait(ticks=2 * kind.delay_ticks)
    shots = [(shot.tick, shot.amount) for shot in result.of_kind("shot")]
    assert shots == [(kind.delay_ticks, kind.dmg), (2 * kind.delay_ticks, kind.dmg)]
    assert ticks_of("windup", result) == [kind.delay_ticks - 18, 2 * kind.delay_ticks - 18]


@every_kind
def test_it_approaches_at_its_speed_within_sight(kind):
    game = scene(enemies=[enemy(kind.name, dx=kind.range + 139)])
    assert game.wait(seconds=0.5).info["enemies_in_combat"] == 1
    assert (first(game)["x"], first(game)["y"]) == pytest.approx(
        (640 + kind.range + 139 - kind.speed / 2, 360)
    )


@every_kind
def test_it_does_not_notice_a_player_beyond_sight(kind):
    game = scene(enemies=[enemy(kind.name, dx=kind.range + 141)])
    assert game.wait(ticks=1).info["enemies_in_combat"] == 0


@every_kind
@pytest.mark.parametrize(("beyond", "ticks_left"), [(0, 59), (1, 60)])
def test_its_timer_runs_only_within_range(kind, beyond, ticks_left):
    game = scene(enemies=[enemy(kind.name, dx=kind.range + beyond, fire_in=1)])
    game.wait(ticks=1)
    assert first(game)["fire_in"] == ticks_left / 60


@every_kind
@pytest.mark.parametrize(("offset", "backs_away"), [(-1, True), (1, False)])
def test_it_backs_away_inside_45_percent_of_its_range(kind, offset, backs_away):
    dx = 0.45 * kind.range + offset
    game = scene(enemies=[enemy(kind.name, dx=dx)])
    game.wait(ticks=1)
    assert first(game)["x"] == pytest.approx(640 + dx + (kind.speed / 60 if backs_away else 0))


def test_it_stops_once_in_range():
    game = scene(player=SAFE, enemies=[enemy(dx=400)])
    game.wait(seconds=3)
    assert first(game)["x"] == pytest.approx(940)


def test_it_cannot_back_out_of_the_arena():
    game = scene(player={"x": 1200, **SAFE}, enemies=[{"x": 1240, "y": 360}])
    game.wait(seconds=1)
    assert first(game)["x"] == 1266


def test_it_wanders_and_holds_fire_while_the_player_is_far():
    game = scene(player={"x": 12, "y": 12}, enemies=[{"x": 1000, "y": 500}])
    result = game.wait(seconds=1)
    assert (result.events, result.info["enemies_in_combat"]) == ([], 0)
    assert math.dist((first(game)["x"], first(game)["y"]), (1000, 500)) == pytest.approx(60)


def test_a_wind_up_once_begun_finishes_out_of_range():
    game = scene(config={"enemies.grunt.speed": 0}, enemies=[enemy(dx=300, fire_in=19 / 60)])
    assert ticks_of("windup", game.wait(ticks=1)) == [1]
    assert ticks_of("shot", game.act(move=(-1, 0), seconds=3)) == [19]


def test_shots_aim_at_where_the_player_is_without_leading():
    game = scene(enemies=[enemy(dx=173, fire_in=0.5)], player={"y": 360 - 130})
    game.act(move=(0, 1), ticks=30)  # 130 pixels, to level with the grunt
    [shot] = game.describe()["projectiles"]
    assert (shot["vx"], shot["vy"]) == pytest.approx((-300, 0), abs=1e-6)


def test_it_calms_down_after_three_seconds_out_of_sight_and_the_bonus_goes():
    far = enemy(dx=600, alerted=True)
    game = scene(config={"enemies.grunt.speed": 0}, player={"bonus": 9}, enemies=[far])
    info = game.wait(ticks=179).info
    assert (info["enemies_in_combat"], info["bonus"]) == (1, 9)
    info = game.wait(ticks=1).info
    assert (info["enemies_in_combat"], info["bonus"]) == (0, 0)


def test_being_hit_alerts_it():
    blind = {"enemies.grunt": {"range": 0, "speed": 0}, "behaviour.sight_beyond_range": 0}
    game = scene(config=blind, enemies=[enemy(dx=50)])
    assert game.wait(ticks=1).info["enemies_in_combat"] == 0
    assert game.act(attack=True).info["enemies_in_combat"] == 1
    assert game.wait(ticks=179).info["enemies_in_combat"] == 1
    assert game.wait(ticks=1).info["enemies_in_combat"] == 0


@pytest.mark.parametrize(
    ("delay", "dmg"),
    [(0.8, 1), (0.93, 1), (0.95, 2), (1.23, 2), (1.25, 3), (1.55, 4), (1.83, 4), (1.85, 5), (2, 5)],
)
def test_boss_dmg_follows_the_delay_rounded_half_up(delay, dmg):
    game = scene(enemies=[enemy("boss", dx=300, fire_delay=delay)])
    shot = game.wait(seconds=delay).of_kind("shot")[0]
    assert (shot.tick, shot.amount) == (round(delay * 60), dmg)


@pytest.mark.slow
def test_boss_draws_each_delay_uniformly_and_the_shot_that_ends_it_has_its_dmg():
    game = scene(player=SAFE, enemies=[enemy("boss", dx=300)], time_left=400)
    shots = game.wait(seconds=400).of_kind("shot")
    delays = [after.tick - before.tick for before, after in pairwise(shots)]
    assert [shot.amount for shot in shots[1:]] == [1 + (delay - 48 + 9) // 18 for delay in delays]
    assert 48 <= min(delays) <= 50
    assert 118 <= max(delays) <= 120
    assert sum(delays) / len(delays) == pytest.approx(84, abs=4)  # three standard errors


def test_any_kind_with_two_ranges_charges_like_the_boss():
    config = {"enemies.grunt": {"dmg": [2, 4], "fire_delay": [1, 3]}}
    game = scene(config=config, enemies=[enemy(dx=200, fire_delay=1.5)])
    assert game.wait(seconds=1.5).of_kind("shot")[0].amount == 3  # 2.5, rounded up


def test_the_player_can_catch_the_boss():
    game = scene(player={"x": 100, **SAFE}, enemies=[{"kind": "boss", "x": 300, "y": 360}])
    strike = game.act(move=(1, 0), attack=True, seconds=3).of_kind("strike")[0]
    assert strike.x < 1250  # in the open, before the wall stops it
