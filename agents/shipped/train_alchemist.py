"""Train a `learned` policy for Alchemist: clone `scripted`, improve on it, and mend its habits.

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
from suave_env.games.alchemist.controls import BUTTONS
from suave_env.games.alchemist.layouts import tour_of
from suave_env.games.alchemist.navigation.pilot import LEAPS
from suave_env.games.alchemist.observation import HALF_OFFSET, WINDOW_ACROSS, WINDOW_DOWN
from suave_env.learning.training.ppo import PPO

Rows = list[list[str]]

SECONDS_PER_SEGMENT = 70  # so that a stalemate wastes little
HIDDEN = (192, 128)
ROUGH_SHARE, THIRSTY_SHARE = 0.6, 0.7
MOST_POTIONS, POTION_REWARD = 12, 1.5
WARD = -0.25  # as the tiles of an observation show it
THIRSTY = 0.7  # of full health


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


def draw_thirsty_config(chance: random.Random) -> Tree:
    """Most have many potions that heal little, so that the player is often hurt beside one."""
    config = draw_config(chance)
    if chance.random() < THIRSTY_SHARE:
        name = config["levels"]["1"]["segments"][0]
        rows = [list(row) for row in config["maps"][name].split()]
        room = MOST_POTIONS - sum(map(config["maps"][name].count, "+HB"))
        for x, y in chance.choices(_floors(rows), k=max(0, room)):
            if rows[y - 1][x] == ".":
                _add_potion(rows, x, y, chance)
        _redraw(config, name, rows)
        config["items"]["potion"] = chance.choice([1, 1, 15])
    return config


def _roughen(tree: Tree, name: str, chance: random.Random) -> None:
    """Add bumps, notches, slabs and potions."""
    rows = [list(row) for row in tree["maps"][name].split()]
    for _ in range(len(rows[0]) // 3):
        (left, floor), depth = chance.choice(_floors(rows)), chance.randint(1, 2)
        old, new, heights = chance.choice(
            [(".", "#", range(1, depth + 1)), ("#", ".", range(1 - depth, 1))] * 2
            + [(".", chance.choice("=#"), [depth + 1])]
        )
        for x, height in product(range(left, left + chance.randint(1, 3)), heights):
            y = floor - height
            if y < len(rows) - 1 and rows[y][x] == old and rows[y - 1][x] in ".#":
                rows[y][x] = new
    for x, y in chance.sample(_floors(rows), chance.randint(0, 2)):
        _add_potion(rows, x, y, chance)
    _redraw(tree, name, rows)


def _floors(rows: Rows) -> list[tuple[int, int]]:
    return [
        (x, y)
        for y in range(3, len(rows))
        for x in range(len(rows[0]) - 2)
        if rows[y - 2][x] + rows[y - 1][x] + rows[y][x] == "..#"
    ]


def _add_potion(rows: Rows, x: int, y: int, chance: random.Random) -> None:
    """On this floor, or on a plank above it."""
    has_room = y > 4 and all(row[x] == "." for row in rows[y - 5 : y])
    if has_room and chance.random() < 0.5:
        y -= 3
        rows[y][x] = "="
    rows[y - 1][x] = "+"


def _redraw(tree: Tree, name: str, rows: Rows) -> None:
    """Unless that would cut the route."""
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
        self._healed = np.zeros(WORLDS)
        self._tie_twins()

    def improve(self, *arguments: Any) -> None:
        super().improve(*arguments)
        self._tie_twins()

    def imitate(self, *arguments: Any) -> None:
        super().imitate(*arguments)
        self._tie_twins()

    def rewards(self, span: slice) -> Any:
        """A potion that heals is worth a detour, however little it heals."""
        healed = self.worlds.slots["world"]["stats"]["healed"][span]
        has_healed, self._healed[span] = healed > self._healed[span], healed
        return super().rewards(span) + POTION_REWARD * has_healed

    def _tie_twins(self) -> None:
        for depth, (weights, bias) in enumerate(self.actor.layers):
            inputs, outputs = self._twins[depth : depth + 2]
            mirrored = weights[np.ix_(inputs, outputs)] * (self._signs if depth == 0 else 1)
            weights[:], bias[:] = (weights + mirrored) / 2, (bias + bias[outputs]) / 2


class Thirsty:
    """A teacher that plays as `policy`, but when hurt fetches a potion that is in plain reach.

    PPO does not find such detours by itself.
    """

    def __init__(self, policy: Any, names: list[str]) -> None:
        own = "hero.hp_share find.present hero.grounded hero.holds.jump hero.vy find.x find.y"
        self._policy, self._columns = policy, list(map(names.index, own.split()))

    def predict(self, seen: Any, deterministic: bool = True) -> tuple[Any, None]:
        actions, _ = self._policy.predict(seen, deterministic=deterministic)
        health, is_there, grounded, holds_jump, vy, *offset = seen[:, self._columns].T
        x, y = (HALF_OFFSET * each / (1.001 - abs(each)) for each in offset)
        tiles = seen[:, -WINDOW_ACROSS * WINDOW_DOWN :].reshape(-1, WINDOW_DOWN, WINDOW_ACROSS)
        across, own_row = np.arange(WINDOW_ACROSS) - WINDOW_ACROSS // 2, WINDOW_DOWN // 2
        is_between = (across * x[:, None] >= 0) & (abs(across) <= abs(x)[:, None] + 0.5)
        is_above, is_under_it = y < -1.2, abs(x) < 1.5
        is_stone = tiles > 0.9
        is_walled = is_stone[:, own_row] | is_above[:, None] & is_stone[:, :own_row].any(1)
        below = np.where(tiles[:, own_row:] == WARD, 0, tiles[:, own_row:])
        has_floor = np.take_along_axis(below, (below != 0).argmax(1, keepdims=True), 1)[:, 0] > 0
        is_safe = ~is_walled & (has_floor | (is_under_it & (grounded == 0))[:, None])
        is_near = (abs(x) < WINDOW_ACROSS / 2) & (y > -4) & (y < 0.6 + 2 * (grounded == 0))
        goes = (health < THIRSTY) & (is_there > 0) & is_near & (is_safe | ~is_between).all(1)
        move = np.select([x > 0.3, x < -0.3], [MOVES.index((1, 0)), MOVES.index((-1, 0))])
        jump = is_above & is_under_it & np.where(grounded > 0, holds_jump == 0, vy < 0)
        actions[goes, :2] = np.transpose([move, jump])[goes]
        actions[goes & (actions[:, 2] != BUTTONS.index("jab")), 2] = 0
        return actions, None


if __name__ == "__main__":
    run = start(__doc__, "alchemist", draw_config, Learner)
    first = run.args.start or run.cloned(3_000_000, HIDDEN)
    settings = replace(IMPROVING, gamma=0.99)
    gently = replace(settings, muon_rate=0.002)
    second = run.improved(first, 70_000_000, settings)
    third = run.improved(second, 24_000_000, gently, "again", WORLDS // 3)
    thirsty = replace(run, draw_config=draw_thirsty_config)
    fourth = thirsty.unstuck(third, 5_000_000, Thirsty)
    exploring = replace(settings, entropy_weight=0.008)
    fifth = thirsty.improved(fourth, 24_000_000, exploring, "thirsty", WORLDS // 3)
    run.improved(fifth, 12_000_000, replace(gently, critic_first=0.06), "last", WORLDS // 3)
