"""The three action types."""

import pytest
from games.alchemist.brewing import make, place


def after(action_type, *actions):
    env = make(action_type=action_type, frame_skip=10)
    env.reset(seed=0)
    for action in actions:
        env.step(action)
    return env


def test_the_spaces():
    assert make().action_space.nvec.tolist() == [9, 2, 6]
    assert make(action_type="discrete").action_space.n == 9 * 2 * 6
    assert make(action_type="continuous").action_space.shape == (10,)


@pytest.mark.parametrize(
    ("move", "jump", "act", "stick", "dx", "events"),
    [
        (0, 0, 0, (0, 0), 0, []),
        (1, 1, 0, (1, 0), 1, ["jump"]),
        (5, 1, 1, (-1, 0), -1, ["jump", "jab"]),
        (4, 0, 2, (-1, 1), -2, ["roll"]),
        (7, 0, 3, (0, -1), 0, ["aim"]),
        (0, 0, 4, (0, 0), 0, ["block"]),
        (8, 0, 5, (1, -1), 5, ["dash"]),
    ],
)
def test_all_three_ask_for_the_same(move, jump, act, stick, dx, events):
    env = after("multi_discrete", [move, jump, act])
    buttons = [jump, *(act == each for each in range(1, 6))]
    assert env.describe() == after("discrete", 12 * move + 6 * jump + act).describe()
    assert env.describe() == after("continuous", [*stick, 0, 0, *buttons]).describe()
    assert (place(env)[0], [event.kind for event in env.events]) == (dx, events)


def test_the_last_move_of_a_held_shot_is_its_aim():
    [shot] = after("multi_discrete", [1, 0, 3], [6, 0, 3], [0, 0, 3], [0, 0, 0]).describe()["shots"]
    assert (shot["vx"], shot["vy"]) == pytest.approx((-30 / 2**0.5, -30 / 2**0.5))
