"""Arguments, options and `set_task`."""

from collections import Counter
from copy import deepcopy

import numpy as np
import pytest
from playing import brief, exactly, finish, play

import suave_env

single_and_batch = pytest.mark.parametrize("batch", [{}, {"num_envs": 2}], ids=["single", "batch"])


def drawn(env, key, count=200):
    env.reset(seed=0)
    return Counter(env.reset()[1][key] for _ in range(count))


def limits_seen(env, observation):
    names = env.unwrapped.observation_names
    return [observation[names.index(f"limits.{name}")] for name in ("delay", "lost", "aim_error")]


@pytest.mark.parametrize(
    ("level", "levels"),
    [(2, {2}), (np.int64(2), {2}), ([1, 2], {1, 2}), ((2,), {2}), (np.array([1, 2]), {1, 2})],
)
def test_level_is_a_number_or_a_list_to_draw_from(make, level, levels):
    assert set(drawn(make(level=level), "level", 40)) == levels


def test_all_draws_every_level_evenly(env_id, make):
    levels = brief(env_id).levels
    counts = drawn(make(level="all"), "level", 200 * len(levels))
    assert set(counts) == set(levels)
    assert 150 < min(counts.values()) <= max(counts.values()) < 250


def test_config_takes_every_form_and_a_list_to_draw_from(env_id, make, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("[levels.1]\ntime_limit = 11\n")
    forms = [
        file,
        str(file),
        {"levels.1.time_limit": 12},
        {"levels": {1: {"time_limit": 13}}},
        suave_env.load_config(env_id, {"levels.1.time_limit": 14}),
    ]
    assert [make(config=form).reset()[1]["time_left"] for form in forms] == [11, 11, 12, 13, 14]
    assert set(drawn(make(config=forms), "time_left")) == {11, 12, 13, 14}


def test_a_range_of_skill_is_drawn_from_at_each_reset(make):
    env = make(skill=(0.5, 1))
    env.reset(seed=0)
    lost = [limits_seen(env, env.reset()[0])[1] for _ in range(200)]
    most = limits_seen(env, make(skill=0.5).reset()[0])[1]
    assert 0 <= min(lost) < 0.1 * most
    assert 0.9 * most < max(lost) <= most


@single_and_batch
@pytest.mark.parametrize(
    ("argument", "error", "message"),
    [
        ({"levle": 2}, TypeError, "did you mean 'level'"),
        ({"frameskip": 2}, TypeError, "did you mean 'frame_skip'"),
        ({"level": 999}, ValueError, "no level 999"),
        ({"level": []}, ValueError, "level must be"),
        ({"level": True}, ValueError, "level must be"),
        ({"level": "any"}, ValueError, "level must be"),
        ({"action_type": "continous"}, ValueError, "did you mean 'continuous'"),
        ({"obs_type": "stat"}, ValueError, "did you mean 'state'"),
        ({"frame_skip": 0}, ValueError, "frame_skip must be"),
        ({"frame_skip": 1.5}, ValueError, "frame_skip must be"),
        ({"skill": "casul"}, ValueError, "did you mean 'casual'"),
        ({"skill": 1.5}, ValueError, "from 0 to 1"),
        ({"skill": -1}, ValueError, "from 0 to 1"),
        ({"skill": float("nan")}, ValueError, "from 0 to 1"),
        ({"skill": (1, 0)}, ValueError, r"\(low, high\)"),
        ({"skill": (0, (0, 1))}, ValueError, "skill"),
        ({"config": []}, ValueError, "empty list"),
        ({"config": 5}, suave_env.ConfigError, "path or a mapping"),
        ({"config": {"levles.1.time_limit": 5}}, suave_env.ConfigError, "did you mean 'levels'"),
    ],
)
def test_a_bad_argument_is_named(make, batch, argument, error, message):
    with pytest.raises(error, match=message):
        make(**batch, **argument)


@single_and_batch
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"levle": 2}, "did you mean 'level'"),
        ({"level": 999}, "no level 999"),
        ({"scene": {"time_lfet": 1}}, "did you mean 'time_left'"),
        ([2], "must be a mapping"),
    ],
)
def test_a_bad_option_is_named_and_changes_nothing(make, batch, options, message):
    env, twin = make(**batch), make(**batch)
    env.reset(seed=0)
    twin.reset(seed=0)
    with pytest.raises(ValueError, match=message):
        env.reset(seed=1, options=options)
    assert exactly(play(env)) == exactly(play(twin))


@single_and_batch
def test_options_hold_for_one_episode_and_are_not_changed(make, batch):
    env = make(config={"levels.1.time_limit": 9}, **batch)
    options = {"level": 2, "scene": {"time_left": 5}}
    before = deepcopy(options)
    _, info = env.reset(seed=0, options=options)
    assert options == before
    assert np.all((info["level"] == 2) & (info["time_left"] == 5))
    assert np.all(env.step(env.action_space.sample())[4]["level"] == 2)
    _, info = env.reset()
    assert np.all((info["level"] == 1) & (info["time_left"] == 9))


def test_the_level_option_plays_as_the_argument_does(make):
    env, twin = make(), make(level=2)
    assert exactly([env.reset(seed=0, options={"level": 2}), finish(env)]) == exactly(
        [twin.reset(seed=0), finish(twin)]
    )


def test_set_task_waits_for_the_next_reset_and_then_lasts(make):
    task = {"level": 2, "skill": "casual", "config": {"levels.2.time_limit": 1}}
    env, old, new = make(), make(), make(**task)
    env.reset(seed=0)
    old.reset(seed=0)
    env.unwrapped.set_task(**task)
    assert exactly(finish(env)) == exactly(finish(old))
    assert exactly([env.reset(seed=1), play(env)]) == exactly([new.reset(seed=1), play(new)])


def test_set_task_keeps_what_it_is_not_given_and_none_lifts_the_limits(make):
    env = make(skill="novice", config={"levels.2.time_limit": 7})
    env.unwrapped.set_task(level=2)
    observation, info = env.reset(seed=0)
    assert info["time_left"] == 7
    assert all(limits_seen(env, observation))
    env.unwrapped.set_task(skill=None)
    observation, info = env.reset()
    assert (info["level"], limits_seen(env, observation)) == (2, [0, 0, 0])


def test_set_task_reaches_each_world_of_a_batch_at_its_own_reset(make):
    envs = make(num_envs=2)
    envs.reset(seed=0)
    envs.set_task(level=2)
    envs.reset(options={"reset_mask": np.array([False, True])})
    levels = [info["level"].tolist() for *_, info in play(envs, 30)]
    assert (levels[0], levels[-1]) == ([1, 2], [2, 2])


@single_and_batch
@pytest.mark.parametrize(
    ("task", "error", "message"),
    [
        ({"skil": 1}, TypeError, "did you mean 'skill'"),
        ({"skill": 0, "level": 999}, ValueError, "no level 999"),
    ],
)
def test_a_bad_task_is_refused_at_once_and_changes_nothing(make, batch, task, error, message):
    env = make(**batch)
    with pytest.raises(error, match=message):
        env.unwrapped.set_task(**task)
    assert exactly(env.reset(seed=0)) == exactly(make(**batch).reset(seed=0))
