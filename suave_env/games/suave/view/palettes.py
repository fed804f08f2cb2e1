"""The colours and the floor of each level: those of its `theme`, or else of its number."""

import math
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from suave_env.app.drawing.colours import Colour, from_hue
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.neon import Stroke, star
from suave_env.games.suave.settings import BY_NUMBER

Inlay = Callable[[], Iterator[Stroke]]
"""Lines around the arena's centre, in units of its height."""


class Palette(NamedTuple):
    name: str
    floor: Colour
    accent: Colour
    inlay: Inlay


def _polygons(sides: int) -> Iterator[Stroke]:
    for ring, radius in enumerate((0.13, 0.3, 0.32, 0.62, 0.95)):
        yield star(sides, radius, turn=0.5 * (ring // 3) - sides / 4)


def _moved(stroke: Stroke, x: float, y: float) -> Stroke:
    return tuple((x + own_x, y + own_y) for own_x, own_y in stroke)


def _fan() -> Iterator[Stroke]:
    pivot = (0.0, 0.42)
    for rib in range(1, 12):
        angle = -math.pi * rib / 12
        yield around(pivot, 0.14, angle), around(pivot, 0.72, angle)
        yield _moved(star(20, 0.05), *around(pivot, 0.77, angle))
    for radius in (0.14, 0.44, 0.46):
        yield tuple(around(pivot, radius, -math.pi * step / 24) for step in range(25))


def _ripples() -> Iterator[Stroke]:
    for x, y in ((-0.45, -0.12), (0.42, 0.16)):
        yield from (_moved(star(64, 0.03 * ring**1.6), x, y) for ring in range(1, 7))


def _chevrons() -> Iterator[Stroke]:
    for side in (1, -1):
        for x in (0.1, 0.12, 0.3, 0.32, 0.5, 0.52, 0.7, 0.72):
            yield (side * (x - 0.1), -0.36), (side * (x + 0.12), 0.0), (side * (x - 0.1), 0.36)


def _spirals() -> Iterator[Stroke]:
    for arm in range(8):
        yield tuple(around((0, 0), 0.05 + n / 45, arm * math.tau / 8 + n / 14) for n in range(45))


def _rosette() -> Iterator[Stroke]:
    yield from (_moved(star(48, 0.2), *around((0, 0), 0.2, n * math.tau / 8)) for n in range(8))
    yield from (star(64, radius) for radius in (0.42, 0.44, 0.8))


def _eye() -> Iterator[Stroke]:
    for lid in (0.3, 0.33, -0.3, -0.33):
        yield tuple((0.75 * n / 20, lid * (1 - (n / 20) ** 2)) for n in range(-20, 21))
    yield from (star(48, 0.27), star(48, 0.1), star(16, 0.25, 0.12))


def _bricks() -> Iterator[Stroke]:
    for row in range(-3, 3):
        top = row / 6
        yield (-1.0, top), (1.0, top)
        for x in ((column + row % 2 / 2) / 3 for column in range(-3, 4)):
            yield (x, top), (x, top + 1 / 6)


def _honeycomb() -> Iterator[Stroke]:
    for column in range(-5, 6):
        for row in range(-3, 3):
            yield _moved(star(6, 0.11), column * 0.18, (row + column % 2 / 2) * 0.208)


def _harlequin() -> Iterator[Stroke]:
    for x in (column / 4 for column in range(-5, 6)):
        yield from (((x - lean, -0.5), (x + lean, 0.5)) for lean in (0.375, -0.375))


def _sunburst() -> Iterator[Stroke]:
    yield from (star(64, radius) for radius in (0.12, 0.3, 0.32, 0.34, 0.36, 0.38))
    yield from (star(12, 0.29, 0.13), star(24, 0.95, 0.4))


_LEVELS = {
    1: Palette("First Steps", (8, 26, 42), (50, 190, 240), partial(_polygons, 48)),
    2: Palette("Crossfire", (24, 16, 52), (140, 120, 255), partial(_polygons, 4)),
    3: Palette("Odd Couple", (6, 34, 30), (50, 225, 170), partial(_polygons, 3)),
    4: Palette("Full House", (20, 22, 40), (255, 175, 80), partial(_polygons, 8)),
    5: Palette("Last Dance", (44, 10, 30), (255, 70, 130), partial(_polygons, 6)),
}
_THEMES = {
    "plume": Palette("Plume", (4, 34, 40), (40, 230, 200), _fan),
    "lagoon": Palette("Lagoon", (6, 20, 58), (70, 150, 255), _ripples),
    "parade": Palette("Parade", (46, 14, 14), (255, 95, 75), _chevrons),
    "carousel": Palette("Carousel", (42, 14, 44), (255, 130, 225), _spirals),
    "ballroom": Palette("Ballroom", (36, 26, 16), (255, 215, 150), _rosette),
    "seance": Palette("Seance", (20, 12, 50), (165, 125, 255), _eye),
    "foundry": Palette("Foundry", (26, 26, 30), (255, 140, 50), _bricks),
    "hive": Palette("Hive", (24, 30, 6), (205, 230, 60), _honeycomb),
    "masquerade": Palette("Masquerade", (6, 32, 20), (90, 240, 120), _harlequin),
    "finale": Palette("Finale", (34, 6, 26), (235, 225, 255), _sunburst),
}


def theme_of(plan: object) -> str | None:
    """A level's `theme`. A user's copy of the game may have no such key."""
    theme = getattr(plan, "theme", BY_NUMBER)
    return theme if theme in _THEMES else None


@cache
def palette(level: int, theme: str | None = None) -> Palette:
    if theme:
        return _THEMES[theme]
    if level in _LEVELS:
        return _LEVELS[level]
    hue = level * 0.381966 + 0.3  # the golden angle keeps neighbours apart
    inlay = partial(_polygons, 3 + level % 7)
    return Palette(f"Arena {level}", from_hue(hue, 0.75, 0.17), from_hue(hue), inlay)
