"""Steps per second on one core, as multiples of CartPole's in the same run, and start-up times.

Level 4, default arguments, random actions drawn beforehand. The cases take turns, and each
figure is the median over the rounds.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice

import gymnasium as gym

import suave_env  # noqa: F401

Case = Callable[[], int]
"""Takes some steps, and returns how many."""

START = """
import time
start = time.perf_counter()
import gymnasium
env = gymnasium.make("suave_env:Suave-v0")
env.reset(seed=0)
env.step(env.action_space.sample())
print(time.perf_counter() - start)
"""


def single(env_id: str, **kwargs: int) -> Case:
    env = gym.make(env_id, **kwargs)  # type: ignore[arg-type]
    env.reset(seed=0)
    env.action_space.seed(0)
    actions = [env.action_space.sample() for _ in range(4096)]

    def run() -> int:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return len(actions)

    return run


def batch(size: int, threads: int = 1) -> Case:
    envs = gym.make_vec("Suave-v0", num_envs=size, level=4, num_threads=threads)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    actions = cycle([envs.action_space.sample() for _ in range(251)])

    def run(steps: int = 16) -> int:
        for action in islice(actions, steps):
            envs.step(action)
        return steps * size

    run(400)  # past the quiet opening, until the worlds are spread over their episodes
    return run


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
    parser.add_argument("--seconds", type=float, default=1.0, help="of each case in each round")
    parser.add_argument("--skip-start", action="store_true", help="leave out the start-up times")
    args = parser.parse_args()

    cases = {
        "CartPole-v1": single("CartPole-v1"),
        "One environment": single("Suave-v0", level=4),
        "Batch of 1,024": batch(1024),
    }
    rounds = [
        {name: steps_per_second(case, args.seconds) for name, case in cases.items()}
        for _ in range(args.rounds)
    ]
    for name in cases:
        rate = statistics.median(each[name] for each in rounds)
        ratio = statistics.median(each[name] / each["CartPole-v1"] for each in rounds)
        print(f"{name:<18}{rate:>12,.0f} steps/s {ratio:>7.2f} x CartPole")
    if not args.skip_start:
        print("First start {:.1f} s, later start {:.1f} s".format(*start_times()))


if __name__ == "__main__":
    main()
