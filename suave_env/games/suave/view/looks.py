"""The shapes and colours of things. A kind that a designer adds gets its own."""

import math
import random
from functools import cache
from typing import NamedTuple

from suave_env.app.drawing.colours import Colour, from_hue
from suave_env.app.drawing.neon import Shape, Stroke, closed, star

PLAYER: Colour = (90, 235, 255)
ADRENALINE: Colour = (255, 205, 70)
HEALTH: Colour = (90, 255, 170)
HURT: Colour = (255, 70, 90)
STEEL: Colour = (150, 165, 200)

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


def _mirrored(*half: tuple[float, float]) -> tuple[tuple[float, float], ...]:
    """An outline from its southern half, nose first."""
    return closed(*half, *((x, -y) for x, y in reversed(half) if y != 0))


def _arc(radius: float, start: float, end: float, x: float = 0.0) -> Stroke:
    """Between two angles in degrees, around (x, 0)."""
    angles = (math.radians(start + (end - start) * step / 10) for step in range(11))
    return tuple((x + radius * math.cos(angle), radius * math.sin(angle)) for angle in angles)


def _around(count: int, stroke: Stroke) -> tuple[Stroke, ...]:
    """Copies of a stroke, turned evenly about the centre."""
    turns = [(math.cos(math.tau * n / count), math.sin(math.tau * n / count)) for n in range(count)]
    return tuple(tuple((x * c - y * s, x * s + y * c) for x, y in stroke) for c, s in turns)


def _both(stroke: Stroke) -> tuple[Stroke, Stroke]:
    return stroke, tuple((x, -y) for x, y in stroke)


def _figure(colour: Colour, *strokes: Stroke, spin: float = 0.0) -> Look:
    return Look(Shape(strokes, 0.22), colour, spin)


_PETAL = _mirrored((1.3, 0), (0.95, 0.24), (0.55, 0))
_SAIL = closed((0.3, 0), (1.35, 0), (0.8, 0.6))
_SHARD = closed((0.62, -0.2), (1.35, 0.25), (0.62, 0.22))
_TIARA = _mirrored((1.35, 0), (0.6, 0.28), (1.05, 0.75), (0.25, 0.65), (0.35, 1.15), (-0.75, 0.6))
_LYRE = _mirrored((0.35, 0), (0.55, 0.5), (1.3, 0.55), (0.75, 1.0), (-0.4, 0.9), (-1.1, 0))
_STRINGS = tuple(((-0.6, y), (1.05, y)) for y in (-0.25, 0.0, 0.25))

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
    "peacock": _figure(
        (110, 255, 130),
        closed((-0.9, 0), *_arc(1.8, -42, 42, -0.9)),
        *(((-0.9, 0), tip) for tip in _arc(2.25, -34, 34, -0.9)[::5]),
    ),
    "pulsar": _figure(
        (255, 120, 220), star(16, 0.55), *_around(4, _arc(1.1, -30, 30)), ((0, 0),), spin=1.0
    ),
    "drummer": _figure(
        (255, 130, 70),
        _mirrored((0.55, 0.5), (0.2, 0.95), (-0.9, 0.95), (-0.9, 0)),
        *(((0.2, y), (1.5, y)) for y in (-0.45, 0, 0.45)),
    ),
    "pinwheel": _figure(
        (175, 140, 255), star(12, 0.3), *_around(4, _SAIL), spin=4.0
    ),
    "oracle": _figure(
        (235, 235, 255),
        _mirrored((0.7, 0), (0.5, 0.7), (0, 1.35), (-0.5, 0.7), (-0.7, 0)),
        star(12, 0.36),
        ((0.95, 0), (1.5, 0)),
    ),
    "crab": _figure(
        (255, 90, 100),
        _mirrored((0.3, 0), (0.1, 0.6), (-0.6, 0.7), (-0.95, 0)),
        *_both(((0, 0.6), (0.45, 1.2), (1.15, 1.0), (1.45, 0.35), (0.85, 0.7))),
        *_both(((-0.55, 0.7), (-0.95, 1.1))),
    ),
    "mason": _figure(
        (255, 170, 120),
        _mirrored((0.65, 1.4), (0, 1.4), (0, 0.4), (-1.0, 0.4)),
        *_both(((0, 0.45), (0.65, 0.45))),
    ),
    "hornet": _figure(
        (215, 255, 60),
        _mirrored((1.1, 0), (0.3, 0.42), (-0.5, 0.35), (-1.5, 0)),
        *_both(closed((0.3, 0.42), (-0.1, 1.45), (-0.75, 1.1))),
    ),
    "reaper": _figure(
        (120, 160, 255),
        closed(*_arc(1.3, -100, 100), *_arc(1.42, 64, -64, -0.85)),
        ((-1.2, 0), (0.55, 0)),
    ),
    "duchess": _figure((255, 120, 200), _TIARA, star(4, 0.32)),
    "duchess_vexed": _figure((215, 120, 255), star(6, 0.5), *_around(6, _PETAL), spin=1.2),
    "duchess_furious": _figure(
        (255, 80, 110), star(6, 1.4, 0.6), *_around(3, _arc(0.4, -40, 40)), spin=-2.0
    ),
    "maestro": _figure((225, 225, 255), _LYRE, *_STRINGS),
    "maestro_allegro": _figure((130, 255, 150), star(5, 0.62), *_around(5, _SHARD), spin=2.2),
    "maestro_presto": _figure(
        (255, 140, 70),
        _mirrored((1.4, 0), (0.3, 0.35), (0.7, 1.25), (-0.5, 0.75), (-1.15, 0.95), (-0.6, 0)),
        *_STRINGS[1:2],
        star(3, 0.4),
    ),
    "maestro_finale": _figure(
        (255, 90, 190), star(12, 0.6), star(6, 0.42, 0.2), *_around(12, _PETAL), spin=-1.0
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


@cache
def enemy_look(kind: str) -> Look:
    if kind in _ENEMIES:
        return _ENEMIES[kind]
    rng = random.Random(kind)
    points, inner = rng.randint(4, 7), rng.choice([None, 0.55, 0.7])
    core = star(rng.choice([3, 4, 12]), 0.4, turn=rng.choice([0, 0.5]))
    barrels = [((0.9, y), (1.6, y)) for y in rng.choice([(0,), (-0.3, 0.3), (-0.45, 0, 0.45)])]
    shape = Shape((star(points, 1.1, inner, turn=0.5), core, *barrels), 0.22)
    return Look(shape, from_hue(rng.uniform(0.62, 1.4)))  # any hue but the player's


def projectile_look(damage: int) -> Look:
    return _PROJECTILES[min(damage, len(_PROJECTILES)) - 1]
