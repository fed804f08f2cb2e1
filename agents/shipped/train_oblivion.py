"""Train a `learned` policy for Oblivion: clone `scripted`, and then improve on it with PPO.

A config has a class, two abilities, shaken numbers and other upgrades. The boss is also a level of
its own, since weak players seldom reach it.
"""

import random
from collections import Counter

from behavior_cloning import Recipe, main
from shaking import Tree, shake

import suave_env

ABILITIES = ["blink", "blast", "shield", "heal"]


def draw_config(chance: random.Random) -> Tree:
    config = suave_env.load_config("oblivion").to_dict()
    spread = chance.choice([0.0, 0.15, 0.3])
    config["hero"]["class"] = chance.choice(list(config["classes"]))
    if chance.random() < 0.6:
        config["hero"]["abilities"] = chance.sample(ABILITIES, 2)
    for own in config["classes"].values():
        shake(own, ["hp", "speed", "power", "rate"], spread / 2, chance)
    for kind in config["enemies"].values():
        shake(kind, ["hp", "speed", "power", "range", "windup", "blow_radius"], spread, chance)
    shake(config["boss"], ["ring_every", "orbs", "orb_speed", "orb_power"], spread, chance)
    for mechanic in (config["abilities"], config["upgrades"]):
        mechanic["enabled"] = chance.random() > 0.05
    levels = config["levels"]
    for level in levels.values():
        level["time_limit"] /= 4  # so that a stalemate wastes little
        if chance.random() < 0.5:
            picks = chance.choices(config["upgrades"]["order"], k=level["carry"]["unspent"])
            level["carry"] = {"upgrades": Counter(picks)}
    levels[11] = levels["10"] | {"count": 0}
    return config


if __name__ == "__main__":
    recipe = Recipe(
        "Oblivion-v0", draw_config, cloning_steps=1_500_000, ppo_steps=24_000_000, gamma=0.99
    )
    main(recipe, __doc__)
