"""Reproduce Suave's `learned` policy: one network for every level, skill and config.

Each episode draws a config, a level and a skill. A config has the shipped levels with their main
numbers shaken, three generated levels with kinds of their own, and now and then a mechanic off.
"""

import argparse
import random
from typing import Any

from shaking import Tree, shake
from stages import learn, new_ppo, new_worlds, saved_by, start

import suave_env

STAGES: list[tuple[int, float, dict[str, Any]]] = [
    # Steps, first learning rate, settings. The second stage looks further ahead and explores less.
    (60_000_000, 1.2e-3, {"n_steps": 64, "batch_size": 2048, "gamma": 0.99, "ent_coef": 0.005}),
    (28_000_000, 6e-4, {"n_steps": 128, "batch_size": 4096, "gamma": 0.995, "ent_coef": 0.002}),
]
UNLIMITED_WORLDS = 32
CONFIGS = 200
FIRST_GENERATOR_SEED = 1 << 32  # so that the seeds people try give levels it has never seen
SHAKEN = {
    "player": ("hp", "speed"),
    "swing": ("cooldown",),
    "near_miss": ("bonus_per_dmg",),
}
SHAKEN_IN_KINDS = ("hp", "dmg", "fire_delay", "speed", "range", "projectile_speed")


def draw_config(chance: random.Random) -> Tree:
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
    seed = args.seed * len(STAGES) + stage
    model = new_ppo(new_worlds("Suave-v0", UNLIMITED_WORLDS), learning_rate, seed, **settings)
    if stage:
        model.set_parameters(str(saved_by(f"stage-{stage}", args)))
    learn(model, f"stage-{stage + 1}", steps, draw_config, seed, args)


def main() -> None:
    args = start(__doc__, "Suave-v0", CONFIGS)
    for stage in range(len(STAGES)):
        if not saved_by(f"stage-{stage + 1}", args).exists():
            train(stage, args)


if __name__ == "__main__":
    main()
