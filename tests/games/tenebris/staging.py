"""Scenes under the free numbers of `pinned.toml`, and the few things that many tests do in them."""

from pathlib import Path

import gymnasium as gym
from rehearsing import DUMMY_HP, EAST, dotted_keys

from suave_env.games.tenebris import testing as tenebris
from suave_env.games.tenebris.testing import monster, room

PINNED = dotted_keys(Path(__file__).with_name("pinned.toml"))

BOSS_ROOMS = ["emissary", "archon", "duel", "labyrinth", "storm", "gauntlet"]
NO_BOSS = {"levels.1.boss": "none"}
FAR = monster(dx=14, dy=5, frozen=True)


def scene(*, config=None, **situation):
    return tenebris.scene(config=PINNED | (config or {}), **situation)


def arguments(drawn=None, level=1, config=None):
    """For `gym.make` and its kin: a level whose one arena is `drawn`."""
    own = {"maps.scene": drawn or room(), f"levels.{level}.arenas": ["scene"]}
    return {"level": level, "config": PINNED | own | (config or {})}


def make(drawn=None, level=1, config=None, **kwargs):
    return gym.make("Tenebris-v0", **arguments(drawn, level, config), **kwargs).unwrapped


def holding(weapon, level=1, **fields):
    return {"weapons": {weapon: level}, "weapon": weapon, **fields}


def dummy(dx, dy=0, hp=DUMMY_HP):
    return monster(dx=dx, dy=dy, hp=hp, frozen=True)


def shoot(game, aim=EAST):
    """Fire once, and wait for the shot to land."""
    game.act(aim=aim, attack=True)
    return game.wait(seconds=0.75)
