"""The human limits, seen through Suave's player."""

import math
import statistics
from itertools import pairwise

import gymnasium as gym
import pytest

from suave_env.testing import scene

FLAWLESS = {"delay": 0, "lost": 0, "aim_error": 0}


def limited(seed=0, **limits):
    return scene(skill=0, seed=seed, config={"skill.worst": FLAWLESS | limits})


def named(env, observation):
    pairs = zip(env.unwrapped.observation_names, observation.tolist(), strict=True)
    return {name.removeprefix("limits."): v for name, v in pairs if name.startswith("limits.")}


def aim_degrees(game):
    player = game.describe()["player"]
    return math.degrees(math.atan2(player["aim_y"], player["aim_x"]))


@pytest.mark.parametrize(
    ("skill", "delay_ticks", "lost", "aim_error"),
    [
        (None, 0, 0, 0),
        ("none", 0, 0, 0),
        (0, 36, 0.7, 45),
        ("novice", 36, 0.7, 45),
        ("Casual", 27, 0.455, 30.3),
        ("skilled", 17, 0.21, 15.6),
        ("expert", 9, 0, 3),
        (1, 9, 0, 3),
    ],
)
def test_the_dial_sets_the_limits_and_the_observation_shows_them(
    skill, delay_ticks, lost, aim_error
):
    env = gym.make("Suave-v0", skill=skill)
    seen = named(env, env.reset(seed=0)[0])
    assert (seen["delay"] * 60, seen["lost"], seen["aim_error"] * 90) == pytest.approx(
        (delay_ticks, lost, aim_error), abs=1e-5
    )


@pytest.mark.parametrize(("delay", "tick"), [(0, 1), (0.15, 10), (0.6, 37), (1, 61)])
def test_a_command_takes_effect_after_the_delay(delay, tick):
    game = limited(delay=delay)
    events = game.act(attack=True).events + game.wait(seconds=2).events
    assert [(event.kind, event.tick) for event in events] == [("swing", tick)]


def test_commands_on_their_way_do_not_outlive_the_episode():
    game = limited(delay=0.5)
    game.act(move=(1, 0), attack=True, seconds=1)
    game.env.reset(seed=0)
    assert game.wait(seconds=1).of_kind("swing") == []
    assert game.describe()["player"]["x"] == 640


@pytest.mark.slow
@pytest.mark.parametrize("lost", [0, 0.3, 0.7])
def test_a_lost_command_leaves_the_last_one_in_force(lost):
    game, aims = limited(lost=lost), [0]
    wanted = [1 + draw % 170 for draw in range(1000)]
    for degrees in wanted:
        game.act(aim=(math.cos(math.radians(degrees)), math.sin(math.radians(degrees))), ticks=4)
        aims.append(round(aim_degrees(game)))
    repeats = [before == after for before, after in pairwise(aims)]
    assert all(r or aim == meant for r, aim, meant in zip(repeats, aims[1:], wanted, strict=True))
    assert statistics.mean(repeats) == pytest.approx(lost, abs=0.05)


def test_a_lost_stop_keeps_the_player_walking():
    distances = set()
    for seed in range(30):
        game = limited(seed, lost=0.5)
        game.act(move=(1, 0), ticks=4)
        game.wait(ticks=4)
        distances.add(round((game.describe()["player"]["x"] - 640) / (260 / 60)))
    assert distances == {0, 4, 8}


@pytest.mark.slow
@pytest.mark.parametrize("error", [3, 45])
def test_aim_error_has_its_deviation_and_is_drawn_every_four_ticks(error):
    game, aims = limited(aim_error=error), []
    for _ in range(4000):
        game.act(aim=(1, 0))
        aims.append(aim_degrees(game))
    assert aims[0::4] == aims[1::4] == aims[2::4] == aims[3::4]
    assert statistics.stdev(aims[::4]) == pytest.approx(error, rel=0.08)
    assert statistics.mean(aims[::4]) == pytest.approx(0, abs=0.1 * error)


def test_aim_error_leaves_the_move_alone():
    game = limited(aim_error=45)
    game.act(move=(1, 0), aim=(1, 0), seconds=1)
    assert (game.describe()["player"]["x"], game.describe()["player"]["y"]) == pytest.approx(
        (900, 360)
    )


@pytest.mark.parametrize("seed", [0, 1])
def test_the_observation_shows_commands_as_they_were_pressed(seed):
    env = limited(seed, delay=0.5, lost=0.9, aim_error=45).env
    env.step([1, 0, 0, 1, 1, 0])
    for _ in range(14):
        observation, *_ = env.step([1, 0, 0, -1, 0, 0])
    assert named(env, observation) == pytest.approx(
        {
            "delay": 0.5,
            "lost": 0.9,
            "aim_error": 0.5,
            "travel_x": 0.5,  # 15 of the 30 ticks that read as 1
            "travel_y": 0,
            "move_x": 1,
            "move_y": 0,
            "aim_x": 0,
            "aim_y": -1,
            "press.attack": 0.75,  # due in a quarter of a second
            "press.dash": 0,
        }
    )


def test_without_limits_nothing_is_on_its_way():
    env = scene().env
    assert set(named(env, env.step([1, 1, 1, 1, 1, 1])[0]).values()) == {0}
