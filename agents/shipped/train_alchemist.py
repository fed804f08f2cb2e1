"""Train a `learned` policy for Alchemist: clone `scripted`, improve on it, and unstick it.

A config has a generated level, or a shipped one from any checkpoint, with shaken enemies, rough
ground, and without some powers that its route does not need.
"""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
from configs import Tree, one_level, shake, switch_some_off
from stages import IMPROVING, WORLDS, start

import suave_env
from suave_env.engine.commands import MOVES
from suave_env.engine.config_io import WHOLE
from suave_env.games.alchemist.layouts import tour_of
from suave_env.games.alchemist.navigation.pilot import LEAPS
from suave_env.games.alchemist.observation import HALF_OFFSET, WINDOW_ACROSS, WINDOW_DOWN
from suave_env.learning.training.ppo import PPO

SECONDS_PER_SEGMENT = 70  # so that a stalemate wastes little
HIDDEN = (192, 128)
ROUGH_SHARE = 0.6
THIRSTY = 0.7  # of full health
PER_HP_HEALED, LURE_PER_TILE, LURE_TILES = 0.2, 0.15, 9


def draw_config(chance: random.Random) -> Tree:
    config, level = one_level("alchemist", 0.8, chance)
    spread = chance.choice([0.0, 0.1, 0.25])
    for kind in config["enemies"].values():
        shake(kind, ["hp", "speed", "walk_time", "interval", "shot_speed"], spread, chance)
    config["reward"]["hurt"] *= 2.5  # lost health is also missed in the next level
    shake(config["horde"], ["interval"], spread, chance)
    segments = level["segments"] = level["segments"][chance.randrange(len(level["segments"])) :]
    config["maps"] = {name: config["maps"][name] for name in segments}
    if chance.random() < ROUGH_SHARE:
        _roughen(config, segments[0], chance)
    level["time_limit"] = SECONDS_PER_SEGMENT * len(segments) + chance.choice([0, 0, 0, 60, 400])
    level["carry"]["max_hp"] = chance.choice([30, 50, 50, 70])
    level["carry"]["health"] = chance.choice([1, *[chance.uniform(0.2, 0.8)] * 2])
    spare = sorted({"roll", "shot", "block", "dash"} - _needed(config))
    switch_some_off([config[name] for name in spare], chance, 0.25)
    return config


def _roughen(tree: Tree, name: str, chance: random.Random) -> None:
    """Add bumps, notches, slabs and potions, unless they cut the route."""
    rows = [list(row) for row in tree["maps"][name].split()]
    for _ in range(len(rows[0]) // 3):
        floors = [
            (x, y)
            for y in range(3, len(rows))
            for x in range(len(rows[0]) - 2)
            if rows[y - 2][x] + rows[y - 1][x] + rows[y][x] == "..#"
        ]
        (left, floor), depth = chance.choice(floors), chance.randint(1, 2)
        old, new, heights = chance.choice(
            [(".", "#", range(1, depth + 1)), ("#", ".", range(1 - depth, 1))] * 2
            + [(".", chance.choice("=#"), [depth + 1])]
        )
        for x, height in product(range(left, left + chance.randint(1, 3)), heights):
            y = floor - height
            if y < len(rows) - 1 and rows[y][x] == old and rows[y - 1][x] in ".#":
                rows[y][x] = new
    for x, y in chance.sample(floors, chance.randint(0, 2)):
        if rows[y - 2][x] + rows[y - 1][x] + rows[y][x] == "..#":
            lift = (
                chance.choice([0, 3])
                * all(row[x] == "." for row in rows[max(0, y - 5) : y])
                * (y > 4)
            )
            rows[y - lift][x], rows[y - lift - 1][x] = "=" if lift else "#", "+"
    rough = tree["maps"] | {name: "\n".join(map("".join, rows))}
    with suppress(suave_env.ConfigError):
        if not suave_env.load_config("alchemist", {WHOLE: tree | {"maps": rough}}).find_warnings(1):
            tree["maps"] = rough


def _needed(tree: Tree) -> set[str]:
    config: Any = suave_env.load_config("alchemist", {WHOLE: tree})
    needed = set()
    for drawn in config.maps.values():
        needed |= {LEAPS[leap.kind] for _, leaps in tour_of(drawn, config) for leap in leaps or ()}
        needed |= {"shot"} if drawn.find("S") else set()
        needed |= {"shot", "block", "dash"} if drawn.find("k") else set()
    return needed


class Learner(PPO):
    """It plays a mirrored map as it plays the map itself, and is paid for healing.

    Each hidden unit has a twin, whose weights are the mirror image of its own.
    """

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._centre[:], self._scale[:] = 0, 1  # which are the same in a mirror
        names = self.worlds.observation_names
        seen = np.arange(len(names))
        tiles = seen[-WINDOW_ACROSS * WINDOW_DOWN :]
        tiles[:] = tiles.reshape(WINDOW_DOWN, WINDOW_ACROSS)[:, ::-1].flatten()
        self._signs = np.array([[-1 if name.endswith(("x", "facing")) else 1] for name in names])
        *hidden, actions = (np.arange(len(layer.bias)) for layer in self.actor.layers)
        actions[: len(MOVES)] = [MOVES.index((-x, y)) for x, y in MOVES]
        self._twins = [seen, *(units[::-1] for units in hidden), actions]
        self._healed, self._lure = np.zeros(WORLDS), np.full(WORLDS, np.nan)
        self._thirst = list(map(names.index, ("hero.hp_share", "find.present", "find.x", "find.y")))
        self._tie_twins()

    def improve(self, *arguments: Any) -> None:
        super().improve(*arguments)
        self._tie_twins()

    def imitate(self, *arguments: Any) -> None:
        super().imitate(*arguments)
        self._tie_twins()

    def rewards(self, span: slice) -> Any:
        """Health regained is paid for. So is nearing a potion when hurt, as a potential."""
        healed = self.worlds.slots["world"]["stats"]["healed"][span]
        gained, self._healed[span] = np.maximum(0, healed - self._healed[span]), healed
        health, is_there, *offset = self.out.rows[span][:, self._thirst].T
        tiles = np.hypot(*(HALF_OFFSET * each / (1.001 - abs(each)) for each in offset))
        lure = is_there * (health < THIRSTY) * np.maximum(0, LURE_TILES - tiles) * LURE_PER_TILE
        nearer = np.nan_to_num(lure - self._lure[span])
        self._lure[span] = np.where(self.out.reports["terminated"][span], np.nan, lure)
        return super().rewards(span) + PER_HP_HEALED * gained + nearer

    def _tie_twins(self) -> None:
        for depth, (weights, bias) in enumerate(self.actor.layers):
            inputs, outputs = self._twins[depth : depth + 2]
            mirrored = weights[np.ix_(inputs, outputs)] * (self._signs if depth == 0 else 1)
            weights[:], bias[:] = (weights + mirrored) / 2, (bias + bias[outputs]) / 2


if __name__ == "__main__":
    run = start(__doc__, "alchemist", draw_config, Learner)
    first = run.args.start or run.cloned(3_000_000, HIDDEN)
    settings = replace(IMPROVING, gamma=0.99)
    second = run.improved(first, 70_000_000, settings)
    third = run.improved(
        second, 24_000_000, replace(settings, muon_rate=0.002), "again", WORLDS // 3
    )
    run.unstuck(run.improved(third, 24_000_000, settings, "last", WORLDS // 3), 5_000_000)
