"""What each action of each type means."""

import math

import gymnasium as gym
import numpy as np
import pytest
from gymnasium import spaces

import suave_env  # noqa: F401
from suave_env.testing import enemy, scene

STEP = 260 / 60
DASH = 16


def direction(d):
    return np.array([math.cos(d * math.pi / 4), math.sin(d * math.pi / 4)])


@pytest.fixture(scope="module")
def play():
    envs = {
        each: gym.make("Suave-v0", action_type=each, frame_skip=1).unwrapped
        for each in ("multi_discrete", "discrete", "continuous")
    }

    def one_tick(action_type, action):
        """The move, aim and event kinds of an action by a player who was aiming south."""
        env = envs[action_type]
        env.reset(seed=0, options={"scene": {"player": {"aim_y": 1}}})
        env.step(action)
        player = env.describe()["player"]
        moved = (player["x"] - 640, player["y"] - 360)
        return moved, (player["aim_x"], player["aim_y"]), {event.kind for event in env.events}

    return one_tick


def near(vector):
    return pytest.approx(tuple(vector), abs=1e-9)


@pytest.mark.parametrize(
    ("action_type", "space"),
    [
        ("multi_discrete", spaces.MultiDiscrete([9, 8, 2, 2])),
        ("discrete", spaces.Discrete(90)),
        ("continuous", spaces.Box(-1, 1, (6,))),
    ],
)
def test_spaces(action_type, space):
    assert gym.make("Suave-v0", action_type=action_type).action_space == space


@pytest.mark.parametrize("move", range(9))
def test_every_multi_discrete_action(play, move):
    for aim, attack, dash in np.ndindex(8, 2, 2):
        walked = STEP * direction(move - 1) if move else (0, 0)
        dashed = DASH * direction(move - 1 if move else aim)
        events = {kind for kind, on in (("swing", attack), ("dash", dash)) if on}
        expected = (near(dashed if dash else walked), near(direction(aim)), events)
        assert play("multi_discrete", [move, aim, attack, dash]) == expected


@pytest.mark.parametrize("move", range(9))
def test_every_discrete_action(play, move):
    walked = near(STEP * direction(move - 1) if move else (0, 0))
    dashed = near(DASH * direction(move - 1) if move else (0, DASH))
    assert play("discrete", 10 * move) == (walked, (0, 1), set())
    assert play("discrete", 10 * move + 1) == (dashed, (0, 1), {"dash"})
    for d in range(8):
        assert play("discrete", 10 * move + 2 + d) == (walked, near(direction(d)), {"swing"})


@pytest.mark.parametrize(
    ("buttons", "events"),
    [((0, 0), set()), ((-1, -1), set()), ((1e-6, 0), {"swing"}), ((0, 1e-6), {"dash"})],
)
def test_a_continuous_button_is_pressed_above_zero(play, buttons, events):
    assert play("continuous", [0, 0, 0, 0, *buttons])[2] == events


def test_a_zero_aim_keeps_the_last(play):
    assert play("continuous", [1, 0, 0, 0, 0, 0])[:2] == (near((STEP, 0)), (0, 1))


@pytest.mark.parametrize("scale", [1, 1e-6])
def test_only_the_direction_of_an_aim_counts(play, scale):
    assert play("continuous", [0, 0, -0.3 * scale, 0.4 * scale, 0, 0])[1] == near((-0.6, 0.8))


def test_there_is_no_auto_aim():
    result = scene(enemies=[enemy(dx=-40, frozen=True)]).act(attack=True, seconds=1)
    assert {event.kind for event in result.events} == {"swing"}
