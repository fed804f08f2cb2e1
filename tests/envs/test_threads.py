"""How a batch is shared between threads: its own, and the user's."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest
from playing import exactly

import suave_env
from suave_env.envs.threads import Threads


@pytest.mark.parametrize(
    ("most", "worlds", "running", "pixels", "sizes"),
    [
        (2, 1999, 1999, False, [1999]),
        (2, 2000, 1990, False, [995, 995]),
        (2, 2000, 10, False, [10]),
        (8, 3000, 3000, False, [1000] * 3),
        (2, 9000, 9000, False, [4500] * 2),
        (2, 799, 799, True, [799]),
        (8, 800, 790, True, [395, 395]),
    ],
)
def test_the_size_of_the_batch_decides_the_threads(most, worlds, running, pixels, sizes):
    threads, parts = Threads.for_batch(most, worlds, pixels=pixels), []
    threads.run(parts.append, np.arange(running))
    threads.close()
    assert [len(part) for part in parts] == sizes


class SlowAction:
    """An action that holds its step up while it is being read."""

    def __init__(self, action):
        self.action, self.is_read, self.may_go_on = action, threading.Event(), threading.Event()

    def __array__(self, dtype=None, copy=None):
        self.is_read.set()
        assert self.may_go_on.wait(60)
        return self.action


@contextmanager
def in_mid_step(env, action):
    slow = SlowAction(action)
    with ThreadPoolExecutor(2) as pool:
        step = pool.submit(env.step, slow)
        try:
            assert slow.is_read.wait(60)
            yield step, pool
        finally:
            slow.may_go_on.set()


@pytest.mark.parametrize("size", [{}, {"num_envs": 3}])
def test_a_second_thread_that_steps_or_resets_is_refused_and_spoils_nothing(make, size):
    env, alone = (make(**size).unwrapped for _ in range(2))
    env.reset(seed=0)
    alone.reset(seed=0)
    action, state = env.action_space.sample(), env.clone_state()
    with in_mid_step(env, action) as (step, _):
        for call in (lambda: env.step(action), env.reset, lambda: env.restore_state(state)):
            with pytest.raises(RuntimeError, match="two threads"):
                call()
    assert exactly(step.result()) == exactly(alone.step(action))
    assert exactly(env.step(action)) == exactly(alone.step(action))  # threads may take turns


def test_so_is_one_that_steps_the_sb3_adapter(env_id):
    venv = suave_env.make_sb3_vec(env_id, seed=0)
    venv.reset()
    action = np.array([venv.action_space.sample()])
    with in_mid_step(venv, action), pytest.raises(RuntimeError, match="two threads"):
        venv.step(action)


@pytest.mark.parametrize("size", [{}, {"num_envs": 3}])
def test_a_thread_that_only_looks_waits_for_the_step(make, size):
    env = make(**size).unwrapped
    env.reset(seed=0)
    before = env.describe()
    with in_mid_step(env, env.action_space.sample()) as (_, pool):
        seen = pool.submit(env.describe)
    assert seen.result() == env.describe() != before
