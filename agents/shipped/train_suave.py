"""Train a `learned` policy for Suave: PPO from nothing, and then more gently and looking further.

A config has a generated or shipped level, shaken numbers, and now and then a mechanic off.
"""

import random
from dataclasses import replace

from configs import Tree, one_level, shake, switch_some_off
from stages import IMPROVING, start

from suave_env.learning.training.recipes import Settings

FROM_NOTHING = Settings(rollout_steps=64, minibatch=4096, muon_rate=0.02)
SHAKEN = {"player": ("hp", "speed"), "swing": ("cooldown",), "near_miss": ("bonus_per_dmg",)}
SHAKEN_IN_KINDS = ("hp", "dmg", "fire_delay", "speed", "range", "projectile_speed")


def draw_config(chance: random.Random) -> Tree:
    config, level = one_level("suave", 0.6, chance)
    spread = chance.choice([0.0, 0.15, 0.3, 0.45])
    for table, keys in SHAKEN.items():
        shake(config[table], keys, spread * 0.6, chance)
    for name in dict.fromkeys(level["enemies"]):
        shake(config["enemies"][name], SHAKEN_IN_KINDS, spread, chance)
    shake(config["arena"], ["width", "height"], spread * 0.6, chance)
    switch_some_off([config["dash"], config["parry"], config["near_miss"]], chance)
    return config


if __name__ == "__main__":
    run = start(__doc__, "suave", draw_config)
    first = run.args.start or run.improved(None, 60_000_000, FROM_NOTHING, "from-nothing")
    run.improved(first, 40_000_000, replace(IMPROVING, entropy_weight=0.001, muon_rate=0.002))
