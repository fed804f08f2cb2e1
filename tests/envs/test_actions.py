"""Actions as people pass them, and bad ones."""

import numpy as np
import pytest
from playing import exactly, play, some_actions

single_and_batch = pytest.mark.parametrize("batch", [{}, {"num_envs": 3}], ids=["single", "batch"])


def started(make, **kwargs):
    env = make(**kwargs)
    env.reset(seed=0)
    return env


def with_last(action, value):
    changed = np.array(action, np.result_type(action, np.asarray(value)))
    changed.flat[-1] = value
    return changed


def read_only(action):
    action = np.array(action)
    action.flags.writeable = False
    return action


FORMS = {
    "array": np.array,
    "plain Python": lambda action: np.asarray(action).tolist(),
    "tuple or scalar": lambda action: tuple(action) if np.ndim(action) else np.int32(action),
    "float64": lambda action: np.asarray(action, np.float64),
    "column-major": lambda action: np.array(action, order="F"),
    "read-only": read_only,
}


@single_and_batch
@pytest.mark.parametrize("form", FORMS)
def test_any_form_is_as_good_as_an_array(make, action_type, batch, form):
    env, twin = (started(make, action_type=action_type, **batch) for _ in range(2))
    for action in some_actions(env.action_space, 8):
        assert exactly(env.step(FORMS[form](action))) == exactly(twin.step(action))


@single_and_batch
@pytest.mark.parametrize("scale", [3.0, np.inf])
def test_continuous_values_are_clipped_in_a_copy(make, batch, scale):
    env, twin = (started(make, action_type="continuous", **batch) for _ in range(2))
    for action in some_actions(env.action_space, 8):
        wild = action.astype(np.float64) * scale
        assert exactly(env.step(wild)) == exactly(twin.step(wild.clip(-1, 1)))
        assert np.array_equal(wild, action.astype(np.float64) * scale)


@single_and_batch
def test_a_bad_action_names_its_fault_and_leaves_every_world_untouched(make, action_type, batch):
    env, twin = (started(make, action_type=action_type, **batch) for _ in range(2))
    good = np.asarray(some_actions(env.action_space, 1)[0])
    errors = [
        (with_last(good, np.nan), "(?i)nan"),
        (good[np.newaxis], "shape"),
        (np.append(good, 0), "shape"),
        ([], "shape"),
        (None, "must be numbers"),
        ("left", "must be numbers"),
        ([[0], [0, 0]], "must be numbers"),
    ]
    if action_type != "continuous":
        for value in (-1, 10**6, 0.5, np.inf, -np.inf, 1e30):
            errors.append((with_last(good, value), "must be a whole number from 0 to"))
    for action, message in errors:
        with pytest.raises(ValueError, match=message):
            env.step(action)
    assert exactly(play(env)) == exactly(play(twin))


def test_the_first_index_past_the_end_is_refused(make):
    env = started(make, action_type="discrete")
    with pytest.raises(ValueError, match=f"from 0 to {env.action_space.n - 1}"):
        env.step(env.action_space.n)


def test_a_bad_action_names_its_world(make, action_type):
    envs = started(make, action_type=action_type, num_envs=3)
    with pytest.raises(ValueError, match="of world 2"):
        envs.step(with_last(envs.action_space.sample(), np.nan))
