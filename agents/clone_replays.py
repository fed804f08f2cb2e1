"""Behaviour cloning: learn to play as the given replays do.

The game keeps your own runs. To record a bot's: suave watch --agent scripted --save 0.replay
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.evaluation import evaluate_policy

import suave_env

BATCH = 256
TEST_SEED = 1 << 40


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replays", type=Path, nargs="+")
    parser.add_argument("--epochs", type=int, default=60)
    parser.add_argument("--episodes", type=int, default=100, help="to test with")
    parser.add_argument("--out", type=Path, default=Path("run-cloned/policy.npz"))
    args = parser.parse_args()

    replays = [suave_env.load_replay(path) for path in args.replays]
    runs = [replay.transitions(action_type="multi_discrete", frame_skip=4) for replay in replays]
    seen = torch.from_numpy(np.concatenate([run.observations for run in runs]))
    done = torch.from_numpy(np.concatenate([run.actions for run in runs]))

    torch.set_num_threads(1)
    levels = sorted({replay.level for replay in replays})
    venv = suave_env.make_sb3_vec("Suave-v0", args.episodes, level=levels, config=replays[0].config)
    model = PPO(
        "MlpPolicy", venv, learning_rate=2e-3, seed=0
    )  # for its network: PPO can go on from it
    for _ in range(args.epochs):
        for rows in torch.randperm(len(seen)).split(BATCH):  # type: ignore[no-untyped-call]
            loss = -model.policy.evaluate_actions(seen[rows], done[rows])[1].mean()
            model.policy.optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            model.policy.optimizer.step()

    suave_env.export_policy(model, args.out)
    venv.seed(TEST_SEED)
    mean, _ = evaluate_policy(model, venv, args.episodes)
    print(f"Cloned {len(seen):,} steps into {args.out}. Mean return on new seeds: {mean:.2f}")


if __name__ == "__main__":
    main()
