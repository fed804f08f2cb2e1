"""Firing patterns. The shooter stands 300 px west of the player, so that east is at them."""

import math

import pytest

from suave_env import ConfigError, load_config
from suave_env.testing import enemy, scene

SPEED = 300  # a grunt's shots


def shooting(pattern, **keys):
    config = {"enemies.grunt": {"pattern": pattern, "speed": 0, "range": 500}}
    return scene(config=config, enemies=[enemy(dx=-300, fire_in=1 / 60)], **keys)


def courses(game):
    shots = game.describe()["projectiles"]
    return [math.degrees(math.atan2(shot["vy"], shot["vx"])) for shot in shots]


def about(values):
    return pytest.approx(values, abs=1e-6)


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ({"shots": 5, "spread": 60}, [-30, -15, 0, 15, 30]),
        ({"arms": 5}, [0, 72, 144, -144, -72]),
        ({"arms": 3, "shots": 2, "spread": 10}, [-5, 5, 115, 125, -125, -115]),
    ],
    ids=["fan", "ring", "ring of fans"],
)
def test_a_volley_leaves_at_once_and_is_one_event(pattern, expected):
    game = shooting(pattern)
    assert len(game.wait().of_kind("shot")) == 1
    assert courses(game) == about(expected)
    for shot in game.describe()["projectiles"]:
        assert math.hypot(shot["vx"], shot["vy"]) == about(SPEED)


def test_a_wall_flies_side_by_side_and_stays_inside_the_arena():
    game = shooting({"shots": 5, "width": 1000})
    game.wait()
    assert [shot["y"] for shot in game.describe()["projectiles"]] == about([0, 110, 360, 610, 720])
    assert courses(game) == about([0] * 5)


def test_a_burst_has_one_warning_and_then_waits_its_delay():
    result = shooting({"volleys": 3, "pause": 0.1}).wait(ticks=80)
    assert [shot.tick for shot in result.of_kind("shot")] == [1, 7, 13, 73, 79]
    assert [warning.tick for warning in result.of_kind("windup")] == [73 - 18]


def test_each_volley_of_a_burst_is_aimed_anew():
    game = shooting({"volleys": 2, "pause": 0.5})
    game.wait()
    game.act(move=(0, 1), ticks=30)
    assert courses(game) == about([0, math.degrees(math.atan2(130, 300))])


def test_a_burst_finishes_though_the_player_leaves_its_range():
    game = shooting({"volleys": 3, "pause": 0.5}, player={"x": 835})
    assert len(game.act(move=(1, 0), seconds=1.2).of_kind("shot")) == 3


def test_a_spiral_turns_through_the_player_and_back_in_the_next_attack():
    game = shooting({"volleys": 3, "pause": 0.05, "turn": 20}, player={"invincible": 9})
    game.wait(ticks=7)
    assert courses(game) == about([-20, 0, 20])
    game.wait(ticks=66)
    assert courses(game)[3:] == about([20, 0, -20])


@pytest.mark.parametrize(
    ("lead", "move", "hits"), [(0, (0, 0.5), 0), (1, (0, 0.5), 1), (1, (0, 0), 0)]
)
def test_a_leading_shot_hits_one_who_walks_on_and_misses_one_who_stops(lead, move, hits):
    game = shooting({"lead": lead})
    game.act(move=(0, 0.5))
    assert len(game.act(move=move, seconds=1.3).of_kind("hit")) == hits


def test_a_shot_curves_for_its_steer_time_and_then_flies_straight():
    game = shooting({"curve": 60, "steer_time": 0.5})
    game.wait(seconds=0.25)
    assert courses(game) == about([15])
    game.wait(seconds=0.5)
    assert courses(game) == about([30])


def test_the_shots_of_a_fan_curve_toward_its_middle():
    game = shooting({"shots": 3, "spread": 80, "curve": 60})
    game.wait(seconds=0.5)
    assert courses(game) == about([-10, 0, 10])


@pytest.mark.parametrize("side", [1, -1])
def test_a_homing_shot_follows_a_sidestep(side):
    game = shooting({"curve": 90, "homing": True})
    game.wait()
    game.act(move=(0, side), seconds=0.3)
    assert len(game.wait(seconds=0.9).of_kind("hit")) == 1


def test_a_scene_goes_on_in_the_middle_of_an_attack():
    pattern = {"arms": 2, "volleys": 9, "turn": 13, "curve": 40}
    game = shooting(pattern)
    game.wait(ticks=20)
    copy = scene(config={"enemies.grunt": {"pattern": pattern, "speed": 0}}, **game.describe())
    for each in (game, copy):
        each.wait(ticks=25)
    assert len(courses(game)) == 16
    assert courses(copy) == about(courses(game))


def test_a_circling_enemy_keeps_its_distance_and_one_that_takes_the_centre_stops_there():
    game = scene(config={"enemies.grunt.moves": "circle"}, enemies=[enemy(dx=-200)])
    game.wait(seconds=0.5)
    [grunt] = game.describe()["enemies"]
    assert math.dist((grunt["x"], grunt["y"]), (640, 360)) == pytest.approx(200, abs=0.5)
    assert abs(grunt["y"] - 360) == pytest.approx(200 * math.sin(60 / 200), abs=0.5)
    game = scene(
        config={"enemies.grunt.moves": "centre"}, enemies=[enemy(dx=-99)], player={"y": 99}
    )
    game.wait(seconds=1)
    [grunt] = game.describe()["enemies"]
    assert (grunt["x"], grunt["y"]) == about((640, 360))


# A shot takes 293.7 ticks across the arena, in which a grunt fires 5 times.
@pytest.mark.parametrize(
    ("pattern", "needed"),
    [
        ({"arms": 23, "shots": 3}, 3 * 5 * 69),
        ({"arms": 64, "shots": 4}, 5 * 256),  # which one alone has
        ({"arms": 30, "volleys": 3}, 3 * (4 * 3 + 1) * 30),
        ({"arms": 60, "curve": 10, "steer_time": 2}, 3 * 7 * 60),
    ],
)
def test_a_pattern_that_could_overflow_the_pool_is_refused(pattern, needed):
    with pytest.raises(ConfigError, match=f"could have {needed} projectiles .* limit is 1024"):
        load_config("suave", {"enemies.grunt.pattern": pattern})


def test_the_lab_is_offered_only_the_keys_of_a_pattern_that_are_in_use():
    kinds = load_config("suave", {"enemies.grunt.pattern.arms": 4}).in_play(2)["enemies"]
    assert kinds["grunt"]["pattern"] == {"arms": 4}
    assert "pattern" not in kinds["better_grunt"]
