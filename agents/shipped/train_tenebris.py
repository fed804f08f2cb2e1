"""Train a `learned` policy for Tenebris: clone `scripted`, and then improve on it with PPO.

A config has a generated or shipped level, a difficulty, shaken numbers and maps that may be
mirrored or short of energy. Each boss also comes alone, since weak players seldom reach one.
The last stage clones a teacher, which evens out the policy's habits and saves its last energy.
"""

import random
import re
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
from configs import Tree, one_level, shake, switch_some_off
from scipy.linalg import block_diag
from stages import IMPROVING, WORLDS, start

from suave_env.games.tenebris.observation import HALF_DISTANCE, HALF_ENEMY_HP, HALF_ENERGY, WINDOW
from suave_env.kit import MOVES, RANKS
from suave_env.learning.networks import Layer
from suave_env.learning.policies import Policy
from suave_env.parts.compass import AIMS, MOVE_NAMES

LEAN_SHARE = 0.35  # of levels that have no pickups, for a hero who has only the first weapon
SECONDS_PER_ROOM = 150  # so that a stalemate wastes little
HUNGRY_SHARE = 0.3
ORB_NEAR = 0.4  # as the observation shows a way of about seven steps
RADIUS, SURE_WITHIN, LONGEST_SHOT = 0.45, 0.45, 5  # tiles
AIM_STEP, ENERGY_PER_HP = 2 * np.pi / len(AIMS), 2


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
    """Some are one room with a few sturdy monsters and no pickups, where a beginner runs dry."""
    if chance.random() > HUNGRY_SHARE:
        return draw_config(chance)
    config, level = one_level("tenebris", 1, chance, 0.3)
    name, letters = level["arenas"][0], config["legend"]
    level |= {"arenas": [name], "boss": "none", "crowd": 0, "carry": {"experience": 0}}
    level["time_limit"] = SECONDS_PER_ROOM
    emptied = dict.fromkeys(map(ord, ["E", "1", "2", "3", "?", "*", *letters]), ".")
    glyphs = list(config["maps"][name].translate(emptied))
    floors = [at for at, glyph in enumerate(glyphs) if glyph == "."]
    for at in chance.sample(floors, chance.randint(1, 6)):
        glyphs[at] = chance.choice(["h", "h", "h", "p", "p", "r", chance.choice(list(letters))])
    config["maps"][name] = "".join(glyphs)
    return config


def symmetric(policy: Policy) -> Policy:
    """One network that gives the mean of the policy's outputs on a map's four mirror images.

    Much of what differs between those is only the noise that PPO leaves behind.
    """
    (first, second, last), names = policy.layers, list(policy.about.fit.observation_names)
    mirrors = [_mirror(names, len(last.bias), x, y) for x, y in product((1, -1), repeat=2)]
    seen = np.hstack([first.weights[twins] * signs[:, None] for twins, signs, _ in mirrors])
    outputs = [Layer(last.weights[:, each], last.bias[each]) for _, _, each in mirrors]
    layers: list[Any] = [
        (seen, np.tile(first.bias, 4)),
        (block_diag(*[second.weights] * 4), np.tile(second.bias, 4)),
        (np.vstack([each.weights for each in outputs]) / 4, sum(each.bias for each in outputs) / 4),
    ]
    return Policy(
        policy.about, [Layer(*(np.asarray(x, np.float32) for x in own)) for own in layers]
    )


def _mirror(names: list[str], outputs: int, across: int, down: int) -> tuple[Any, Any, Any]:
    """The twin of each entry of an observation, its sign, and the twin of each output."""
    moves = [MOVES.index((across * x, down * y)) for x, y in MOVES]
    tiles = np.arange(WINDOW * WINDOW).reshape(WINDOW, WINDOW)[::down, ::across].flatten()
    renamed = {f"tiles.{tile}.": f"tiles.{twin}." for tile, twin in enumerate(tiles)}
    renamed |= {f"moves.{MOVE_NAMES[n]}.": f"moves.{MOVE_NAMES[m]}." for n, m in enumerate(moves)}
    twins = [re.sub(r"^\w+\.\w+\.", lambda m: renamed.get(m[0], m[0]), name) for name in names]
    axes = (re.search(r"[._]v?([xy])$", name) for name in names)
    signs = [{"x": across, "y": down}[axis[1]] if axis else 1 for axis in axes]
    aims = down * (np.arange(len(AIMS)) * across + (across < 0) * len(AIMS) // 2) % len(AIMS)
    actions = np.r_[moves, len(MOVES) + aims, len(MOVES) + len(AIMS) : outputs]
    return list(map(names.index, twins)), np.array(signs), actions


class Marksman:
    """A teacher that plays as `policy`, but with no orb near takes only sure shots, and saves them.

    A monster gives energy back only when it dies. A wasted shot costs too late for PPO to notice.
    """

    def __init__(self, policy: Any, names: list[str]) -> None:
        self._policy, self._names = policy, names

    def predict(self, seen: Any, deterministic: bool = True) -> tuple[Any, None]:
        def read(name: str, half: float = 0) -> Any:
            """`half` turns an amount back into its unit."""
            values = seen[:, self._names.index(name)]
            return half * values / (1.0001 - abs(values)) if half else values

        actions, _ = self._policy.predict(seen, deterministic=deterministic)
        is_orb_near = (read("ways.energy.present") > 0) & (read("ways.energy.distance") < ORB_NEAR)
        is_short = (read("hero.weapons.simple.chosen") > 0) & ~is_orb_near
        hp, gap = read("target.hp", HALF_ENEMY_HP), read("target.distance", HALF_DISTANCE)
        is_short &= (read("level.boss_hp_share") == 0) & (hp > 0)
        turns = np.arctan2(read("target.y"), read("target.x")) / AIM_STEP
        off_by = abs(np.sin((turns - turns.round()) * AIM_STEP)) * (gap + RADIUS)
        is_worth_it = ENERGY_PER_HP * hp < read("hero.energy", HALF_ENERGY) + 1
        weaker = (
            (read(f"enemies.{rank}.in_sight") > 0)
            & (read(f"enemies.{rank}.hp", HALF_ENEMY_HP) < hp - 1)
            for rank in range(RANKS)
        )
        is_worth_it |= ~np.any(list(weaker), axis=0)
        fires = (off_by < SURE_WITHIN) & (gap < LONGEST_SHOT) & is_worth_it
        actions[is_short, 1:3] = np.transpose([turns.round() % len(AIMS), fires])[is_short]
        return actions, None


if __name__ == "__main__":
    run = start(__doc__, "tenebris", draw_config)
    first = run.improved(run.args.start or run.cloned(3_000_000), 60_000_000, IMPROVING)
    second = run.improved(first, 50_000_000, IMPROVING, "again", unlimited=WORLDS // 3)
    gently = replace(IMPROVING, muon_rate=0.003, entropy_weight=0.002)
    third = run.improved(second, 40_000_000, gently, "gently", unlimited=WORLDS // 3)
    symmetric(Policy.load(third)).save(evened := run.saved_by("symmetric"))
    hungry = replace(run, draw_config=draw_hungry_config)
    hungry.taught(third, 6_000_000, Marksman, evened)
