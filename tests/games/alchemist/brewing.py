"""Scenes under the free numbers of `pinned.toml`, and the few things that many tests do in them."""

from pathlib import Path

import gymnasium as gym
from rehearsing import DUMMY_HP, EAST, dotted_keys, hero

from suave_env.games.alchemist import testing as alchemist
from suave_env.games.alchemist.testing import enemy

PINNED = dotted_keys(Path(__file__).with_name("pinned.toml"))

POWERS = ["shot", "block", "dash"]


def flat(*strokes):
    """The default scene's map, with strokes on it.

    A stroke is `(dx, dy, glyphs)`, which run east from that offset from the player's tile.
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
    """A place, at an offset from the player's feet as he starts."""
    return {"x": 20.5 + dx, "y": 12 + dy, **fields}


def upgraded(count, **fields):
    """A scene's player."""
    return {"upgrades": dict.fromkeys(POWERS, count), **fields}


def dummy(dx, dy=0, hp=DUMMY_HP):
    """It is one tile square, and costs 10 HP to touch."""
    return enemy(dx=dx, dy=dy, hp=hp, frozen=True)


def projectile(dx, dy=-0.5, **fields):
    """One that flies west at 0.1 tiles a tick, and costs 10 HP."""
    return at(dx, dy, **{"vx": -6} | fields)


def shoot(game, aim=EAST):
    """Aim, let go, and wait for the shot to land."""
    game.act(aim=aim, shot=True)
    return game.wait(seconds=1)


def offset(thing):
    """From the player's feet as he starts."""
    return round(thing["x"] - 20.5, 6), round(thing["y"] - 12, 6)


def place(game):
    return offset(hero(game))
