"""Train a `learned` policy for Tenebris: clone `scripted`, and then improve on it with PPO.

A config has a generated or shipped level, a difficulty, shaken numbers and maps that may be
mirrored or short of energy. Each boss also comes alone, since weak players seldom reach one.
"""

import random
from dataclasses import replace
from typing import Any

import numpy as np
from configs import Tree, one_level, shake, switch_some_off
from stages import IMPROVING, WORLDS, start

from suave_env.learning.training.ppo import PPO

LEAN_SHARE = 0.35  # of levels that have no pickups, for a hero who has only the first weapon
SECONDS_PER_ROOM = 150  # so that a stalemate wastes little
ENERGY_PRICE = 0.0025  # so a shot of the first weapon costs about two thirds of what a hit pays


def draw_config(chance: random.Random) -> Tree:
    is_lean = chance.random() < LEAN_SHARE
    config, level = one_level("tenebris", 1 if is_lean else 0.7, chance, 0.4 if is_lean else 1)
    if is_lean:
        level["carry"] = {"experience": 0}
    spread = chance.choice([0.0, 0.15, 0.3])
    config["difficulty"] = chance.choice(["easy", "normal", "normal", "champion"])
    shake(config["hero"], ["speed"], spread / 2, chance)
    for kind in config["monsters"].values():
        shake(kind, ["hp", "speed", "damage", "windup", "energy"], spread, chance)
    for boss in ("emissary", "archon", "sovereign"):
        shake(config[boss], ["hp", "pause", "sheds"], spread, chance)
    shake(level["carry"], ["experience"], spread, chance)
    weapons = config["weapons"]
    switch_some_off(
        [weapons["explosion"], weapons["ray"], config["upgrades"], config["experience"]], chance
    )
    left_out = dict.fromkeys(map(ord, "E123*" if is_lean else chance.choice(["", "", "E123"])), ".")
    for name, drawn in config["maps"].items():
        across, down = chance.choice([1, -1]), chance.choice([1, -1])
        rows = drawn.translate(left_out).split()
        config["maps"][name] = "\n".join(row[::across] for row in rows[::down])
    if level["boss"] == "none":
        level["time_limit"] = SECONDS_PER_ROOM * len(level["arenas"])
    elif chance.random() < 0.4:
        level["arenas"] = []
        level["carry"]["experience"] += 300
    return config


def draw_hungry_config(chance: random.Random) -> Tree:
    """Half are one room with a few sturdy monsters and no pickups, where a beginner runs dry."""
    if chance.random() < 0.5:
        return draw_config(chance)
    config, level = one_level("tenebris", 1, chance, 0.3)
    name, letters = level["arenas"][0], config["legend"]
    level |= {"arenas": [name], "boss": "none", "crowd": 0, "carry": {"experience": 0}}
    level["time_limit"] = SECONDS_PER_ROOM
    glyphs = list(config["maps"][name].translate(dict.fromkeys(map(ord, "E123?"), ".")))
    stands = [at for at, glyph in enumerate(glyphs) if glyph in letters]
    for at in stands:
        glyphs[at] = "."
    floors = [at for at, glyph in enumerate(glyphs) if glyph == "."]
    for at in chance.sample(floors, chance.randint(1, 6)):
        glyphs[at] = chance.choice(["h", "h", "h", "p", "p", "r", chance.choice(list(letters))])
    config["maps"][name] = "".join(glyphs)
    return config


class Thrifty(PPO):
    """It pays for energy at once. A wasted shot otherwise costs too late for PPO to notice."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._spent = np.zeros(WORLDS)

    def rewards(self, span: slice) -> Any:
        spent = self.worlds.slots["world"]["stats"]["energy_spent"][span]
        now, self._spent[span] = np.maximum(0, spent - self._spent[span]), spent
        return super().rewards(span) - ENERGY_PRICE * now


if __name__ == "__main__":
    run = start(__doc__, "tenebris", draw_config)
    first = run.improved(run.args.start or run.cloned(3_000_000), 60_000_000, IMPROVING)
    second = run.improved(first, 50_000_000, IMPROVING, "again", unlimited=WORLDS // 3)
    gently = replace(IMPROVING, muon_rate=0.003, entropy_weight=0.002)
    third = run.improved(second, 40_000_000, gently, "gently", unlimited=WORLDS // 3)
    thrifty = replace(run, learner=Thrifty)
    fourth = thrifty.improved(third, 24_000_000, gently, "thrifty", WORLDS // 3)
    hungry = replace(thrifty, draw_config=draw_hungry_config)
    hungry.improved(fourth, 34_000_000, gently, "hungry", WORLDS // 2)
