"""What warns of harm: the disc of a blow, the projectile on its way there, and a ring to come."""

import math
from typing import NamedTuple

from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.geometry import Point, around, between
from suave_env.app.drawing.raster import Raster
from suave_env.app.drawing.sprites import INK, pointing
from suave_env.games.oblivion.view.enemies import THROWS_AT
from suave_env.games.oblivion.view.looks import ART, DANGER, RIFT
from suave_env.games.oblivion.view.projectiles import draw_projectile
from suave_env.games.oblivion.view.shapes import draw_shadow, glaze

_BLOOD: Colour = (128, 0, 56)
_HOT: Colour = (255, 200, 160)
_IMMINENT = 0.8
_MOST_SHOWN = 16


class Mark(NamedTuple):
    at: Point
    radius: float
    progress: float


def draw_marks(raster: Raster, marks: list[Mark]) -> None:
    """The outer edge of a rim is the edge of the blow. No disc hides another's rim."""
    for at, radius, progress in marks:
        with glaze(raster, at, radius, 0.62) as layer:
            layer.disc(at, round(radius), _BLOOD)
        with glaze(raster, at, radius, 0.75) as layer:
            layer.disc(at, round(radius * progress), DANGER)
            layer.ring(at, round(radius * progress), 1, _HOT)
    for at, radius, progress in marks:
        raster.ring(at, round(radius), 3, INK)
        raster.ring(at, round(radius) - 1, 2, _rim(progress))


def trace_marks(raster: Raster, marks: list[Mark]) -> None:
    """Over whatever stands on them, so that the boss or a wall never hides one."""
    for at, radius, progress in marks:
        raster.ring(at, round(radius) - 1, 1, _rim(progress))


def draw_lob(raster: Raster, start: Point, mark: Mark, now: float) -> None:
    flown = max(0.0, mark.progress - THROWS_AT) / (1 - THROWS_AT)
    peak = 12 + math.dist(start, mark.at) / 4

    def place(share: float) -> Point:
        x, y = between(start, mark.at, share)
        return x, y - 4 * peak * share * (1 - share) - 22 * (1 - share)

    if flown:
        draw_shadow(raster, between(start, mark.at, flown), 4)
        for behind in (4, 3, 2, 1):
            colour = DANGER if behind < 3 else _BLOOD
            raster.disc(place(max(0.0, flown - 0.035 * behind)), 4 - behind * 0.7, colour)
    raster.stamp(pointing(ART("projectile"), now * 9), place(flown))


def draw_gathering(raster: Raster, at: Point, radius: float, count: int, progress: float) -> None:
    """Projectiles that wind in to the boss's edge, from where they will fly."""
    out, shown = radius * (1 + 1.3 * (1 - progress)), min(count, _MOST_SHOWN)
    with glaze(raster, at, out, 0.3 + 0.6 * progress) as layer:
        layer.ring(at, out, 2, mix(RIFT, WHITE, progress))
    for nth in range(shown):
        place = around(at, out, math.tau * nth / shown + 2 * (1 - progress) ** 2)
        if progress > 0.75:
            draw_projectile(raster, place)
        else:
            raster.disc(place, 2, WHITE)


def _rim(progress: float) -> Colour:
    return WHITE if progress >= _IMMINENT else DANGER
