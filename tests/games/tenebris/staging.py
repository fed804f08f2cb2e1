"""Scenes under the free numbers of `pinned.toml`, and the few things that many tests do in them."""

import tomllib
from pathlib import Path

import gymnasium as gym

from suave_env.engine.config.layers import leaves
from suave_env.testing import tenebris
from suave_env.testing.tenebris import monster, room

_TEXT = Path(__file__).with_name("pinned.toml").read_text()
PINNED = {".".join(key): value for key, value in leaves(tomllib.loads(_TEXT))}

EAST, SOUTH, WEST, NORTH = (1, 0), (0, 1), (-1, 0), (0, -1)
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


def dummy(dx, dy=0, hp=1000):
    return monster(dx=dx, dy=dy, hp=hp, frozen=True)


def shoot(game, aim=EAST):
    """Fire once, and wait for the shot to land."""
    game.act(aim=aim, attack=True)
    return game.wait(seconds=0.75)


def hero(game):
    return game.describe()["hero"]


def hp_lost(game):
    """By each `dummy`."""
    return [1000 - each["hp"] for each in game.describe()["monsters"]]


def ticks_of(result, kind):
    return [event.tick for event in result.of_kind(kind)]


def amounts_of(result, kind):
    return [event.amount for event in result.of_kind(kind)]
