"""Steps per second as multiples of CartPole's in the same run, with memory and start-up times.

Suave's level 4, default arguments, and random actions drawn beforehand, on one core (pinned, on
Linux) unless a case says otherwise. The cases take turns, and each figure is the median over the
rounds. Other projects' environments are measured too, if they are installed: pip install ".[bench]"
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
from contextlib import suppress
from itertools import cycle, islice
from typing import Any

import gymnasium as gym
import psutil

import suave_env

Case = Callable[[], int]
"""Takes some steps, and returns how many."""

YARDSTICK = "CartPole-v1"
TWO_THREADS = "Batch of 8,192, two threads"
CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
LEVELS = {"Tenebris": [1, 2, 3], "Oblivion": [5, 10], "Alchemist": [1, 4]}
PAIRS = {
    TWO_THREADS: "Batch of 8,192",
    "With event_counts": "Batch of 1,024",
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


def counting(envs: Any, case: Case) -> Case:
    """The same, with `event_counts` read after each step."""
    step = envs.step
    envs.step = lambda actions: (step(actions), envs.event_counts)
    return case


def recorded(envs: Any, warm_up: int, length: int) -> Case:
    """The `scripted` bot's play, over and over, with the bot itself left out of the timing."""
    bot, observations = suave_env.load_agent("scripted", envs), envs.reset(seed=0)[0]
    for _ in range(warm_up):
        observations = envs.step(bot.predict(observations)[0])[0]
    start, actions = envs.clone_state(), []
    for _ in range(length):
        actions.append(bot.predict(observations)[0])
        observations = envs.step(actions[-1])[0]
    steps = cycle(range(length))

    def run() -> int:
        step = next(steps)
        if step == 0:
            envs.restore_state(start)
        envs.step(actions[step])
        return len(observations)

    return run


def suave_cases(warm_up: int) -> dict[str, Case]:
    def suave(size: int, *, counts: bool = False, **arguments: Any) -> Case:
        envs = gym.make_vec("Suave-v0", num_envs=size, level=4, **arguments)
        envs.reset(seed=0)
        case = batch(envs, envs.action_space, size, warm_up)
        return counting(envs, case) if counts else case

    cases = {YARDSTICK: single(gym.make(YARDSTICK)), "Batch of 10,240": suave(10_240)}
    print(f"Memory with a batch of 10,240: {psutil.Process().memory_info().rss / 1e6:.0f} MB")
    return cases | {
        "Batch of 1,024": suave(1024),
        "With event_counts": suave(1024, counts=True),
        "One environment": single(gym.make("Suave-v0", level=4)),
        "Batch of 8,192": suave(8192),
        TWO_THREADS: suave(8192, num_threads=2),
        "Pixels, batch of 256": suave(256, obs_type="pixels"),
        "64 enemies, batch of 1,024": suave(1024, config={"levels.4.count": 64}),
    }


def game_cases(game: str, levels: list[int], warm_up: int) -> dict[str, Case]:
    """Random play reaches no boss. The bot does, on the last of `levels`."""
    cases = {}
    for level in levels:
        envs = gym.make_vec(f"{game}-v0", num_envs=1024, level=level)
        envs.reset(seed=0)
        cases[f"{game} {level}, batch of 1,024"] = batch(envs, envs.action_space, 1024, warm_up)
    envs = gym.make_vec(f"{game}-v0", num_envs=1024, level=levels[-1])
    played = recorded(envs, 2 * warm_up, 2 * warm_up + 1)
    return cases | {f"{game} {levels[-1]}, scripted, 1,024": played}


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


def pin(cores: list[int]) -> None:
    """Each thread has an affinity of its own, and EnvPool's worker is a thread."""
    if hasattr(os, "sched_setaffinity"):
        for thread in psutil.Process().threads():
            with suppress(ProcessLookupError):
                os.sched_setaffinity(thread.id, cores)


def steps_per_second(name: str, case: Case, seconds: float) -> float:
    pin(CORES if name == TWO_THREADS else CORES[-1:])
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

    cases = suave_cases(args.warm_up)
    for game, levels in LEVELS.items():
        cases |= game_cases(game, levels, args.warm_up)
    cases |= other_cases(args.warm_up)
    rounds = [
        {name: steps_per_second(name, case, args.seconds) for name, case in cases.items()}
        for _ in range(args.rounds)
    ]
    pin(CORES)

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
