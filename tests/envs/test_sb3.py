"""The SB3 adapter, against SB3's own `DummyVecEnv` of `Monitor`s."""

import numpy as np
import pytest
from playing import brief, exactly, some_actions
from stable_baselines3 import DQN, PPO, SAC
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

import suave_env

COUNT = 4
TASK = {"level": "all", "skill": (0, 1)}


@pytest.fixture
def adapter(env_id):
    def adapter(**kwargs):
        return suave_env.make_sb3_vec(env_id, COUNT, config=brief(env_id), **kwargs)

    return adapter


def reference(make, seed, **kwargs):
    venv = DummyVecEnv([lambda: Monitor(make(**kwargs))] * COUNT)
    venv.seed(seed)
    return venv


def steps(venv, count=70):
    for row in np.split(np.array(some_actions(venv.action_space, count * COUNT)), count):
        yield venv.step(row)


def assert_same_info(ours, theirs):
    """`Monitor` rounds the return, and no two clocks agree."""
    assert ours.keys() == theirs.keys()
    assert exactly(ours | {"episode": None}) == exactly(theirs | {"episode": None})
    if "episode" in theirs:
        assert ours["episode"]["t"] >= 0
        assert ours["episode"] | {"t": 0} == pytest.approx(theirs["episode"] | {"t": 0}, abs=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("full_info", [False, True])
def test_it_matches_dummy_vec_env(adapter, make, action_type, full_info):
    ours = adapter(seed=5, full_info=full_info, action_type=action_type, **TASK)
    theirs = reference(make, 5, action_type=action_type, **TASK)
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    assert exactly(ours.reset()) == exactly(theirs.reset())
    endings = 0
    for got, expected in zip(steps(ours), steps(theirs), strict=True):
        assert exactly(got[:3]) == exactly(expected[:3])
        assert exactly(ours.reset_infos) == exactly(theirs.reset_infos)
        for done, info, their_info in zip(got[2], got[3], expected[3], strict=True):
            assert_same_info(info, their_info if done or full_info else {})
            endings += done
    assert endings >= 2 * COUNT


def test_a_step_limit_is_marked_as_a_truncation(adapter, make):
    ours, theirs = adapter(seed=0, max_episode_steps=3), reference(make, 0, max_episode_steps=3)
    ours.reset()
    theirs.reset()
    (*got, infos), (*expected, their_infos) = (list(steps(venv, 3))[-1] for venv in (ours, theirs))
    assert exactly(got) == exactly(expected)
    for info, their_info in zip(infos, their_infos, strict=True):
        assert (info["TimeLimit.truncated"], info.pop("is_success")) == (True, False)
        assert info.pop("stats")
        assert_same_info(info, their_info)


@pytest.mark.parametrize("options", [{"level": 2}, [{"level": 2}, {}, {"level": 1}, {}]])
def test_seed_and_set_options_hold_for_one_reset(adapter, make, options):
    ours, theirs = adapter(**TASK), reference(make, 11, **TASK)
    assert ours.seed(11) == [11, 12, 13, 14]
    ours.set_options(options)
    theirs.set_options(options)
    for _ in range(3):
        assert exactly([ours.reset(), ours.reset_infos]) == exactly(
            [theirs.reset(), theirs.reset_infos]
        )


def test_env_method_reaches_set_task(adapter):
    venv = adapter(seed=0, full_info=True)
    venv.reset()
    assert venv.env_method("set_task", level=2, indices=[1, 3]) == [None, None]
    levels = [[info["level"] for info in infos] for *_, infos in steps(venv, 30)]
    assert (levels[0], levels[-1]) == ([1, 1, 1, 1], [1, 2, 1, 2])


def test_env_method_reaches_the_state(adapter):
    venv = adapter(seed=0)
    venv.reset()
    [state], [described] = (
        venv.env_method(name, indices=2) for name in ("clone_state", "describe")
    )
    list(steps(venv, 5))
    venv.env_method("restore_state", state, indices=0)
    assert venv.env_method("describe", indices=0) == [described]
    with pytest.raises(AttributeError, match="did you mean 'set_task'"):
        venv.env_method("settask")


def test_a_bad_argument_is_named(adapter):
    with pytest.raises(TypeError, match="did you mean 'level'"):
        adapter(levle=2)
    with pytest.raises(TypeError, match="same step"):
        adapter(autoreset_mode="NextStep")


@pytest.mark.parametrize(
    ("algorithm", "kind", "settings"),
    [
        (PPO, "multi_discrete", {"n_steps": 32, "batch_size": 128, "n_epochs": 1}),
        (DQN, "discrete", {"buffer_size": 256, "learning_starts": 100}),
        (SAC, "continuous", {"buffer_size": 256, "learning_starts": 120, "batch_size": 8}),
    ],
)
def test_algorithms_learn_unwrapped_and_log_their_episodes(adapter, algorithm, kind, settings):
    model = algorithm("MlpPolicy", adapter(action_type=kind), seed=0, device="cpu", **settings)
    model.learn(128)
    assert len(model.ep_info_buffer) == len(model.ep_success_buffer) >= COUNT


def test_evaluation_and_normalisation_work(adapter):
    venv = VecNormalize(adapter(seed=0))
    returns, lengths = evaluate_policy(
        PPO("MlpPolicy", venv, device="cpu"), venv, COUNT, return_episode_rewards=True
    )
    assert len(returns) == COUNT
    assert min(lengths) > 0
