"""Train PPO on all five levels of Suave with plain Stable-Baselines3, save it, and test it."""

import argparse

import gymnasium as gym
import numpy as np
import torch
from stable_baselines3 import PPO

import suave_env

LEVELS = range(1, 6)
WORLDS = 256
TEST_SEED = 1 << 40  # training uses seeds from 0


def train(steps: int, seed: int) -> PPO:
    torch.set_num_threads(1)  # the network is too small to gain from more
    torch.distributions.Distribution.set_default_validate_args(False)
    model = PPO(
        "MlpPolicy",
        suave_env.make_sb3_vec("Suave-v0", num_envs=WORLDS, level="all"),
        n_steps=64,
        batch_size=2048,
        n_epochs=2,
        learning_rate=lambda remaining: 1.5e-3 * max(remaining, 0.0),
        gae_lambda=0.9,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        seed=seed * WORLDS,
        verbose=1,
    )
    return model.learn(steps, log_interval=50)


def win_rate(model: PPO, level: int, episodes: int) -> float:
    """Each world plays one episode to its end: the first few to finish would be the short ones."""
    envs = gym.make_vec("Suave-v0", num_envs=episodes, level=level)
    observations, _ = envs.reset(seed=TEST_SEED)
    outcomes = np.full(episodes, suave_env.Outcome.RUNNING)
    while (running := outcomes == suave_env.Outcome.RUNNING).any():
        observations, _, _, _, info = envs.step(model.predict(observations, deterministic=True)[0])
        outcomes[running] = info["outcome"][running]
    return float(np.mean(outcomes == suave_env.Outcome.WON))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=6_000_000)
    parser.add_argument("--episodes", type=int, default=200, help="to test on each level")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", default="ppo_suave.zip")
    args = parser.parse_args()

    model = train(args.steps, args.seed)
    model.save(args.out)
    for level in LEVELS:
        print(f"level {level}: {win_rate(model, level, args.episodes):.1%} wins")


if __name__ == "__main__":
    main()
