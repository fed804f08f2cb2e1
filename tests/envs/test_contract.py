"""One environment: the checkers, spaces, endings, `info`, and seeds."""

import json
import math
from copy import deepcopy

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from playing import CHECKSUMS, brief, exactly, finish, play, run_python, some_actions
from stable_baselines3.common.env_checker import check_env as check_sb3_env

import suave_env
from suave_env import Outcome


@pytest.mark.parametrize("skill", [None, (0, 1)])
def test_gymnasiums_checker(env_id, action_type, skill):
    env = gym.make(env_id, action_type=action_type, skill=skill, level="all")
    assert check_env(env.unwrapped, skip_render_check=True) is None  # a warning is an error


def test_sb3s_checker(env_id, action_type):
    assert check_sb3_env(gym.make(env_id, action_type=action_type), warn=True) is None


def test_defaults(env_id):
    spelt_out = gym.make(
        env_id,
        level=1,
        config=None,
        action_type="multi_discrete",
        obs_type="state",
        frame_skip=4,
        skill=None,
        render_mode=None,
    )
    plain = gym.make(env_id)
    assert exactly([plain.reset(seed=0), play(plain)]) == exactly(
        [spelt_out.reset(seed=0), play(spelt_out)]
    )


def test_the_observation_is_one_named_box_whatever_the_task(env_id, make):
    names = gym.make(env_id).unwrapped.observation_names
    assert len(set(names)) == len(names)
    for level in brief(env_id).levels:
        env = make(level=level, skill=(0, 1))
        assert env.observation_space == gym.spaces.Box(-1, 1, (len(names),), np.float32)
        assert env.unwrapped.observation_names == names
        assert all(each[0] in env.observation_space for each in [env.reset(seed=0), *play(env)])


@pytest.mark.parametrize(
    "batch", [{}, {"num_envs": 3}, {"num_envs": 3, "autoreset_mode": "SameStep"}]
)
def test_results_are_never_changed_by_a_later_step(make, batch):
    env = make(level="all", **batch)
    kept = [env.reset(seed=0)]
    copies = deepcopy(kept)
    for seed in range(60):
        results = play(env, 1, seed)
        kept += results
        copies += deepcopy(results)
    assert exactly(kept) == exactly(copies)


@pytest.mark.parametrize("batch", [{}, {"num_envs": 3}])
def test_scribbling_on_results_does_not_reach_the_game(make, batch):
    env, twin = make(**batch), make(**batch)
    env.reset(seed=0)
    twin.reset(seed=0)
    for action in some_actions(env.action_space, 25 if batch else 10):
        *arrays, info = result = env.step(action)
        assert exactly(result) == exactly(twin.step(action))
        for value in [*arrays, *info.values()]:
            if isinstance(value, np.ndarray):
                value[...] = 1
        info.clear()


def test_info_has_the_same_plain_keys_at_every_step_and_its_terms_sum_to_the_reward(env_id):
    env = gym.make(env_id, level="all", frame_skip=12)
    _, first = env.reset(seed=0)
    types = {key: type(value) for key, value in first.items()}
    assert set(types.values()) <= {int, float, bool}
    assert (types["level"], types["outcome"], types["time_left"]) == (int, int, float)
    assert "hp" in types
    for _ in range(3):
        for _, reward, terminated, truncated, info in finish(env):
            assert (type(reward), type(terminated), truncated) == (float, bool, False)
            assert terminated == (Outcome(info["outcome"]) is not Outcome.RUNNING)
            assert {key: type(info[key]) for key in types} == types
            assert ({"is_success", "stats"} <= set(info)) if terminated else set(info) == set(types)
            terms = [info[key] for key in info if key.startswith("reward_")]
            assert sum(terms) == pytest.approx(reward)
        assert info["is_success"] is (info["outcome"] == Outcome.WON)
        assert {type(value) for value in info["stats"].values()} <= {int, float, bool}
        env.reset()


@pytest.mark.parametrize("frame_skip", [1, 4, 7, 100])
def test_time_runs_out_on_the_exact_tick_and_terminates(make, frame_skip):
    env = make(config={"levels.1.time_limit": 0.5}, frame_skip=frame_skip)
    assert env.reset(seed=0)[1]["time_left"] == 0.5
    results = finish(env)
    _, _, terminated, truncated, info = results[-1]
    assert len(results) == math.ceil(30 / frame_skip)
    assert (terminated, truncated) == (True, False)
    assert (info["outcome"], info["time_left"]) == (Outcome.TIMEOUT, 0)


def test_max_episode_steps_truncates_on_the_exact_step(make):
    env = make(max_episode_steps=5)
    env.reset(seed=0)
    assert [result[2:4] for result in finish(env)] == [(False, False)] * 4 + [(False, True)]


def test_stepping_needs_a_running_episode(make):
    env = make()
    with pytest.raises(ResetNeeded):
        env.step(env.action_space.sample())
    env.reset(seed=0)
    finish(env)
    with pytest.raises(ResetNeeded):
        env.step(env.action_space.sample())


@pytest.mark.parametrize("skill", [None, "novice"])
def test_frame_skip_holds_the_action_and_adds_up_the_rewards(env_id, skill):
    coarse, fine = (gym.make(env_id, frame_skip=n, skill=skill).unwrapped for n in (6, 1))
    coarse.reset(seed=0)
    fine.reset(seed=0)
    for action in some_actions(coarse.action_space, 200):
        observation, reward, terminated, *_ = coarse.step(action)
        ticks, events = [], []
        while len(ticks) < 6 and not (ticks and ticks[-1][2]):
            ticks.append(fine.step(action))
            events += fine.events
        assert exactly(observation) == exactly(ticks[-1][0])
        assert reward == pytest.approx(sum(tick[1] for tick in ticks))
        assert (terminated, coarse.events) == (ticks[-1][2], events)
        if terminated:
            break


def test_a_seed_fixes_every_later_episode_too(make):
    env, twin = (make(level="all", skill=(0, 1)) for _ in range(2))
    twin.reset(seed=99)
    play(twin, 7)
    assert exactly([env.reset(seed=3), play(env, 100)]) == exactly(
        [twin.reset(seed=3), play(twin, 100)]
    )


def test_later_episodes_and_other_seeds_differ(make):
    env, runs = make(), set()
    for seed in (0, None, None, 1, None, 2**70 + 5):
        runs.add(repr(exactly([env.reset(seed=seed), play(env, 10), env.unwrapped.describe()])))
    assert len(runs) == 6


def test_unseeded_environments_differ(make):
    first, second = make(skill=(0, 1)), make(skill=(0, 1))
    assert exactly([first.reset(), first.unwrapped.describe()]) != exactly(
        [second.reset(), second.unwrapped.describe()]
    )


@pytest.mark.parametrize("seed", [-1, 1.5, "7", True])
def test_a_bad_seed_is_refused(make, seed):
    with pytest.raises(ValueError, match="seed must be a whole number"):
        make().reset(seed=seed)


def test_the_human_limits_do_not_reshuffle_the_world(make):
    free, limited = make(level="all").unwrapped, make(level="all", skill=(0, 1)).unwrapped
    for seed in (0, None, None):
        free.reset(seed=seed)
        limited.reset(seed=seed)
        assert free.describe() == limited.describe()
        play(limited, 5)


@pytest.mark.slow
def test_compiled_and_uncompiled_agree_bit_for_bit(env_id):
    compiled = run_python(CHECKSUMS, env_id)
    assert compiled.startswith(env_id)
    assert run_python(CHECKSUMS, env_id, NUMBA_DISABLE_JIT=1) == compiled


def test_events_are_plain_and_belong_to_the_last_step(env_id):
    env = gym.make(env_id).unwrapped
    env.reset(seed=0)
    seen = 0
    for step, action in enumerate(some_actions(env.action_space, 30)):
        env.step(action)
        for event in env.events:
            seen += 1
            assert isinstance(event.kind, str)
            assert 4 * step < event.tick <= 4 * step + 4
            assert {type(event.x), type(event.y), type(event.amount)} == {float}
    assert seen
    env.reset()
    assert env.events == []


def test_describe_is_json_that_scene_takes(env_id):
    for level in suave_env.load_config(env_id).levels:
        env, other = (gym.make(env_id, level=level).unwrapped for _ in range(2))
        env.reset(seed=0)
        play(env, 45)
        described = json.loads(json.dumps(env.describe(), allow_nan=False))
        assert described == env.describe()
        other.reset(seed=1, options={"scene": described})
        assert rounded(other.describe()) == rounded(described)


def rounded(described):
    """A change of units may cost the last bit."""
    return json.loads(json.dumps(described), parse_float=lambda text: round(float(text), 6))
