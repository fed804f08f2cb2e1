"""The game's name, which the void is carrying off from its end."""

import math
from functools import lru_cache

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import BLACK, WHITE, Colour, dim, mix
from suave_env.app.drawing.font import margin, render_text, width_of
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.sprites import INK, Sprite, clear
from suave_env.games.oblivion.view.looks import SUN
from suave_env.games.oblivion.view.screens.ornaments import LILAC, draw_motes


def draw_logo(canvas: Canvas, name: str, at: Point, height: float, seconds: float) -> None:
    """`at` is the middle of its left edge."""
    (x, y), pixels = at, round(height * canvas.scale)
    for index, letter in enumerate(name.upper()):
        lost = index / (len(name) - 1)
        lift = height * lost**3 * (0.16 + 0.07 * math.sin(seconds * 1.4 - index))
        left, top = canvas.pixel(x, y - lift - height / 2)
        corner = left - margin(pixels), top - margin(pixels)
        canvas.surface.blit(_solid(letter, pixels, mix(SUN, LILAC, lost**1.3)), corner)
        x += width_of(letter, height) + height * 0.34
    width = x - at[0]
    draw_motes(canvas, (x - width / 2, y - 1.6 * height, width / 2, 2 * height), LILAC, 26, seconds)


@lru_cache(maxsize=32)
def _solid(letter: str, height: int, colour: Colour) -> Sprite:
    """Opaque and outlined, since text is light, which a sunny sky would wash out."""
    step = max(1, height // 30)
    coats = [(INK, x, y) for x in (-1, 0, 1) for y in range(-1, 5)]
    coats += [(dim(colour, 0.45), 0, 3), (mix(colour, WHITE, 0.6), 0, 0), (colour, 0, 1)]
    sprite = clear(*render_text(letter, height, WHITE, 0, True).size)
    for paint, x, y in coats:
        coat = render_text(letter, height, paint, 0, True).copy()
        coat.set_colorkey(BLACK)
        sprite.blit(coat, (x * step, y * step))
    return sprite
