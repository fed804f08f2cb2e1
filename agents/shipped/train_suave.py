"""Train a `learned` policy for Suave: one network for every level, skill and config.

Each episode draws a config, a level and a skill. A config has the shipped levels with their main
numbers shaken, three generated levels with kinds of their own, and now and then a mechanic off.
"""

import random

from shaking import Tree, shake
from stages import learn, new_ppo, new_worlds, saved_by, start

import suave_env
from suave_env.learning.training.recipes import NATIVE_FINE_TUNING, Settings

STAGES = {
    "from-nothing": (60_000_000, Settings(rollout_steps=64, minibatch=4096, muon_rate=0.02)),
    "polishing": (28_000_000, NATIVE_FINE_TUNING),  # which looks further ahead and explores less
}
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


def main() -> None:
    args, before = start(__doc__, "Suave-v0", CONFIGS), None
    for number, (stage, (steps, settings)) in enumerate(STAGES.items()):
        if not saved_by(stage, args).exists():
            envs, seed = new_worlds("Suave-v0", UNLIMITED_WORLDS), args.seed * len(STAGES) + number
            learn(new_ppo(envs, settings, seed, before), stage, steps, draw_config, args)
        before = saved_by(stage, args)


if __name__ == "__main__":
    main()
