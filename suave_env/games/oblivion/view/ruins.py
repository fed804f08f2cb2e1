"""Obstacles of stone. Each is drawn on a raster whose origin is the corner of its tiles."""

import math
import random

from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.raster import Raster
from suave_env.games.oblivion.view.looks import NIGHT, TILE
from suave_env.games.oblivion.view.themes import Theme

_COURSE = 5
_HALF = TILE // 2


def tones(colour: Colour, theme: Theme) -> tuple[Colour, Colour, Colour, Colour]:
    """From dark to light."""
    shadow = mix(theme.shade, (72, 48, 120), 0.7)
    dark, dusky = mix(mix(colour, shadow, 0.75), NIGHT, 0.25), mix(colour, shadow, 0.4)
    return dark, dusky, colour, mix(colour, (255, 255, 228), 0.45)


def draw_block(raster: Raster, box: tuple[int, int, int, int], height: int, theme: Theme) -> None:
    """Masonry that stands on `box`."""
    (x, y, width, depth), (dark, dusky, plain, light) = box, tones(theme.stone, theme)
    raster.fill(x, y - height, width, depth, mix(plain, dusky, 0.5))
    raster.fill(x, y - height, width - 1, depth, light)
    raster.fill(x + 1, y - height + 1, width - 2, depth - 2, plain)
    raster.fill(x, y + depth - height, width, height, dusky)
    raster.fill(x, y - height - 1, width, 1, dusky)
    for nth, foot in enumerate(range(y + depth - 1, y + depth - height, -_COURSE)):
        raster.fill(x, foot, width, 1, dark)
        tall = min(_COURSE - 1, foot - (y + depth - height))
        for joint in range(x + 2 + 6 * (nth % 2), x + width, _HALF):
            raster.fill(joint, foot - tall, 1, tall, dark)
            raster.fill(joint + 1, foot - tall, 3, 1, mix(dusky, plain, 0.5))


def draw_wall(raster: Raster, size: tuple[int, int], theme: Theme, chance: random.Random) -> None:
    for y in range(0, size[1], _HALF):
        height = chance.choice((5, 10, 15, 20))
        for x in range(0, size[0], _HALF):
            if chance.random() < 0.7:
                height = min(20, max(5, height + chance.choice((-_COURSE, _COURSE))))
            draw_block(raster, (x, y, _HALF, _HALF), height, theme)
            if chance.random() < 0.3:
                _draw_ivy(raster, x + 6, y + _HALF - height - 3, height, theme, chance)


def draw_pillar(raster: Raster, theme: Theme, chance: random.Random) -> None:
    dark, dusky, plain, light = tones(theme.stone, theme)
    draw_block(raster, (0, 0, TILE, TILE), _COURSE, theme)
    is_whole = chance.random() < 0.5
    top = -20 if is_whole else chance.randint(-12, -4)
    raster.fill(2, 8, 21, 9, dusky)
    raster.fill(3, 9, 18, 5, light)
    raster.fill(3, 13, 18, 2, plain)
    raster.fill(3, 15, 18, 1, dark)
    flutes = (
        dark,
        plain,
        light,
        WHITE,
        plain,
        light,
        light,
        dusky,
        plain,
        plain,
        dusky,
        dusky,
        dark,
        dark,
    )
    raster.fill(4, top, 16, 11 - top, mix(dark, NIGHT, 0.5))
    for nth, colour in enumerate(flutes):
        broken = 0 if is_whole else round(2 * math.sin(nth * 0.7 + top) + nth / 4)
        raster.fill(5 + nth, top + broken, 1, 12 - top - broken - (nth in (0, 13)), colour)
        raster.fill(5 + nth, top + broken - 4, 1, 4, light if 0 < nth < 13 else dusky)
        raster.fill(5 + nth, top + broken, 1, 1, dusky)
    if is_whole:
        draw_block(raster, (2, top - 6, 20, 9), 4, theme)
        raster.fill(5, top + 4, 14, 2, theme.accent)
    _draw_ivy(raster, chance.choice((3, 20)), 15, 8, theme, chance)


def draw_boulder(raster: Raster, theme: Theme, chance: random.Random) -> None:
    dark, dusky, plain, light = tones(mix(theme.stone, theme.earth, 0.35), theme)
    top = chance.randint(-9, -4)
    rim = [
        (0, 20),
        (0, 6),
        (4, top + 3),
        (11, top),
        (19, top + 2),
        (23, 6),
        (23, 20),
        (19, 23),
        (4, 23),
    ]
    peak = chance.randint(11, 15), chance.randint(6, 9)
    raster.polygon(rim, dark)
    raster.polygon([*rim[:6], (21, 17), (15, 21), (4, 21)], dusky)
    raster.polygon([(0, 16), *rim[1:5], (21, 4), peak, (9, 18)], plain)
    raster.polygon([(2, 5), *rim[2:5], (peak[0], peak[1] - 3), (6, 7)], light)
    raster.line(peak, (peak[0] + 3, 14), 1, dark)
    raster.line((peak[0] + 3, 14), (peak[0] + 1, 19), 1, dark)
    _draw_ivy(raster, chance.randint(6, 16), top + 4, 3, theme, chance)


def _draw_ivy(
    raster: Raster, x: int, y: int, drop: int, theme: Theme, chance: random.Random
) -> None:
    """It follows the turf, so it is snow in the cold, and crystal at the end."""
    plain = mix(theme.turf, theme.leaf, theme.decay**3)
    dark = mix(plain, theme.shade, 0.6)
    for _ in range(7):
        left, top = around((x - 1, y), chance.uniform(0, 3), chance.uniform(0, math.tau))
        raster.fill(left, top + 1, 3, 2, dark)
        raster.fill(left, top, 3, 2, plain)
    for down in range(2, chance.randint(2, drop), 2):
        raster.fill(x - down // 2 % 2, y + down + 1, 2, 2, dark if down % 4 else plain)
