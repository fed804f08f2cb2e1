"""What Oblivion's menus are built of, in square pixels: panels, a floating islet, and motes."""

import math

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import Colour, dim, mix
from suave_env.app.drawing.neon import Point
from suave_env.app.window import Area
from suave_env.games.oblivion.view.themes import theme_of

SUN: Colour = (255, 216, 74)
VOID: Colour = (176, 96, 255)
CREAM: Colour = (250, 240, 215)
MIST: Colour = (164, 164, 204)

_NIGHT: Colour = (16, 12, 38)
_EDGE = 3
_CORNER = 15
_TURF_ROWS = (22, 28, 30, 28)  # widths, from the top down
_EARTH_ROWS = (28, 26, 22, 20, 14, 10, 6, 2)
_GOLDEN = 0.618034  # its multiples spread evenly


def paint(canvas: Canvas, area: Area, colour: Colour) -> None:
    """Opaque, where a box is light."""
    canvas.shade(0, area)
    canvas.box(*area, colour)


def draw_panel(canvas: Canvas, area: Area, trim: Colour, *, lit: bool = True) -> None:
    x, y, width, height = area
    canvas.shade(0.14, area)
    canvas.box(*area, mix(_NIGHT, trim, 0.07) if lit else _NIGHT)
    right, bottom, edge = x + width - _EDGE, y + height - _EDGE, mix(_NIGHT, trim, 0.2 + 0.2 * lit)
    for left, top in ((x, y), (right, y), (x, bottom), (right, bottom)):
        paint(canvas, (x, top, width, _EDGE), edge)
        paint(canvas, (left, y, _EDGE, height), edge)
    for left in (x, x + width - _CORNER) if lit else ():
        for top in (y, y + height - _CORNER):
            paint(canvas, (left, y if top == y else bottom, _CORNER, _EDGE), trim)
            paint(canvas, (x if left == x else right, top, _EDGE, _CORNER), trim)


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


def draw_islet(canvas: Canvas, at: Point, pixel: int, wave: int) -> None:
    """A scrap of one wave's land. `at` is the middle of its turf."""
    theme, top = theme_of(wave), at[1] - len(_TURF_ROWS) / 2 * pixel
    for row, width in enumerate((*_TURF_ROWS, *_EARTH_ROWS)):
        depth = row - len(_TURF_ROWS)
        for column in range(0, width, 2):
            grain = (column * 7 + row * row * 3) * _GOLDEN % 1
            if depth < 0 or (depth == 0 and grain < 0.5):
                colour = mix(theme.turf, theme.shade, 0.25 * grain + 0.5 * (depth == 0))
            else:
                dark = 0.2 + 0.05 * depth + 0.3 * column / width + 0.12 * grain
                colour = mix(theme.earth, _NIGHT, dark)
            x = at[0] + (column - width / 2) * pixel
            paint(canvas, (x, top + row * pixel, 2 * pixel, pixel), colour)


def draw_motes(canvas: Canvas, area: Area, colour: Colour, count: int, seconds: float) -> None:
    """They rise through an area, and depend on the time alone."""
    left, top, width, height = area
    for mote in range(count):
        risen = (seconds / (4 + mote % 5) + mote * 0.37) % 1
        x = left + mote * _GOLDEN % 1 * width + 6 * math.sin(seconds + mote)
        side, light = 3 + 2 * (mote % 3), math.sin(risen * math.pi)
        canvas.box(x, top + (height - side) * (1 - risen), side, side, dim(colour, 0.8 * light))
