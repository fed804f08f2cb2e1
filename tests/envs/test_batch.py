"""The native batch, against Gymnasium's own `SyncVectorEnv`."""

import os

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from playing import brief, exactly, finish, play, run_python, some_actions

COUNT = 5
TASK = {"level": "all", "skill": (0, 1)}


def reference(make, mode=AutoresetMode.NEXT_STEP, **kwargs):
    return SyncVectorEnv([lambda: make(**kwargs)] * COUNT, autoreset_mode=mode)


def without_totals(info):
    """`info` without what an episode's last step adds."""
    return {
        key: without_totals(value) if key == "final_info" else value
        for key, value in info.items()
        if key.lstrip("_") not in ("is_success", "stats")
    }


def steps_side_by_side(native, sync):
    """Each step's results from both. With autoreset off, ended worlds are reset by a mask."""
    assert exactly(native.reset(seed=7)) == exactly(sync.reset(seed=7))
    for actions in some_actions(native.action_space, 80):
        ours, theirs = native.step(actions), sync.step(actions)
        yield ours, theirs
        ended = ours[2] | ours[3]
        if ended.any() and native.metadata["autoreset_mode"] is AutoresetMode.DISABLED:
            assert exactly(native.reset(options={"reset_mask": ended})) == exactly(
                sync.reset(options={"reset_mask": ended})
            )


@pytest.mark.slow
@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_matches_sync_vector_env(make, action_type, mode):
    native = make(num_envs=COUNT, autoreset_mode=mode, action_type=action_type, **TASK)
    sync = reference(make, mode, action_type=action_type, **TASK)
    for name in ("action_space", "observation_space"):
        assert getattr(native, name) == getattr(sync, name)
        assert getattr(native, f"single_{name}") == getattr(sync, f"single_{name}")
    endings = 0
    for ours, theirs in steps_side_by_side(native, sync):
        assert exactly(ours) == exactly(theirs)
        endings += ours[2].sum()
    assert endings >= 2 * COUNT


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_matches_sync_vector_env_with_a_step_limit(make, mode):
    """Gymnasium's `TimeLimit` cannot tell a game that it has ended, so adds no totals."""
    native = make(num_envs=COUNT, autoreset_mode=mode, max_episode_steps=20, **TASK)
    sync = reference(make, mode, max_episode_steps=20, **TASK)
    terminations = truncations = 0
    for (*ours, info), (*theirs, their_info) in steps_side_by_side(native, sync):
        assert exactly(ours) == exactly(theirs)
        terminated, truncated = ours[2:]
        if truncated.any():
            last = info.get("final_info", info)
            assert np.array_equal(last["_stats"], terminated | truncated)
            assert np.array_equal(last["_is_success"], terminated | truncated)
            assert not last["is_success"][truncated].any()
            info, their_info = without_totals(info), without_totals(their_info)
        assert exactly(info) == exactly(their_info)
        terminations += terminated.sum()
        truncations += truncated.sum()
    assert terminations
    assert truncations


def test_an_ending_on_the_last_allowed_step_is_not_also_a_truncation(make):
    envs = make(num_envs=1, config={"levels.1.time_limit": 1}, max_episode_steps=15)
    envs.reset(seed=0)
    _, _, terminated, truncated, _ = play(envs, 15)[-1]
    assert (terminated[0], truncated[0]) == (True, False)


def test_make_vec_gives_the_native_batch_and_the_mode_is_the_instances_own(make):
    batches = [make(num_envs=2, autoreset_mode=mode.value) for mode in AutoresetMode]
    assert [envs.metadata["autoreset_mode"] for envs in batches] == list(AutoresetMode)
    assert make(num_envs=2).metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert not isinstance(make(num_envs=2), SyncVectorEnv)


def test_a_list_of_seeds_and_a_mask(make):
    native, sync = make(num_envs=COUNT, **TASK), reference(make, **TASK)
    mask = np.array([True, False, True, False, True])
    results = [
        [
            envs.reset(seed=[9, 3, 3, 0, 2**40]),
            play(envs, 19),
            envs.reset(seed=[1, 2, None, 4, 5], options={"reset_mask": mask, "level": 2}),
            play(envs),
        ]
        for envs in (native, sync)
    ]
    assert exactly(results[0]) == exactly(results[1])


def test_the_callers_options_are_not_changed(make):
    envs = make(num_envs=2)
    envs.reset(seed=0)
    options = {"reset_mask": np.array([True, False])}
    _, info = envs.reset(options=options)
    info["_level"][:] = True
    assert exactly(options) == exactly({"reset_mask": np.array([True, False])})


def test_worlds_may_have_different_configs(make):
    task = {"config": [{"levels.1.time_limit": 0.5}, {"levels.1.time_limit": 1}]}
    native, sync = make(num_envs=COUNT, **task), reference(make, **task)
    assert set(native.reset(seed=0)[1]["time_left"]) == {0.5, 1}
    for ours, theirs in steps_side_by_side(native, sync):
        assert exactly(ours) == exactly(theirs)


@pytest.mark.slow
def test_describe_and_events_are_each_worlds_own(make):
    native, sync = make(num_envs=COUNT, **TASK), reference(make, **TASK)
    for _ in steps_side_by_side(native, sync):
        assert native.describe() == sync.call("describe")
        assert native.events == sync.get_attr("events")


def test_stepping_needs_a_reset_first_and_after_an_ending_with_autoreset_off(make):
    envs = make(num_envs=1, autoreset_mode=AutoresetMode.DISABLED)
    with pytest.raises(ResetNeeded):
        play(envs, 1)
    envs.reset(seed=0)
    finish(envs)
    with pytest.raises(ResetNeeded, match="world 0"):
        play(envs, 1)


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ({"num_envs": 0}, "num_envs must be"),
        ({"num_threads": 0}, "num_threads must be"),
        ({"max_episode_steps": 0}, "max_episode_steps must be"),
        ({"autoreset_mode": "samestp"}, "did you mean 'SameStep'"),
    ],
)
def test_a_bad_batch_argument_is_named(make, argument, message):
    with pytest.raises(ValueError, match=message):
        make(**({"num_envs": 2} | argument))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ({"seed": [1, 2, 3]}, "needs 2 entries"),
        ({"seed": [1, -2]}, "seed must be"),
        ({"seed": [1, [2, 3]]}, "seed must be"),
        ({"options": {"reset_mask": [True]}}, "must be 2 booleans"),
        ({"options": {"reset_mask": [0, 1]}}, "must be 2 booleans"),
        ({"options": {"reset_mask": [True, [False]]}}, "must be 2 booleans"),
    ],
)
def test_a_bad_reset_is_named(make, call, message):
    with pytest.raises(ValueError, match=message):
        make(num_envs=2).reset(**call)


def test_gymnasiums_episode_statistics_wrapper_works(make):
    envs = gym.wrappers.vector.RecordEpisodeStatistics(make(num_envs=1))
    envs.reset(seed=0)
    results = finish(envs)
    episode = results[-1][4]["episode"]
    assert episode["l"][0] == len(results)
    assert episode["r"][0] == pytest.approx(sum(result[1][0] for result in results))


@pytest.mark.slow
def test_threads_never_change_a_result(make):
    one, three = (make(num_envs=3001, num_threads=threads, **TASK) for threads in (1, 3))
    assert np.array_equal(one.reset(seed=0)[0], three.reset(seed=0)[0])
    for actions in some_actions(one.action_space, 25):
        ours, theirs = one.step(actions), three.step(actions)
        assert all(map(np.array_equal, ours[:4], theirs[:4]))


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="this platform has no fork")
def test_a_threaded_batch_goes_on_after_a_fork_and_the_parent_is_untouched(env_id):
    script = """
        import hashlib, os, signal, sys, warnings
        import gymnasium as gym

        envs = gym.make_vec("suave_env:" + sys.argv[1], num_envs=2048, num_threads=2)
        envs.reset(seed=0)
        actions = envs.action_space.sample()
        envs.step(actions)
        warnings.filterwarnings("ignore", ".*multi-threaded")  # Python's own, at any such fork
        if child := os.fork():
            assert os.waitpid(child, 0)[1] == 0
        signal.alarm(120)
        print(hashlib.sha256(envs.step(actions)[0].tobytes()).hexdigest(), flush=True)
        envs.close()
        os._exit(0)
    """
    child, parent = run_python(script, env_id).split()
    assert child == parent


@pytest.mark.slow
def test_worker_processes_find_the_id(env_id, make):
    workers = gym.make_vec(
        env_id, 2, "async", vector_kwargs={"context": "spawn"}, config=brief(env_id)
    )
    try:
        theirs = [workers.reset(seed=0), play(workers, 25)]
    finally:
        workers.close()
    native = make(num_envs=2)
    assert exactly([native.reset(seed=0), play(native, 25)]) == exactly(theirs)
