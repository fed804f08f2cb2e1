"""Drawing the player's magic and arrows, and the boss's projectiles."""

import math

from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.raster import Raster
from suave_env.app.drawing.sprites import INK, pointing
from suave_env.games.oblivion.rules.boss import PROJECTILE_RADIUS
from suave_env.games.oblivion.view.looks import AQUA, ART, CREAM, ENERGY, RIFT, UNIT, VOID
from suave_env.games.oblivion.view.shapes import draw_shadow

_DEEP_BLUE: Colour = (36, 56, 152)


def draw_magic(raster: Raster, at: Point, heading: float, radius: float, now: float) -> None:
    radius = max(3.0, radius)
    draw_shadow(raster, (at[0], at[1] + 8), 4)
    tail = [
        (around(at, -radius * n * 0.6, heading), radius * (1 - n / 7)) for n in range(5, -1, -1)
    ]
    for grow, colour in ((1, _DEEP_BLUE), (0, ENERGY), (-1.5, AQUA)):
        for place, size in tail:
            raster.disc(place, size + grow, colour)
    raster.disc(at, radius - 2, WHITE)
    for side in (0, math.pi):
        raster.fill(*around(at, radius + 3, now * 22 + side), 2, 2, WHITE)


def draw_arrow(raster: Raster, at: Point, heading: float) -> None:
    draw_shadow(raster, (at[0], at[1] + 8), 4)
    raster.line(around(at, -30, heading), at, 1, CREAM)
    raster.stamp(pointing(ART("arrow"), heading), around(at, -5, heading))


def draw_projectile(raster: Raster, at: Point, heading: float | None = None) -> None:
    radius = round(PROJECTILE_RADIUS * UNIT)
    if heading is not None:
        raster.disc(around(at, -9, heading), 2, VOID)
        raster.disc(around(at, -5, heading), 3, mix(VOID, RIFT, 0.5))
    for size, colour in ((radius + 1, INK), (radius, RIFT), (radius - 2, WHITE)):
        raster.disc(at, size, colour)
