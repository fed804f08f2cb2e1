"""Train a `learned` policy for Oblivion: clone `scripted`, and then improve on it with PPO.

A config has a generated or shipped wave, a class, two abilities, shaken numbers and other upgrades.
The boss also comes alone, since weak players seldom reach it.
"""

import random
from collections import Counter
from dataclasses import replace

from configs import Tree, one_level, shake, switch_some_off
from stages import IMPROVING, start

ABILITIES = ["blink", "blast", "shield", "heal"]


def draw_config(chance: random.Random) -> Tree:
    config, level = one_level("oblivion", 0.6, chance)
    spread = chance.choice([0.0, 0.15, 0.3])
    config["hero"]["class"] = chance.choice(list(config["classes"]))
    if chance.random() < 0.6:
        config["hero"]["abilities"] = chance.sample(ABILITIES, 2)
    for own in config["classes"].values():
        shake(own, ["hp", "speed", "power", "rate"], spread / 2, chance)
    for kind in config["enemies"].values():
        shake(kind, ["hp", "speed", "power", "range", "windup", "blow_radius"], spread, chance)
    shake(config["boss"], ["ring_every", "orbs", "orb_speed", "orb_power"], spread, chance)
    switch_some_off([config["abilities"], config["upgrades"]], chance)
    level["time_limit"] /= 4  # so that a stalemate wastes little
    if chance.random() < 0.5:
        picks = chance.choices(config["upgrades"]["order"], k=level["carry"]["unspent"])
        level["carry"] = {"upgrades": Counter(picks)}
    if chance.random() < 0.05:
        level |= {"count": 0, "boss": "oblivion", "carry": {"unspent": 9}, "time_limit": 200}
    return config


if __name__ == "__main__":
    run = start(__doc__, "oblivion", draw_config)
    run.improved(
        run.args.start or run.cloned(1_500_000), 40_000_000, replace(IMPROVING, gamma=0.99)
    )
