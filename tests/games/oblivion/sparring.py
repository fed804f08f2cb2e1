"""Scenes under the free numbers of `pinned.toml`, and the few things that many tests do in them."""

from pathlib import Path

import gymnasium as gym
from rehearsing import DUMMY_HP, EAST

from suave_env import load_config
from suave_env.games.oblivion import testing as oblivion
from suave_env.games.oblivion.testing import enemy

PINNED = load_config("oblivion", Path(__file__).with_name("pinned.toml"))
WAVE, BOSS_WAVE = 11, 12

CLASSES = ["mage", "knight", "archer"]
KINDS = ["spryte", "sentry", "golem", "oblivion"]
BEHAVIOURS = ["charge", "flank", "hang_back"]
KNIGHT, ARCHER = {"hero.class": "knight"}, {"hero.class": "archer"}
FAR = enemy("golem", dx=-50, dy=-26, frozen=True)
WALL = [[14, row] for row in range(4, 10)]
"""From 4 to 8 units east of the player, and 12 to the north and south."""


def pinned(changes=None):
    return load_config("oblivion", PINNED, changes)


def scene(*, level=WAVE, config=None, **situation):
    return oblivion.scene(level=level, config=pinned(config), **situation)


def make(level=WAVE, config=None, **kwargs):
    return gym.make("Oblivion-v0", level=level, config=pinned(config), **kwargs).unwrapped


def dummy(dx, dy=0, hp=DUMMY_HP):
    """Its radius is 1.5."""
    return enemy("sentry", dx=dx, dy=dy, hp=hp, frozen=True)


def rooted(kind, dx, dy=0, **fields):
    """One that neither walks nor strikes, but can be pushed."""
    return enemy(kind, dx=dx, dy=dy, **{"hp": DUMMY_HP, "speed": 0, "rests_for": 99} | fields)


def mark(lands_in, dx=0, dy=0):
    """A blow, at an offset from the player."""
    return {"x": 52 + dx, "y": 28 + dy, "lands_in": lands_in}


def orb(dx, dy=0, vx=0, vy=0):
    return {"x": 52 + dx, "y": 28 + dy, "vx": vx, "vy": vy}


def strike(game, aim=EAST):
    """Attack once, and wait for the shot to land."""
    game.act(aim=aim, attack=True)
    return game.wait(seconds=1)


def offset(thing):
    """From where the player starts."""
    return round(thing["x"] - 52, 6), round(thing["y"] - 28, 6)
