"""What the tests of every game's rules do with a scene."""

import tomllib

from suave_env.engine.config.layers import leaves

EAST, SOUTH, WEST, NORTH = (1, 0), (0, 1), (-1, 0), (0, -1)
DUMMY_HP = 1000


def dotted_keys(path):
    """A config file as overrides, on which a test can lay its own."""
    return {".".join(key): value for key, value in leaves(tomllib.loads(path.read_text()))}


def hero(game):
    return game.describe()["hero"]


def enemies(game):
    scene = game.describe()
    return scene["enemies" if "enemies" in scene else "monsters"]


def hp_lost(game):
    """By each `dummy`."""
    return [DUMMY_HP - each["hp"] for each in enemies(game)]


def ticks_of(result, kind):
    return [event.tick for event in result.of_kind(kind)]


def amounts_of(result, kind):
    return [event.amount for event in result.of_kind(kind)]
