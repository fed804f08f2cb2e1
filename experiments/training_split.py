"""How the time of `suave train`'s PPO splits between environment, SB3 adapter and learner."""

import argparse
import time
from collections import Counter
from typing import Any

import suave_env
from suave_env.learning.protocol import worlds_of
from suave_env.learning.training.recipes import RECIPES
from suave_env.learning.training.sb3 import new_model, prepare_torch


def clock(owner: Any, method: str, part: str, spent: Counter[str]) -> None:
    """Add the time spent in a method to `spent[part]`."""
    untimed = getattr(owner, method)

    def timed(*arguments: Any) -> Any:
        start = time.perf_counter_ns()
        result = untimed(*arguments)
        spent[part] += time.perf_counter_ns() - start
        return result

    setattr(owner, method, timed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    steps = parser.parse_args().steps

    prepare_torch()
    venv = suave_env.make_sb3_vec("Suave-v0", RECIPES["ppo"].worlds, level="all")
    model, spent = new_model("ppo", venv, seed=0), Counter[str]()
    model.learn(1)  # loads the compiled loops
    for method in ("step", "look", "next_episode"):
        clock(worlds_of(venv), method, "environment", spent)
    clock(venv, "step", "both", spent)
    clock(model, "learn", "all", spent)
    model.learn(steps)
    print(f"environment {spent['environment'] / spent['all']:.1%}")
    print(f"adapter     {(spent['both'] - spent['environment']) / spent['all']:.1%}")
    print(f"learner     {1 - spent['both'] / spent['all']:.1%}")


if __name__ == "__main__":
    main()
