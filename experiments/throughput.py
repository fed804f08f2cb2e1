"""Steps per second as multiples of CartPole's in the same run, with memory and start-up times.

Level 4, default arguments, and random actions drawn beforehand, on one core unless a case says
otherwise. The cases take turns, and each figure is the median over the rounds. Other projects'
environments are measured too, if they are installed: pip install ".[bench]"
"""

import argparse
import importlib
import importlib.util
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from typing import Any

import gymnasium as gym
import psutil

import suave_env  # noqa: F401

Case = Callable[[], int]
"""Takes some steps, and returns how many."""

YARDSTICK = "CartPole-v1"
PAIRS = {
    "Batch of 8,192, two threads": "Batch of 8,192",
    "Batch of 10,240": "Batch of 1,024",
    "64 enemies, batch of 1,024": "Batch of 1,024",
}
START = """
import time
start = time.perf_counter()
import gymnasium
env = gymnasium.make("suave_env:Suave-v0")
env.reset(seed=0)
env.step(env.action_space.sample())
print(time.perf_counter() - start)
"""


def single(env: gym.Env[Any, Any]) -> Case:
    env.reset(seed=0)
    env.action_space.seed(0)
    actions = cycle([env.action_space.sample() for _ in range(4099)])

    def run() -> int:
        for action in islice(actions, 256):
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return 256

    return run


def batch(envs: Any, space: gym.Space[Any], size: int, warm_up: int) -> Case:
    """Warming up gets past the quiet opening, and spreads the worlds over their episodes."""
    space.seed(0)
    actions = cycle([space.sample() for _ in range(61)])

    def run(steps: int = 4) -> int:
        for action in islice(actions, steps):
            envs.step(action)
        return steps * size

    run(warm_up)
    return run


def own_cases(warm_up: int) -> dict[str, Case]:
    def suave(size: int, **arguments: Any) -> Case:
        envs = gym.make_vec("Suave-v0", num_envs=size, level=4, **arguments)
        envs.reset(seed=0)
        return batch(envs, envs.action_space, size, warm_up)

    cases = {YARDSTICK: single(gym.make(YARDSTICK)), "Batch of 10,240": suave(10_240)}
    print(f"Memory with a batch of 10,240: {psutil.Process().memory_info().rss / 1e6:.0f} MB")
    return cases | {
        "Batch of 1,024": suave(1024),
        "One environment": single(gym.make("Suave-v0", level=4)),
        "Batch of 8,192": suave(8192),
        "Batch of 8,192, two threads": suave(8192, num_threads=2),
        "Pixels, batch of 256": suave(256, obs_type="pixels"),
        "64 enemies, batch of 1,024": suave(1024, config={"levels.4.count": 64}),
    }


def other_cases(warm_up: int) -> dict[str, Case]:
    cases = {}
    if importlib.util.find_spec("ale_py"):
        cases["ALE Breakout"] = single(gym.make("ale_py:ALE/Breakout-v5"))
    if importlib.util.find_spec("minatar"):
        cases["MinAtar Breakout"] = single(
            importlib.import_module("minatar.gym").BaseEnv("breakout")
        )
    if importlib.util.find_spec("envpool"):
        pool = importlib.import_module("envpool").make_gymnasium(
            YARDSTICK, num_envs=1024, num_threads=1
        )
        pool.reset()
        cases["EnvPool CartPole, batch of 1,024"] = batch(
            pool, gym.spaces.MultiDiscrete([2] * 1024), 1024, warm_up
        )
    return cases


def steps_per_second(case: Case, seconds: float) -> float:
    start, steps = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < seconds:
        steps += case()
    return steps / elapsed


def start_times() -> list[float]:
    """Seconds from `import gymnasium` to a first step, with an empty cache and a full one."""
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"NUMBA_CACHE_DIR": cache}
        command = [sys.executable, "-c", START]
        return [float(subprocess.check_output(command, env=env)) for _ in range(2)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.5, help="of each case in each round")
    parser.add_argument("--warm-up", type=int, default=500, help="steps of each batch")
    parser.add_argument("--skip-start", action="store_true", help="leave out the start-up times")
    args = parser.parse_args()

    cases = own_cases(args.warm_up) | other_cases(args.warm_up)
    rounds = [
        {name: steps_per_second(case, args.seconds) for name, case in cases.items()}
        for _ in range(args.rounds)
    ]

    def ratio(name: str, other: str) -> float:
        return statistics.median(each[name] / each[other] for each in rounds)

    for name in cases:
        rate = statistics.median(each[name] for each in rounds)
        beside = f", {ratio(name, PAIRS[name]):.2f} x {PAIRS[name]}" if name in PAIRS else ""
        print(f"{name:<33}{rate:>11,.0f} steps/s {ratio(name, YARDSTICK):>6.2f} x CartPole{beside}")
    if not args.skip_start:
        print("First start {:.1f} s, later start {:.1f} s".format(*start_times()))


if __name__ == "__main__":
    main()
