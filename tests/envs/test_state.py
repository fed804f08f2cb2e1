"""Snapshots, pickles and copies."""

import copy
import pickle
import sys

import psutil
import pytest
from gymnasium.error import ResetNeeded
from playing import exactly, finish, play

TASK = {"level": "all", "skill": (0, 1)}

single_and_batch = pytest.mark.parametrize("batch", [{}, {"num_envs": 3}], ids=["single", "batch"])


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


@single_and_batch
@pytest.mark.parametrize("steps", [0, 9, 18, 22])
def test_a_snapshot_rewinds_exactly_as_often_as_wanted(make, batch, steps):
    env = make(**TASK, **batch).unwrapped
    env.reset(seed=0)
    play(env, steps)
    state, events = env.clone_state(), env.events
    future = exactly(play(env))
    for _ in range(2):
        env.restore_state(state)
        assert env.events == events
        assert exactly(play(env)) == future


@single_and_batch
def test_a_pickled_snapshot_goes_on_in_an_environment_that_was_never_reset(make, batch):
    env, other = (make(**TASK, **batch).unwrapped for _ in range(2))
    env.reset(seed=0)
    play(env, 9)
    other.restore_state(through_pickle(env.clone_state()))
    assert exactly(play(other)) == exactly(play(env))


def test_restoring_leaves_nothing_of_what_came_after(make):
    env = make(**TASK).unwrapped
    env.reset(seed=0)
    state, memory = env.clone_state(), env._worlds.slots.tobytes()
    finish(env)
    env.restore_state(state)
    assert env._worlds.slots.tobytes() == memory


@pytest.mark.skipif(sys.platform != "linux", reason="others may count pages that were only read")
def test_copies_and_scenes_take_no_memory_for_spare_capacity(make):
    envs = make(num_envs=500).unwrapped
    envs.reset(seed=0)
    before = psutil.Process().memory_info().rss
    state, twin = envs.clone_state(), copy.deepcopy(envs)
    twin.restore_state(state)
    with pytest.raises(ValueError, match="time_left"):
        envs.reset(options={"scene": {"time_left": 0}})
    assert psutil.Process().memory_info().rss - before < envs._worlds.slots.nbytes * 0.75


def test_a_snapshot_brings_its_own_config_for_that_episode(make):
    env, other = make(level=2, skill=0).unwrapped, make(config=None).unwrapped
    env.reset(seed=0)
    other.restore_state(env.clone_state())
    assert exactly(finish(other)) == exactly(finish(env))
    assert other.reset()[1]["level"] == 1


def test_an_ended_episode_can_be_rewound_and_an_ended_snapshot_stays_ended(make):
    env = make().unwrapped
    env.reset(seed=0)
    start = env.clone_state()
    episode = exactly(finish(env))
    end = env.clone_state()
    env.restore_state(start)
    assert exactly(finish(env)) == episode
    env.reset()
    env.restore_state(end)
    with pytest.raises(ResetNeeded):
        play(env, 1)


@single_and_batch
def test_there_is_no_state_before_the_first_reset(make, batch):
    env = make(**batch).unwrapped
    for call in (env.clone_state, env.describe):
        with pytest.raises(ResetNeeded):
            call()


@single_and_batch
@pytest.mark.parametrize("state", [None, b"abc", {"player": {}}])
def test_only_a_snapshot_can_be_restored(make, batch, state):
    with pytest.raises(ValueError, match="state"):
        make(**batch).unwrapped.restore_state(state)


@pytest.mark.slow
@single_and_batch
@pytest.mark.parametrize("duplicate", [copy.deepcopy, through_pickle])
def test_a_copy_continues_mid_episode_on_its_own(make, action_type, batch, duplicate):
    env = make(action_type=action_type, max_episode_steps=20, **TASK, **batch)
    env.reset(seed=0)
    play(env, 9)
    env.unwrapped.set_task(level=2)
    twin = duplicate(env)
    assert exactly(play(twin)) == exactly(play(env))


@single_and_batch
@pytest.mark.parametrize("duplicate", [copy.deepcopy, through_pickle])
def test_a_copy_made_before_the_first_reset_works(make, batch, duplicate):
    env = make(**TASK, **batch)
    twin = duplicate(env)
    assert exactly([twin.reset(seed=0), play(twin)]) == exactly([env.reset(seed=0), play(env)])
