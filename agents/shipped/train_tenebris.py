"""Train a `learned` policy for Tenebris: clone `scripted`, and then improve on it with PPO.

A config has a difficulty, shaken numbers, maps that may be mirrored, and each boss as a level of
its own, since weak players seldom reach one.
"""

import random

from behavior_cloning import Recipe, main
from shaking import Tree, shake

import suave_env


def draw_config(chance: random.Random) -> Tree:
    config = suave_env.load_config("tenebris").to_dict()
    spread = chance.choice([0.0, 0.15, 0.3])
    config["difficulty"] = chance.choice(["easy", "normal", "normal", "champion"])
    shake(config["hero"], ["speed"], spread / 2, chance)
    for kind in config["monsters"].values():
        shake(kind, ["hp", "speed", "damage", "windup", "energy"], spread, chance)
    for boss in ("emissary", "archon", "sovereign"):
        shake(config[boss], ["hp", "pause", "sheds"], spread, chance)
    for mechanic in (config["weapons"]["explosion"], config["weapons"]["ray"], config["upgrades"]):
        mechanic["enabled"] = chance.random() > 0.04
    for name, drawn in config["maps"].items():
        across, down = chance.choice([1, -1]), chance.choice([1, -1])
        config["maps"][name] = "\n".join(row[::across] for row in drawn.split()[::down])
    levels = config["levels"]
    for level in levels.values():
        shake(level["carry"], ["experience"], spread, chance)
    for number, (level, later) in enumerate([("1", "2"), ("2", "3"), ("3", "3")], start=4):
        levels[number] = levels[level] | {"arenas": [], "carry": levels[later]["carry"]}
    return config


if __name__ == "__main__":
    recipe = Recipe(
        "Tenebris-v0", draw_config, cloning_steps=3_000_000, ppo_steps=32_000_000, gamma=0.995
    )
    main(recipe, __doc__)
