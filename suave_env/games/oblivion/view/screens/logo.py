"""The game's name, which the void is carrying off from its end."""

import math

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import dim, mix
from suave_env.app.drawing.neon import Point
from suave_env.games.oblivion.view.screens.ornaments import SUN, VOID, draw_motes


def draw_logo(canvas: Canvas, name: str, at: Point, height: float, seconds: float) -> None:
    """`at` is the middle of its left edge."""
    x, y = at
    for index, letter in enumerate(name.upper()):
        lost = index / (len(name) - 1)
        lift = height * lost**3 * (0.16 + 0.07 * math.sin(seconds * 1.4 - index))
        colour = mix(SUN, VOID, lost**1.3)
        canvas.text(letter, (x + height / 16, y - lift + height / 16), height, dim(VOID, 0.22))
        x += canvas.text(letter, (x, y - lift), height, dim(colour, 0.95)) + height * 0.32
    width = x - at[0]
    canvas.glow((x - width / 5, y), 2.4 * height, dim(VOID, 0.22))
    draw_motes(canvas, (x - width / 2, y - 1.6 * height, width / 2, 2 * height), VOID, 26, seconds)
