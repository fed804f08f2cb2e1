"""A curriculum with `set_task`: a level is added whenever the agent wins most of its games."""

import argparse

import numpy as np
import torch
from stable_baselines3 import PPO

import suave_env

LAST_LEVEL = 5
WORLDS, STEPS_PER_UPDATE = 256, 32


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--steps", type=int, default=100_000, help="in each round")
    parser.add_argument(
        "--promote-at", type=float, default=0.8, help="the win rate that adds a level"
    )
    args = parser.parse_args()

    torch.set_num_threads(1)
    venv = suave_env.make_sb3_vec("Suave-v0", num_envs=WORLDS, level=1)
    model = PPO(
        "MlpPolicy",
        venv,
        n_steps=STEPS_PER_UPDATE,
        batch_size=1024,
        n_epochs=2,
        learning_rate=1.5e-3,
        gae_lambda=0.9,
        ent_coef=0.01,
        seed=0,
    )
    hardest = 1
    for _ in range(args.rounds):
        model.learn(args.steps, reset_num_timesteps=False)
        wins = float(np.mean(model.ep_success_buffer or [0]))  # of the last 100 episodes
        print(f"{model.num_timesteps:>9,} steps: {wins:4.0%} wins on levels 1 to {hardest}")
        if wins >= args.promote_at and hardest < LAST_LEVEL:
            hardest += 1
            venv.env_method("set_task", level=list(range(1, hardest + 1)))  # from each next reset


if __name__ == "__main__":
    main()
