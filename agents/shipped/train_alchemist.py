"""Train a `learned` policy for Alchemist: clone `scripted`, improve on it, and unstick it.

A config has shaken enemies, maps that may be mirrored, and a checkpoint to start each level from.
"""

import random

from behavior_cloning import Recipe, main
from shaking import Tree, shake
from unstick_alchemist import unstick

import suave_env

SECONDS_PER_SEGMENT = 70  # so that a stalemate wastes little


def draw_config(chance: random.Random) -> Tree:
    config = suave_env.load_config("alchemist").to_dict()
    spread = chance.choice([0.0, 0.1, 0.25])
    for kind in config["enemies"].values():
        shake(kind, ["hp", "speed", "walk_time", "interval", "shot_speed"], spread, chance)
    config["reward"]["hurt"] *= 2.5  # lost health is also missed in the next level
    shake(config["horde"], ["interval"], spread, chance)
    for name, drawn in config["maps"].items():
        if chance.random() < 0.25:
            config["maps"][name] = "\n".join(row[::-1] for row in drawn.split())
    for level in config["levels"].values():
        segments = len(level["segments"])
        level["start"] = chance.randint(1, segments)
        level["time_limit"] = SECONDS_PER_SEGMENT * (segments + 1 - level["start"])
        level["carry"]["max_hp"] = chance.choice([30, 50, 50, 70])
        level["carry"]["health"] = chance.choice([1, chance.uniform(0.2, 1)])
    return config


if __name__ == "__main__":
    recipe = Recipe(
        "Alchemist-v0",
        draw_config,
        cloning_steps=2_000_000,
        ppo_steps=16_000_000,
        gamma=0.99,
    )
    unstick(recipe, main(recipe, __doc__))
