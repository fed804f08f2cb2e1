"""Training in stages, with the native learner. A stopped run goes on from its last finished stage.

These scripts make the package's own policies, and so may use more than its public interface.
"""

import argparse
import random
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from typing import Any

import gymnasium as gym
from shaking import Tree

from suave_env import Outcome
from suave_env.learning.policies import Policy
from suave_env.learning.protocol import worlds_of
from suave_env.learning.training.ppo import PPO
from suave_env.learning.training.recipes import Settings

WORLDS = Settings().worlds
STEPS_PER_DRAW = 2_000_000


def start(description: str | None, env_id: str, configs: int) -> argparse.Namespace:
    """Read the command line."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--share", type=float, default=1.0, help="of each stage's steps")
    parser.add_argument("--configs", type=int, default=configs, help="to draw from at a time")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(f"run-{env_id}"))
    return parser.parse_args()


def new_worlds(env_id: str, unlimited: int, configs: list[Tree] | None = None) -> Any:
    """Each episode draws a level and a skill, but `unlimited` worlds have no human limits."""
    envs = gym.make_vec(env_id, WORLDS, level="all", skill=(0, 1), config=configs)
    worlds = worlds_of(envs)
    worlds.set_task(worlds.everyone[:: WORLDS // unlimited], {"skill": None})
    return envs


def saved_by(stage: str, args: argparse.Namespace) -> Path:
    return Path(args.out, stage, "policy.npz")


def finish(ppo: PPO, stage: str, args: argparse.Namespace) -> None:
    for path in (args.out / "policy.npz", saved_by(stage, args)):
        ppo.policy().save(path)


def new_ppo(envs: Any, settings: Settings, seed: int, after: Path | None = None) -> PPO:
    return PPO(worlds_of(envs), settings, seed * WORLDS, Policy.load(after) if after else None)


def learn(
    ppo: PPO,
    stage: str,
    steps: int,
    draw: Callable[[random.Random], Tree],
    args: argparse.Namespace,
) -> None:
    """Now and then, this keeps the policy and draws new configs, so none is learned by heart."""
    chance, total = random.Random(f"{args.seed} {stage}"), round(steps * args.share)
    wins: list[bool] = []
    while ppo.steps < total:
        wins.clear()
        configs = [draw(chance) for _ in range(args.configs)]
        ppo.worlds.set_task(ppo.worlds.everyone, {"config": configs})
        due = min(total, ppo.steps + STEPS_PER_DRAW)
        while ppo.steps < due:
            ppo.improve(ppo.steps / total, lambda end: wins.append(end.outcome is Outcome.WON))
        ppo.policy().save(args.out / stage / "checkpoints" / f"{ppo.steps}.npz")
        print(f"{stage}: {ppo.steps:,} steps, {fmean(wins or [0]):.0%} wins", flush=True)
    finish(ppo, stage, args)
