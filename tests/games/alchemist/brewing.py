"""Scenes under the free numbers of `pinned.toml`, and the few things that many tests do in them."""

import tomllib
from pathlib import Path

import gymnasium as gym

from suave_env.engine.config.layers import leaves
from suave_env.testing import alchemist
from suave_env.testing.alchemist import enemy

_TEXT = Path(__file__).with_name("pinned.toml").read_text()
PINNED = {".".join(key): value for key, value in leaves(tomllib.loads(_TEXT))}

EAST, SOUTH, WEST, NORTH = (1, 0), (0, 1), (-1, 0), (0, -1)
POWERS = ["shot", "block", "dash"]


def flat(*strokes):
    """The default scene's map, with strokes on it.

    A stroke is `(dx, dy, glyphs)`, which run east from that offset from the hero's tile.
    """
    rows = [["." if row < 12 else "#"] * 60 for row in range(13)]
    for dx, dy, glyphs in [(0, 0, "@"), (39, 0, "X"), *strokes]:
        rows[11 + dy][20 + dx : 20 + dx + len(glyphs)] = glyphs
    return "\n".join(map("".join, rows))


def wall(dx, glyph="#"):
    return [(dx, -up, glyph) for up in range(12)]


def scene(*strokes, config=None, **situation):
    return alchemist.scene(drawn=flat(*strokes), config=PINNED | (config or {}), **situation)


def make(*strokes, config=None, **kwargs):
    own = {"maps.scene": flat(*strokes), "levels.1.segments": ["scene"]}
    return gym.make("Alchemist-v0", config=PINNED | own | (config or {}), **kwargs).unwrapped


def at(dx, dy=0, **fields):
    """A place, at an offset from the hero's feet as he starts."""
    return {"x": 20.5 + dx, "y": 12 + dy, **fields}


def upgraded(count, **fields):
    """A scene's hero."""
    return {"upgrades": dict.fromkeys(POWERS, count), **fields}


def dummy(dx, dy=0, hp=1000):
    """It is one tile square, and costs 10 HP to touch."""
    return enemy(dx=dx, dy=dy, hp=hp, frozen=True)


def bolt(dx, dy=-0.5, **fields):
    """One that flies west at 0.1 tiles a tick, and costs 10 HP."""
    return at(dx, dy, **{"vx": -6} | fields)


def shoot(game, aim=EAST):
    """Aim, let go, and wait for the shot to land."""
    game.act(aim=aim, shot=True)
    return game.wait(seconds=1)


def hero(game):
    return game.describe()["hero"]


def enemies(game):
    return game.describe()["enemies"]


def offset(thing):
    """From the hero's feet as he starts."""
    return round(thing["x"] - 20.5, 6), round(thing["y"] - 12, 6)


def place(game):
    return offset(hero(game))


def hp_lost(game):
    """By each `dummy`."""
    return [1000 - each["hp"] for each in enemies(game)]


def ticks_of(result, kind):
    return [event.tick for event in result.of_kind(kind)]


def amounts_of(result, kind):
    return [event.amount for event in result.of_kind(kind)]
