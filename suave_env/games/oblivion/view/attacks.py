"""Drawing attacks: the player's shots, the boss's projectiles, and the warnings of a blow."""

import math
from typing import NamedTuple

from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.geometry import Point, around, between
from suave_env.app.drawing.raster import Raster
from suave_env.app.drawing.sprites import INK, pointing, washed
from suave_env.games.oblivion.rules.enemies import PROJECTILE_RADIUS
from suave_env.games.oblivion.view.enemies import THROWS_AT
from suave_env.games.oblivion.view.looks import AQUA, ART, CREAM, DANGER, ENERGY, RIFT, UNIT, VOID
from suave_env.games.oblivion.view.shapes import draw_shadow, translucent

_DEEP_BLUE: Colour = (36, 56, 152)

_BLOOD: Colour = (128, 0, 56)
_HOT: Colour = (255, 200, 160)
_IMMINENT = 0.8
_MOST_SHOWN = 16


def draw_magic(
    raster: Raster, at: Point, heading: float, radius: float, now: float, coat: Colour | None = None
) -> None:
    radius = max(3.0, radius)
    draw_shadow(raster, (at[0], at[1] + 8), 4)
    tail = [
        (around(at, -radius * n * 0.6, heading), radius * (1 - n / 7)) for n in range(5, -1, -1)
    ]
    for grow, colour in (
        (1, _DEEP_BLUE),
        (0, coat or ENERGY),
        (-1.5, mix(coat, WHITE, 0.5) if coat else AQUA),
    ):
        for place, size in tail:
            raster.disc(place, size + grow, colour)
    raster.disc(at, radius - 2, WHITE)
    for side in (0, math.pi):
        raster.fill(*around(at, radius + 3, now * 22 + side), 2, 2, WHITE)


def draw_arrow(raster: Raster, at: Point, heading: float, coat: Colour | None = None) -> None:
    arrow = washed(ART("arrow"), coat, 170) if coat else ART("arrow")
    draw_shadow(raster, (at[0], at[1] + 8), 4)
    raster.line(around(at, -30, heading), at, 1, coat or CREAM)
    raster.stamp(pointing(arrow, heading), around(at, -5, heading))


def draw_projectile(raster: Raster, at: Point, heading: float | None = None) -> None:
    radius = round(PROJECTILE_RADIUS * UNIT)
    if heading is not None:
        raster.disc(around(at, -9, heading), 2, VOID)
        raster.disc(around(at, -5, heading), 3, mix(VOID, RIFT, 0.5))
    for size, colour in ((radius + 1, INK), (radius, RIFT), (radius - 2, WHITE)):
        raster.disc(at, size, colour)


class Mark(NamedTuple):
    at: Point
    radius: float
    progress: float
    foreseen: bool = False


def draw_marks(raster: Raster, marks: list[Mark]) -> None:
    """Draw the marked discs, and then their rims, so that no disc hides another's rim."""
    for at, radius, progress, _ in marks:
        with translucent(raster, at, radius, 0.62) as layer:
            layer.disc(at, round(radius), _BLOOD)
        with translucent(raster, at, radius, 0.75) as layer:
            layer.disc(at, round(radius * progress), DANGER)
            layer.ring(at, round(radius * progress), 1, _HOT)
    for at, radius, progress, foreseen in marks:
        if foreseen:
            raster.stamp(ART("omen"), at)
        raster.ring(at, round(radius), 3, INK)
        raster.ring(at, round(radius) - 1, 2, _rim(progress))


def trace_marks(raster: Raster, marks: list[Mark]) -> None:
    """Draw the discs' outlines again over the figures, so that nothing hides one."""
    for at, radius, progress, _ in marks:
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
    with translucent(raster, at, out, 0.3 + 0.6 * progress) as layer:
        layer.ring(at, out, 2, mix(RIFT, WHITE, progress))
    for nth in range(shown):
        place = around(at, out, math.tau * nth / shown + 2 * (1 - progress) ** 2)
        if progress > 0.75:
            draw_projectile(raster, place)
        else:
            raster.disc(place, 2, WHITE)


def _rim(progress: float) -> Colour:
    return WHITE if progress >= _IMMINENT else DANGER
