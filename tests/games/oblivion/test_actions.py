"""The three action types."""

import math

import pytest
from games.oblivion.sparring import make, offset
from rehearsing import hero

HURT = {"scene": {"obstacles": [], "hero": {"hp": 1}}}


def after(action_type, *actions):
    env = make(action_type=action_type, frame_skip=12)
    env.reset(seed=0, options=HURT)
    for action in actions:
        env.step(action)
    return env


def test_the_spaces():
    assert make().action_space.nvec.tolist() == [9, 16, 2, 3]
    assert make(action_type="discrete").action_space.n == 9 * 19
    assert make(action_type="continuous").action_space.shape == (7,)


@pytest.mark.parametrize(
    ("multi_discrete", "discrete", "continuous", "place", "events"),
    [
        ([0, 0, 0, 0], 0, [0, 0, 0, 0, 0, 0, 0], (0, 0), []),
        ([1, 0, 0, 1], 19 + 1, [1, 0, 0, 0, 0, 1, 0], (3, 0), ["blast"]),
        ([5, 0, 0, 2], 5 * 19 + 2, [-1, 0, 0, 0, 0, 0, 1], (-3, 0), ["heal"]),
        ([7, 4, 1, 0], 7 * 19 + 3 + 4, [0, -1, 0, 1, 1, 0, 0], (0, -3), ["shot"]),
    ],
)
def test_all_three_ask_for_the_same(multi_discrete, discrete, continuous, place, events):
    env = after("multi_discrete", multi_discrete)
    assert env.describe() == after("discrete", discrete).describe()
    assert env.describe() == after("continuous", continuous).describe()
    assert (offset(hero(env)), [event.kind for event in env.events]) == (place, events)


def test_sixteen_aims_go_clockwise_from_east():
    env = after("multi_discrete")
    for aim in range(16):
        env.step([0, aim, 0, 0])
        degrees = math.degrees(math.atan2(hero(env)["aim_y"], hero(env)["aim_x"])) % 360
        assert degrees == pytest.approx(22.5 * aim, abs=0.03)


def test_a_discrete_action_that_does_not_attack_keeps_the_aim():
    assert hero(after("discrete", 3 + 8, 0, 1))["aim_x"] == -1
