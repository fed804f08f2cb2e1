"""Torches and embers for the menus, in square pixels. They depend on the time alone."""

import math

from suave_env.app.drawing.canvas import HEIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import Colour, dim, mix
from suave_env.app.drawing.geometry import Point

FLAME: Colour = (255, 150, 50)
PARCHMENT: Colour = (236, 216, 180)

_CORE: Colour = (255, 236, 170)
_COAL: Colour = (190, 40, 20)
_WOOD: Colour = (74, 46, 26)
_PIXEL = 6
_FLAME_ROWS = (3, 5, 5, 5, 3, 3, 3, 1, 1)  # widths, from the foot up
_HANDLE_ROWS = (5, 3, 1, 1, 1, 1, 1, 1)
_EMBERS = 36
_GOLDEN = 0.618034  # its multiples spread evenly


def flicker(seconds: float) -> float:
    """Between 0.8 and 1."""
    return 0.9 + 0.06 * math.sin(seconds * 7.3) + 0.04 * math.sin(seconds * 12.9)


def draw_torch(canvas: Canvas, at: Point, seconds: float) -> None:
    """`at` is the foot of the flame."""
    x, y = at
    canvas.glow((x, y - 20), 170, dim(FLAME, round(0.2 * flicker(seconds), 2)))
    for row, width in enumerate(_HANDLE_ROWS):
        _draw_row(canvas, x, y + row * _PIXEL, width, _WOOD)
    for row, width in enumerate(_FLAME_ROWS):
        height = row / len(_FLAME_ROWS)
        sway = round(1.3 * height * math.sin(seconds * 8 - row * 0.8)) * _PIXEL
        top = y - (row + 1) * _PIXEL
        _draw_row(canvas, x + sway, top, width, mix(FLAME, _COAL, height))
        if width > 2:
            _draw_row(canvas, x + sway, top, width - 2, dim(_CORE, 0.9 - height))


def draw_embers(canvas: Canvas, seconds: float) -> None:
    for ember in range(_EMBERS):
        risen = (seconds / (7 + ember % 5) + ember * 0.37) % 1
        x = ember * _GOLDEN % 1 * WIDTH + 26 * math.sin(seconds * 0.8 + ember)
        side = 2 + ember % 3
        canvas.box(x, HEIGHT * (1 - risen), side, side, dim(mix(FLAME, _COAL, risen), 1 - risen))


def _draw_row(canvas: Canvas, middle: float, top: float, width: int, colour: Colour) -> None:
    canvas.box(middle - width * _PIXEL / 2, top, width * _PIXEL, _PIXEL, colour)
