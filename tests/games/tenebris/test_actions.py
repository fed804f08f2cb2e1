"""The three action types."""

import math

import pytest
from games.tenebris.staging import make
from rehearsing import hero

ARMED = {"carry": {"weapons": {"explosion": 1, "ray": 1}}}


def after(action_type, *actions):
    env = make(action_type=action_type, frame_skip=10)
    env.reset(seed=0, options=ARMED)
    for action in actions:
        env.step(action)
    return env.describe()


@pytest.mark.parametrize(
    ("multi_discrete", "discrete", "continuous", "expected"),
    [
        ([0, 0, 0, 0], 0, [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], (15.5, 8.5, "simple", 0)),
        ([1, 0, 0, 2], 22, [1, 0, 0, 0, 0, 0, 1, 0, 0, 0], (16.5, 8.5, "explosion", 0)),
        ([5, 0, 0, 3], 103, [-1, 0, 0, 0, 0, 0, 0, 1, 0, 0], (14.5, 8.5, "ray", 0)),
        ([7, 4, 1, 0], 148, [0, -1, 0, 1, 1, 0, 0, 0, 0, 0], (15.5, 7.5, "simple", 1)),
    ],
)
def test_all_three_ask_for_the_same(multi_discrete, discrete, continuous, expected):
    world = after("multi_discrete", multi_discrete)
    assert world == after("discrete", discrete) == after("continuous", continuous)
    x, y, weapon = (world["hero"][key] for key in ("x", "y", "weapon"))
    assert (round(x, 9), round(y, 9), weapon, len(world["shots"])) == expected


def test_sixteen_aims_go_clockwise_from_east():
    env = make()
    env.reset(seed=0)
    for aim in range(16):
        env.step([0, aim, 0, 0])
        degrees = math.degrees(math.atan2(hero(env)["aim_y"], hero(env)["aim_x"])) % 360
        assert degrees == pytest.approx(22.5 * aim, abs=0.03)


def test_a_discrete_action_that_does_not_fire_keeps_the_aim():
    assert after("discrete", 4 + 8, 0)["hero"]["aim_x"] == -1


def test_half_a_stick_is_half_speed():
    assert after("continuous", [0.5] + [0] * 9)["hero"]["x"] == pytest.approx(16)
