"""What a level starts with, and how it ends."""

import math
from collections import Counter
from itertools import combinations

import gymnasium as gym
import pytest

import suave_env
from suave_env import Outcome
from suave_env.testing import enemy, incoming, scene

RANGES = {"grunt": 300, "better_grunt": 460, "berserker": 190, "sniper": 460, "boss": 460}


def starts(count=40, **kwargs):
    envs = gym.make_vec("Suave-v0", num_envs=count, **kwargs)
    envs.reset(seed=0)
    return envs.describe()


def kinds(start):
    return [each["kind"] for each in start["enemies"]]


def place(body):
    return body["x"], body["y"]


def closest_gap(start):
    bodies = [(place(each), 30 if each["kind"] == "boss" else 14) for each in start["enemies"]]
    bodies.append((place(start["player"]), 12))
    return min(math.dist(a, b) - r - s for (a, r), (b, s) in combinations(bodies, 2))


@pytest.mark.parametrize(
    ("level", "count", "listed"),
    [
        (1, 3, {"grunt"}),
        (2, 6, {"grunt", "better_grunt"}),
        (3, 4, {"berserker", "sniper"}),
        (4, 8, {"grunt", "better_grunt", "berserker", "sniper"}),
        (5, 2, {"boss"}),
    ],
)
def test_shipped_level(level, count, listed):
    for start in starts(level=level):
        player = start["player"]
        assert (place(player), player["hp"], player["bonus"]) == ((640, 360), 15, 0)
        assert (start["time_left"], start["projectiles"]) == (120, [])
        assert (len(kinds(start)), set(kinds(start))) == (count, listed)
        assert closest_gap(start) >= 0
        for each in start["enemies"]:
            assert math.dist(place(each), (640, 360)) > RANGES[each["kind"]]


def test_there_are_five_levels_with_the_stated_targets():
    levels = suave_env.load_config("suave").levels
    everywhere = {"expert": (0.9, 1), "random": (0, 0.2)}
    cheap = {"masher": (0, 0.2), "camper": (0, 0.2)}
    middle = everywhere | cheap | {"casual": (0.6, 1)}
    hard = everywhere | cheap | {"casual": (0.3, 0.75)}
    targets = {number: dict(level.target) for number, level in levels.items()}
    assert targets == {1: everywhere | {"casual": (0.9, 1)}, 2: middle, 3: middle, 4: hard, 5: hard}


def test_the_number_is_drawn_from_the_range():
    counts = Counter(len(kinds(start)) for start in starts(300, config={"levels.1.count": [2, 4]}))
    assert set(counts) == {2, 3, 4}
    assert min(counts.values()) > 70


def test_with_fewer_enemies_than_kinds_any_may_appear_but_none_twice():
    drawn = [kinds(start) for start in starts(level=4, config={"levels.4.count": 2})]
    assert all(len(set(pair)) == 2 for pair in drawn)
    assert len({kind for pair in drawn for kind in pair}) == 4


def test_64_berserkers_fit():
    for start in starts(5, config={"levels.1": {"enemies": ["berserker"], "count": 64}}):
        assert len(start["enemies"]) == 64
        assert closest_gap(start) >= 0


def test_enemies_find_the_last_room_out_of_range():
    for start in starts(5, config={"enemies.grunt.range": 700}):  # only the corners are farther
        assert all(math.dist(place(each), (640, 360)) > 700 for each in start["enemies"])


def test_enemies_still_spawn_apart_when_nowhere_is_out_of_range():
    [start] = starts(1, config={"enemies.grunt.range": 5000, "levels.1.count": 10})
    assert len(start["enemies"]) == 10
    assert closest_gap(start) >= 0


def test_first_shots_are_staggered_and_each_has_its_warning():
    for start in starts():
        timers = [each["fire_in"] for each in start["enemies"]]
        assert len(set(timers)) == 3
        assert min(timers) > 0.3


def test_each_level_starts_afresh():
    game = scene(player={"hp": 3, "bonus": 20, "invincible": 5}, projectiles=[incoming()])
    game.act(move=(1, 1), aim=(0, 1), attack=True, dash=True, ticks=3)
    fresh = gym.make("Suave-v0", level=2).unwrapped
    assert (game.env.reset(seed=1, options={"level": 2})[0] == fresh.reset(seed=1)[0]).all()
    assert game.describe() == fresh.describe()


def test_won_when_every_enemy_is_dead():
    game = scene(enemies=[enemy(dx=dx, hp=1, frozen=True) for dx in (50, -50)])
    assert game.act(attack=True).info["outcome"] == Outcome.RUNNING
    result = game.act(aim=(-1, 0), attack=True, seconds=1)
    assert (result.terminated, result.info["outcome"]) == (True, Outcome.WON)


def test_lost_at_zero_hp():
    result = scene(player={"hp": 1}, projectiles=[incoming()]).wait(seconds=1)
    assert (result.terminated, result.info["outcome"]) == (True, Outcome.DIED)
    assert result.info["is_success"] is False


def test_lost_when_the_120_seconds_are_up():
    game = scene()
    assert not game.wait(ticks=7199).terminated
    result = game.wait(ticks=1)
    assert result.terminated
    assert (result.info["outcome"], result.info["time_left"]) == (Outcome.TIMEOUT, 0)


@pytest.mark.parametrize(
    ("tie", "reward"),
    [
        ({"time_left": 1 / 60}, 4 + 2),
        ({"player": {"hp": 1}, "projectiles": [{"x": 625, "y": 360}]}, 4 + 2 - 0.1),
    ],
    ids=["end of time", "fatal hit"],
)
def test_a_last_kill_wins_a_tie_and_pays_as_a_win(tie, reward):
    result = scene(enemies=[enemy(dx=50, hp=1, frozen=True)], **tie).act(attack=True)
    assert (result.info["outcome"], result.reward) == (Outcome.WON, pytest.approx(reward))


@pytest.mark.parametrize(("seconds", "ticks"), [(0.107, 6), (0.11, 7), (0.125, 8), (1, 60)])
def test_durations_round_to_the_nearest_tick(seconds, ticks):
    [start] = starts(1, config={"levels.1.time_limit": seconds})
    assert start["time_left"] == ticks / 60


def test_a_change_to_the_count_does_not_reshuffle_the_other_enemies():
    def paths(count):
        wanderers = [{"x": 700 + 200 * i, "y": 500} for i in range(count)]
        game = scene(player={"x": 12, "y": 12}, enemies=wanderers)
        game.wait(seconds=1)
        return game.describe()["enemies"]

    assert paths(3)[:2] == paths(2)
