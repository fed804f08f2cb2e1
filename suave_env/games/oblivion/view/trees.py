"""What grows on the island. Each is drawn on a raster whose origin is the foot of its trunk."""

import math
import random
from collections.abc import Callable

from suave_env.app.drawing.colours import WHITE, Colour
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.raster import Raster
from suave_env.games.oblivion.view.ruins import tones
from suave_env.games.oblivion.view.themes import Theme

_BARK: Colour = (148, 92, 56)


def draw_tree(raster: Raster, theme: Theme, chance: random.Random) -> None:
    _TREES[theme.tree](raster, theme, chance)


def _draw_trunk(raster: Raster, height: int, theme: Theme) -> None:
    dark, dusky, plain, _ = tones(_BARK, theme)
    raster.fill(-5, -2, 10, 2, dusky)
    for left, width, colour in ((-3, 6, dark), (-3, 4, dusky), (-2, 2, plain)):
        raster.fill(left, -height, width, height + 1, colour)


def _draw_oak(raster: Raster, theme: Theme, chance: random.Random) -> None:
    _draw_trunk(raster, 14, theme)
    dark, dusky, plain, light = tones(theme.leaf, theme)
    for x, y in ((0, -29), (-8, -24), (8, -24), (-9, -16), (9, -16), (0, -14), (-1, -22)):
        x, y = x + chance.randint(-1, 1), y + chance.randint(-1, 1)
        raster.disc((x, y), 8, dark if y > -20 else dusky)
        raster.disc((x - 1, y - 1), 7, dusky if y > -20 else plain)
        raster.disc((x - 2, y - 3), 4, plain if y > -20 else light)
        for _ in range(7):
            at = around((x - 1, y - 2), chance.uniform(2, 6), chance.uniform(0, math.tau))
            raster.fill(*at, 2, 1, plain)


def _draw_pine(raster: Raster, theme: Theme, chance: random.Random) -> None:
    _draw_trunk(raster, 8, theme)
    dark, dusky, plain, _ = tones(theme.leaf, theme)
    for tier in range(4):
        half, foot = 14 - 3 * tier, -6 - 7 * tier - chance.randint(0, 1)
        tip = (0, foot - 13)
        hem: list[Point] = [(half * (n / 3 - 1), foot + 2 * (n % 2)) for n in range(7)]
        raster.polygon([tip, *hem], dark)
        raster.polygon([tip, *((x, y - 2) for x, y in hem[:6])], dusky)
        raster.polygon([tip, *((x, y - 2) for x, y in hem[:4])], plain)
        raster.polygon([tip, *((x * 0.7, y - 5) for x, y in hem[:5])], WHITE)


def _draw_snag(raster: Raster, theme: Theme, chance: random.Random) -> None:
    _, dusky, plain, _ = tones(_BARK, theme)

    def seed_rng(start: Point, angle: float, width: int) -> None:
        end = around(start, 3 + width * chance.uniform(1.6, 2.4), angle)
        raster.line(start, end, width, dusky if width % 2 else plain)
        if width == 1:
            for nth, colour in enumerate(tones(theme.leaf, theme)[1:]):
                raster.disc((end[0] - nth / 2, end[1] - nth / 2), 3 - nth, colour)
            return
        for side in (-1, 1):
            seed_rng(end, angle + side * chance.uniform(0.35, 0.75), width - 1)

    seed_rng((0, -7), -math.pi / 2, 4)
    _draw_trunk(raster, 14, theme)


def _draw_crystal(raster: Raster, theme: Theme, chance: random.Random) -> None:
    dark, dusky, plain, light = tones(theme.leaf, theme)
    for x, lean, tall in ((-5, -5, 19), (5, 5, 22), (0, 0, 33), (-4, -3, 9), (5, 3, 10)):
        top, half = -tall - chance.randint(0, 3), 3 + tall // 20
        tip, ridge = (x + lean, top), (x + lean * 0.8, top + 7)
        left, right = ((x + lean * 0.8 + side * (half + 1), top + 6) for side in (-1, 1))
        raster.polygon([tip, right, (x + half, 0), (x, 2), (x - half, 0), left], dusky)
        raster.polygon([tip, ridge, (x, 2), (x - half, 0), left], plain)
        raster.polygon([tip, ridge, left], light)
        raster.line(ridge, (x, 0), 1, light)
        raster.line(right, (x + half, 0), 1, dark)


_TREES: dict[str, Callable[[Raster, Theme, random.Random], None]] = {
    "oak": _draw_oak,
    "pine": _draw_pine,
    "snag": _draw_snag,
    "crystal": _draw_crystal,
}
