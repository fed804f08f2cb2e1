"""Both render modes, with SDL's dummy screen."""

import copy
import pickle

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from playing import exactly, play, run_python
from stable_baselines3.common.env_checker import check_env as check_sb3_env

import suave_env


def started(make, **kwargs):
    env = make(**kwargs)
    env.reset(seed=0)
    return env


def test_both_checkers_with_rendering(make):
    assert check_env(make(render_mode="rgb_array").unwrapped) is None  # a warning is an error
    assert check_sb3_env(make(render_mode="rgb_array"), skip_render_check=False) is None


@pytest.mark.parametrize(("frame_skip", "fps"), [(1, 60), (4, 15), (8, 7.5)])
def test_metadata(make, frame_skip, fps):
    metadata = make(frame_skip=frame_skip).metadata
    assert (metadata["render_modes"], metadata["render_fps"]) == (["human", "rgb_array"], fps)


def test_a_frame_shows_the_game_and_is_never_changed_by_a_later_step(make):
    env = started(make, render_mode="rgb_array")
    frame = env.render()
    kept = frame.copy()
    assert (frame.dtype, frame.ndim, frame.shape[2]) == (np.uint8, 3, 3)
    assert np.array_equal(env.render(), kept)
    play(env, 5)
    assert not np.array_equal(env.render(), kept)
    assert np.array_equal(frame, kept)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["human", "rgb_array"])
def test_rendering_does_not_change_the_episode(make, mode):
    shown, plain = started(make, render_mode=mode, skill=0.8), started(make, skill=0.8)
    for seed in range(8):
        assert exactly(play(shown, 1, seed)) == exactly(play(plain, 1, seed))
        assert (shown.render() is None) == (mode == "human")


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["human", "rgb_array"])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_continues_after_rendering(make, mode, duplicate):
    env = started(make, render_mode=mode)
    play(env, 3)
    env.render()
    with duplicate(env) as twin:
        assert np.shape(twin.render()) == np.shape(env.render())
        assert exactly(play(twin, 3)) == exactly(play(env, 3))


def test_a_restored_state_is_what_is_drawn(make):
    env = started(make, render_mode="rgb_array").unwrapped
    state, start = env.clone_state(), env.render()
    play(env, 10)
    env.render()
    env.restore_state(state)
    assert np.array_equal(env.render(), start)


@pytest.mark.slow
@pytest.mark.parametrize("closed_mode", ["human", "rgb_array"])
@pytest.mark.parametrize("mode", ["human", "rgb_array"])
def test_closing_one_environment_leaves_another_working(make, mode, closed_mode):
    closed, env = started(make, render_mode=closed_mode), started(make, render_mode=mode)
    closed.render()
    shape = np.shape(env.render())
    closed.close()
    closed.close()
    play(env, 2)
    assert np.shape(env.render()) == shape


@pytest.mark.slow
def test_rgb_array_needs_no_screen_or_sound_card(env_id):
    script = """
        import sys
        import gymnasium as gym
        env = gym.make("suave_env:" + sys.argv[1], render_mode="rgb_array")
        env.reset(seed=0)
        env.step(env.action_space.sample())
        print(env.render().any())
        env.close()
    """
    assert (
        run_python(script, env_id, SDL_VIDEODRIVER="absent", SDL_AUDIODRIVER="absent") == "True\n"
    )


def test_a_batch_and_the_sb3_adapter_draw_each_world_as_a_single_environment_would(env_id):
    with gym.make(env_id, render_mode="rgb_array") as env:
        env.reset(seed=1)
        expected = env.render()
    envs = gym.make_vec(env_id, 2, render_mode="rgb_array")
    venv = suave_env.make_sb3_vec(env_id, 2, seed=0, render_mode="rgb_array")
    envs.reset(seed=0)
    venv.reset()
    for frames in (envs.render(), venv.get_images()):
        assert [np.array_equal(frame, expected) for frame in frames] == [False, True]
    envs.close()
    venv.close()


def test_render_needs_a_mode_and_a_reset(make):
    with pytest.warns(UserWarning, match="render_mode"):
        assert started(make).render() is None
    with pytest.raises(ResetNeeded):
        make(render_mode="rgb_array").render()
