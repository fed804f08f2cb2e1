"""Time to compile and time per step, as ratios to those of another checkout, such as a release.

Each checkout gets a process with an empty cache. The two take turns, and each figure for steps is
the median of the rounds' ratios. All times are processor time. Under 1, this checkout is faster.
Each batch plays all levels with random actions.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from suave_env.registry import GAMES

HERE = Path(__file__).parents[1]
WORKER = """
import sys, time
import gymnasium as gym
import psutil

def timed(run):
    start = time.process_time()
    run()
    print(time.process_time() - start, flush=True)

def start():
    global one, many
    one = gym.make(f"suave_env:{sys.argv[1]}", level="all")
    many = gym.make_vec(sys.argv[1], 1024, level="all")
    for env in (one, many):
        env.reset(seed=0)
        env.action_space.seed(0)
        env.step(env.action_space.sample())

def step_one():
    for action in actions[one]:
        if one.step(action)[2]:
            one.reset()

def step_many():
    for action in actions[many]:
        many.step(action)

timed(start)
for _ in range(200):  # past the quiet opening
    many.step(many.action_space.sample())
counts = {one: 2000, many: 20}
actions = {env: [env.action_space.sample() for _ in range(n)] for env, n in counts.items()}

def memory():
    before = psutil.Process().memory_info().rss
    more = gym.make_vec(sys.argv[1], 4096, level="all")
    more.reset(seed=0)
    for _ in range(300):
        more.step(more.action_space.sample())
    print((psutil.Process().memory_info().rss - before) / 4096e3, flush=True)

for line in sys.stdin:
    memory() if "memory" in line else timed(globals()[line.strip()])
"""


def start(stack: ExitStack, checkout: Path, env_id: str) -> "subprocess.Popen[str]":
    cache = stack.enter_context(tempfile.TemporaryDirectory())
    worker = subprocess.Popen(
        [sys.executable, "-c", WORKER, env_id],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout), "NUMBA_CACHE_DIR": cache},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    return stack.enter_context(worker)


def answer(worker: "subprocess.Popen[str]", case: str = "") -> float:
    assert worker.stdin is not None
    assert worker.stdout is not None
    if case:
        print(case, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="The root of the other checkout.")
    parser.add_argument("--game", nargs="+", choices=GAMES, default=[*GAMES])
    parser.add_argument("--rounds", type=int, default=40)
    args = parser.parse_args()
    print("| Game | Compiling | One world's step | A step of 1,024 | KB a world, there and here |")
    print("|---|---|---|---|---|")
    for game in args.game:
        with ExitStack() as stack:
            ours, theirs = (
                start(stack, each.resolve(), GAMES[game].env_id) for each in (HERE, args.other)
            )
            ratios = [answer(ours) / answer(theirs)]
            for case in ("step_one", "step_many"):
                rounds = (answer(ours, case) / answer(theirs, case) for _ in range(args.rounds))
                ratios.append(statistics.median(rounds))
            sizes = ", ".join(f"{answer(each, 'memory'):.0f}" for each in (theirs, ours))
        print("", game, *(f"{ratio:.2f}" for ratio in ratios), sizes, "", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
