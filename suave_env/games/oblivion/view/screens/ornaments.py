"""What Oblivion's menus are built of, in square pixels: panels, rules, arrows and motes."""

import math

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point
from suave_env.app.screens.menus import MenuScreen
from suave_env.app.window import Area
from suave_env.games.oblivion.view.looks import NIGHT, VOID

LILAC = mix(VOID, WHITE, 0.2)

_DUSK: Colour = (70, 58, 112)
_EDGE = 3
_CORNER = 15
_GOLDEN = 0.618034  # its multiples spread evenly


def draw_dusk(canvas: Canvas) -> None:
    """Turn the arena's daylight into a ground that words can be read on."""
    canvas.tint(_DUSK)


def draw_panel(canvas: Canvas, area: Area, trim: Colour, *, lit: bool = True) -> None:
    x, y, width, height = area
    canvas.shade(0.06, area)
    canvas.box(*area, dim(NIGHT, 1.0 if lit else 0.7))
    right, bottom, edge = x + width - _EDGE, y + height - _EDGE, mix(NIGHT, trim, 0.2 + 0.2 * lit)
    for left, top in ((x, y), (right, bottom)):
        _paint(canvas, (x, top, width, _EDGE), edge)
        _paint(canvas, (left, y, _EDGE, height), edge)
    for left in (x, x + width - _CORNER) if lit else ():
        for top in (y, y + height - _CORNER):
            _paint(canvas, (left, y if top == y else bottom, _CORNER, _EDGE), trim)
            _paint(canvas, (x if left == x else right, top, _EDGE, _CORNER), trim)


def draw_menu_panel(canvas: Canvas, menu: MenuScreen) -> None:
    """Behind a column of choices."""
    draw_panel(canvas, menu.column(padding=10), menu.accent)


def draw_rule(canvas: Canvas, at: Point, width: float, colour: Colour) -> None:
    """A line with a gem in its middle, which is `at`."""
    x, y = at
    for left in (x - width / 2, x + 14):
        canvas.box(left, y - 1, width / 2 - 14, 2, dim(colour, 0.35))
    for row, half in enumerate((1, 3, 5, 3, 1)):
        canvas.box(x - half, y - 5 + 2 * row, 2 * half, 2, colour)


def draw_arrow(canvas: Canvas, at: Point, way: int, colour: Colour) -> None:
    """It points left for -1, and right for 1."""
    for column in range(4):
        half = 10.5 - 3 * column
        canvas.box(at[0] + way * (3 * column - 4.5) - 1.5, at[1] - half, 3, 2 * half, colour)


def draw_motes(canvas: Canvas, area: Area, colour: Colour, count: int, seconds: float) -> None:
    """They rise through an area, and depend on the time alone."""
    left, top, width, height = area
    for mote in range(count):
        risen = (seconds / (4 + mote % 5) + mote * 0.37) % 1
        x = left + mote * _GOLDEN % 1 * width + 6 * math.sin(seconds + mote)
        side, light = 3 + 2 * (mote % 3), math.sin(risen * math.pi)
        canvas.box(x, top + (height - side) * (1 - risen), side, side, dim(colour, 0.8 * light))


def _paint(canvas: Canvas, area: Area, colour: Colour) -> None:
    """Opaque, where a box is light."""
    canvas.shade(0, area)
    canvas.box(*area, colour)
