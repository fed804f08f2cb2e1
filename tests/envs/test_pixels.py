"""Pixel observations, in every game."""

import pickle

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from playing import brief, exactly, play, run_python
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env as check_sb3_env

import suave_env
from suave_env.cli.main import main

FRAMES = """
import hashlib, sys
import gymnasium as gym
import suave_env

env = gym.make(sys.argv[1], obs_type="pixels", level="all", skill=(0, 1))
env.reset(seed=3)
env.action_space.seed(0)
frames = [env.step(env.action_space.sample())[0].tobytes() for _ in range(30)]
print(hashlib.sha256(b"".join(frames)).hexdigest())
"""


def test_both_checkers_pass(env_id):
    env = gym.make(env_id, obs_type="pixels")
    assert env.observation_space == gym.spaces.Box(0, 255, (84, 84, 3), np.uint8)
    check_env(env.unwrapped, skip_render_check=True)
    check_sb3_env(env, warn=True)


def test_the_episode_is_the_one_that_state_observations_give(make):
    state, pixels = make(), make(obs_type="pixels")
    state.reset(seed=1)
    pixels.reset(seed=1)
    assert exactly([each[1:] for each in play(state)]) == exactly(
        [each[1:] for each in play(pixels)]
    )


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_batch_matches_single_environments(env_id, mode):
    arguments = {"obs_type": "pixels", "config": brief(env_id), "level": "all", "skill": (0, 1)}
    native = gym.make_vec(env_id, 2, autoreset_mode=mode, **arguments)
    synced = gym.make_vec(env_id, 2, "sync", {"autoreset_mode": mode}, **arguments)
    results = [[envs.reset(seed=0), play(envs, 35)] for envs in (native, synced)]
    assert exactly(results[0]) == exactly(results[1])


@pytest.mark.slow
def test_threads_never_change_a_frame(make):
    one, two = (make(num_envs=800, num_threads=threads, obs_type="pixels") for threads in (1, 2))
    assert np.array_equal(one.reset(seed=0)[0], two.reset(seed=0)[0])
    actions = one.action_space.sample()
    assert np.array_equal(one.step(actions)[0], two.step(actions)[0])


@pytest.mark.slow
def test_frames_are_not_overwritten_and_a_copy_goes_on(make):
    env = make(obs_type="pixels")
    first, _ = env.reset(seed=0)
    kept, copy = first.copy(), pickle.loads(pickle.dumps(env))
    assert exactly(play(env, 5)) == exactly(play(copy, 5))
    assert (first == kept).all()


@pytest.mark.slow
def test_uncompiled_frames_are_the_same(env_id):
    assert run_python(FRAMES, env_id) == run_python(FRAMES, env_id, NUMBA_DISABLE_JIT=1)


@pytest.mark.slow
def test_a_cnn_policy_trains_without_wrappers_and_can_be_watched(env_id, tmp_path):
    venv = suave_env.make_sb3_vec(env_id, 4, obs_type="pixels", config=brief(env_id))
    model = PPO("CnnPolicy", venv, n_steps=32, n_epochs=1, seed=0, device="cpu")
    before = model.policy.parameters_to_vector()
    model.learn(128).save(tmp_path / "model.zip")
    assert (model.policy.parameters_to_vector() != before).any()
    watch = [
        "watch",
        f"--agent={tmp_path}/model.zip",
        f"--game={env_id}",
        "--set=levels.1.time_limit=1",
    ]
    with pytest.raises(SystemExit, match="0"):
        main([*watch, f"--save={tmp_path}/run.replay"])
    assert suave_env.load_replay(tmp_path / "run.replay").parts_at() is None


def test_only_agents_that_can_play_from_pixels_load(make):
    env = make(obs_type="pixels")
    frame, _ = env.reset(seed=0)
    for name in ("random", "idle"):
        assert (
            suave_env.load_agent(name, env).predict(frame, deterministic=True)[0]
            in env.action_space
        )
    for name in ("learned", "scripted"):
        with pytest.raises(ValueError, match="obs_type='state'"):
            suave_env.load_agent(name, env)
