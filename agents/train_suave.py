"""Reproduce Suave's `learned` policy: one network for every level, skill and config.

Each episode draws a config, a level and a skill. A config has the shipped levels with their main
numbers shaken, three generated levels with kinds of their own, and now and then a mechanic off.
"""

import argparse
import random
from pathlib import Path
from typing import Any

import torch
from shaking import NewConfigs, shake
from stable_baselines3 import PPO
from stable_baselines3.common.logger import configure

import suave_env

STAGES: list[tuple[int, float, dict[str, Any]]] = [
    # Steps, first learning rate, settings. The second stage looks further ahead and explores less.
    (60_000_000, 1.2e-3, {"n_steps": 64, "batch_size": 2048, "gamma": 0.99, "ent_coef": 0.005}),
    (28_000_000, 6e-4, {"n_steps": 128, "batch_size": 4096, "gamma": 0.995, "ent_coef": 0.002}),
]
WORLDS = 256
UNLIMITED_WORLDS = range(32)  # the rest play under human limits
CONFIGS = 200
FIRST_GENERATOR_SEED = 1 << 32  # so that the seeds people try give levels it has never seen
SHAKEN = {
    "player": ("hp", "speed"),
    "swing": ("cooldown",),
    "near_miss": ("bonus_per_dmg",),
}
SHAKEN_IN_KINDS = ("hp", "dmg", "fire_delay", "speed", "range", "projectile_speed")


def draw_config(chance: random.Random) -> dict[str, Any]:
    config = suave_env.load_config("suave").to_dict()
    spread = chance.choice([0.0, 0.15, 0.3, 0.45])
    tables = [(config[section], keys, spread * 0.6) for section, keys in SHAKEN.items()]
    tables += [(kind, SHAKEN_IN_KINDS, spread) for kind in config["enemies"].values()]
    tables += [(level, ("count",), spread) for level in config["levels"].values()]
    for table, keys, most in tables:
        shake(table, keys, most, chance)
    for mechanic in ("dash", "parry", "near_miss"):
        config[mechanic]["enabled"] = chance.random() > 0.04
    seed = FIRST_GENERATOR_SEED + chance.getrandbits(32)
    generated = suave_env.generate_levels("suave", 3, seed).to_dict()
    config["enemies"] = generated["enemies"] | config["enemies"]
    config["levels"] |= {int(number) + 5: level for number, level in generated["levels"].items()}
    return config


def train(stage: int, args: argparse.Namespace) -> None:
    """One stage, from the model that the one before it saved."""
    steps, learning_rate, settings = STAGES[stage]
    seed, folder = args.seed * len(STAGES) + stage, args.out / f"stage-{stage + 1}"
    venv = suave_env.make_sb3_vec("Suave-v0", num_envs=WORLDS, level="all", skill=(0, 1))
    venv.env_method("set_task", skill=None, indices=UNLIMITED_WORLDS)
    model = PPO(
        "MlpPolicy",
        venv,
        n_epochs=2,
        learning_rate=lambda remaining: learning_rate * max(remaining, 0.0),
        gae_lambda=0.9,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        stats_window_size=2000,
        seed=seed * WORLDS,
        **settings,
    )
    if stage:
        model.set_parameters(str(args.out / f"stage-{stage}" / "model.zip"))
    model.set_logger(configure(str(folder), ["stdout", "csv"]))
    configs = NewConfigs(draw_config, args.configs, seed, folder / "checkpoints")
    model.learn(round(steps * args.share), configs, log_interval=30)
    model.save(folder / "model.zip")
    suave_env.export_policy(model, args.out / "policy.npz")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1.0, help="of each stage's steps")
    parser.add_argument("--configs", type=int, default=CONFIGS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path("run-learned"))
    args = parser.parse_args()

    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    for stage in range(len(STAGES)):
        if not (args.out / f"stage-{stage + 1}" / "model.zip").exists():
            train(stage, args)


if __name__ == "__main__":
    main()
