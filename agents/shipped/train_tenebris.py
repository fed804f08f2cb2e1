"""Train a `learned` policy for Tenebris: clone `scripted`, and then improve on it with PPO.

A config has a generated or shipped level, a difficulty, shaken numbers and maps that may be
mirrored or short of energy. Each boss also comes alone, since weak players seldom reach one.
"""

import random
from dataclasses import replace

from configs import Tree, one_level, shake, switch_some_off
from stages import IMPROVING, WORLDS, start

LEAN_SHARE = 0.35  # of levels that have no pickups, for a hero who has only the first weapon
SECONDS_PER_ROOM = 150  # so that a stalemate wastes little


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


if __name__ == "__main__":
    run = start(__doc__, "tenebris", draw_config)
    first = run.improved(run.args.start or run.cloned(3_000_000), 60_000_000, IMPROVING)
    second = run.improved(first, 50_000_000, IMPROVING, "again", unlimited=WORLDS // 3)
    gently = replace(IMPROVING, muon_rate=0.003, entropy_weight=0.002)
    run.improved(second, 40_000_000, gently, "gently", unlimited=WORLDS // 3)
