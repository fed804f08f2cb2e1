"""Training in stages of PPO. A run that was stopped goes on from its last finished stage."""

import argparse
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from shaking import Tree
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure
from stable_baselines3.common.vec_env import VecEnv

import suave_env

WORLDS = 256
STEPS_PER_DRAW = 2_000_000


class NewConfigs(BaseCallback):
    """Now and then, keeps the policy and replaces the configs, so that none is learned by heart."""

    def __init__(
        self, draw: Callable[[random.Random], Tree], count: int, seed: int, checkpoints: Path
    ) -> None:
        super().__init__()
        self.draw, self.count, self.checkpoints = draw, count, checkpoints
        self.chance, self.due = random.Random(seed), 0

    def _on_step(self) -> bool:
        if self.num_timesteps >= self.due:
            suave_env.export_policy(self.model, self.checkpoints / f"{self.due}.npz")
            self.due += STEPS_PER_DRAW
            configs = [self.draw(self.chance) for _ in range(self.count)]
            self.training_env.env_method("set_task", config=configs)
        return True


def start(description: str | None, env_id: str, configs: int) -> argparse.Namespace:
    """Set torch up, and read the command line."""
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--share", type=float, default=1.0, help="of each stage's steps")
    parser.add_argument("--configs", type=int, default=configs, help="to draw from at a time")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(f"run-{env_id}"))
    return parser.parse_args()


def new_worlds(env_id: str, unlimited: int, config: list[Tree] | None = None) -> VecEnv:
    """Each episode draws a level and a skill, but `unlimited` worlds have no human limits."""
    venv = suave_env.make_sb3_vec(env_id, WORLDS, level="all", skill=(0, 1), config=config)
    venv.env_method("set_task", skill=None, indices=range(unlimited))
    return venv


def new_ppo(venv: VecEnv, learning_rate: float, seed: int, **settings: Any) -> PPO:
    return PPO(
        "MlpPolicy",
        venv,
        learning_rate=lambda remaining: learning_rate * max(remaining, 0.0),
        n_epochs=2,
        gae_lambda=0.9,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        stats_window_size=1000,
        seed=seed * WORLDS,
        **settings,
    )


def saved_by(stage: str, args: argparse.Namespace) -> Path:
    return Path(args.out, stage, "model.zip")


def learn(
    model: PPO,
    stage: str,
    steps: int,
    draw: Callable[[random.Random], Tree],
    seed: int,
    args: argparse.Namespace,
) -> None:
    folder = args.out / stage
    model.set_logger(configure(str(folder), ["stdout", "csv"]))
    configs = NewConfigs(draw, args.configs, seed, folder / "checkpoints")
    model.learn(round(steps * args.share), configs, log_interval=30)
    suave_env.export_policy(model, args.out / "policy.npz")
    model.save(saved_by(stage, args))
