"""The shapes and colours of things. A kind or level that a designer adds gets its own."""

import random
from functools import cache
from typing import NamedTuple

from suave_env.app.drawing.colours import Colour, from_hue
from suave_env.app.drawing.neon import Shape, closed, star

PLAYER: Colour = (90, 235, 255)
ADRENALINE: Colour = (255, 205, 70)
HEALTH: Colour = (90, 255, 170)
HURT: Colour = (255, 70, 90)

PLAYER_SHAPE = Shape(
    (star(28), closed((0.6, 0), (-0.35, 0.45), (-0.1, 0), (-0.35, -0.45))), fill=0.3
)
KILL_MARK = Shape(
    tuple(
        ((x * 0.72, y * 0.38), (x * 0.72, y * 0.72), (x * 0.38, y * 0.72))
        for x in (1, -1)
        for y in (1, -1)
    ),
    weight=0.7,
)


class Look(NamedTuple):
    shape: Shape
    colour: Colour
    spin: float = 0.0  # radians a second; without any, it faces where it is going


class Palette(NamedTuple):
    name: str
    floor: Colour
    accent: Colour
    sides: int  # of the figure inlaid in the floor


def _mirrored(*half: tuple[float, float]) -> tuple[tuple[float, float], ...]:
    """An outline from its southern half, nose first."""
    return closed(*half, *((x, -y) for x, y in reversed(half) if y != 0))


_ENEMIES = {
    "grunt": Look(Shape((_mirrored((1.2, 0), (-0.75, 0.95)), ((0, 0),)), 0.22), (255, 105, 90)),
    "better_grunt": Look(
        Shape(
            (
                _mirrored((1.25, 0), (0.35, 0.55), (0.45, 1.15), (-0.95, 0.85), (-0.5, 0)),
                ((-0.15, 0.38), (0.35, 0), (-0.15, -0.38)),
            ),
            0.22,
        ),
        (255, 150, 40),
    ),
    "berserker": Look(Shape((star(8, 1.3, 0.75), star(12, 0.3)), 0.22), (170, 255, 70), spin=3.0),
    "sniper": Look(
        Shape(
            (
                _mirrored((0.7, 0), (-0.2, 0.8), (-1.1, 0)),
                ((0, 0), (2.0, 0)),
                ((1.5, 0.25), (1.5, -0.25)),
            ),
            0.22,
        ),
        (190, 130, 255),
    ),
    "boss": Look(
        Shape(
            (
                _mirrored(
                    (0.85, 0), (0.6, 0.42), (1.35, 0.62), (0.35, 1.02), (-0.35, 0.9), (-1.0, 1.05),
                    (-0.8, 0.42), (-1.15, 0),
                ),
                star(6, 0.5),
                star(3, 0.2),
            ),
            0.2,
        ),
        (255, 60, 130),
    ),
}  # fmt: skip

# The more DMG, the more corners, and the hotter the colour.
_PROJECTILES = (
    Look(Shape((star(16, 0.85),), 0.85), (255, 130, 80)),
    Look(Shape((_mirrored((1.35, 0), (0, 0.85), (-1.35, 0)),), 0.8), (255, 70, 80)),
    Look(Shape((star(3, 1.5, 0.55),), 0.8), (255, 70, 190), spin=14.0),
    Look(Shape((star(4, 1.35, 0.55),), 0.75), (200, 90, 255), spin=11.0),
    Look(Shape((star(5, 1.3, 0.6), star(10, 0.25)), 0.7), (200, 190, 255), spin=9.0),
)

_LEVELS = {
    1: Palette("First Steps", (8, 26, 42), (50, 190, 240), 48),
    2: Palette("Crossfire", (24, 16, 52), (140, 120, 255), 4),
    3: Palette("Odd Couple", (6, 34, 30), (50, 225, 170), 3),
    4: Palette("Full House", (20, 22, 40), (255, 175, 80), 8),
    5: Palette("Last Dance", (44, 10, 30), (255, 70, 130), 6),
}


@cache
def enemy_look(kind: str) -> Look:
    if kind in _ENEMIES:
        return _ENEMIES[kind]
    chance = random.Random(kind)
    points, inner = chance.randint(4, 7), chance.choice([None, 0.55, 0.7])
    core = star(chance.choice([3, 4, 12]), 0.4, turn=chance.choice([0, 0.5]))
    barrels = [((0.9, y), (1.6, y)) for y in chance.choice([(0,), (-0.3, 0.3), (-0.45, 0, 0.45)])]
    shape = Shape((star(points, 1.1, inner, turn=0.5), core, *barrels), 0.22)
    return Look(shape, from_hue(chance.uniform(0.62, 1.4)))  # any hue but the player's


def projectile_look(damage: int) -> Look:
    return _PROJECTILES[min(damage, len(_PROJECTILES)) - 1]


@cache
def palette(level: int) -> Palette:
    if level in _LEVELS:
        return _LEVELS[level]
    hue = level * 0.381966 + 0.3  # the golden angle keeps neighbours apart
    return Palette(f"Arena {level}", from_hue(hue, 0.75, 0.17), from_hue(hue), 3 + level % 7)
