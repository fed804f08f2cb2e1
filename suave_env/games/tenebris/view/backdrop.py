"""The menus' landscape: a citadel under the black sun, with torches and embers."""

import math
import random
from functools import cache

import numpy as np
import pygame

from suave_env.app.drawing.canvas import HEIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import BLACK, WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.neon import grid, to_surface
from suave_env.app.drawing.raster import CORNER, FEET, SCREEN, Raster, dithered
from suave_env.app.drawing.sprites import INK
from suave_env.games.tenebris.view.figures import draw_player
from suave_env.games.tenebris.view.looks import ART, Theme, theme_of
from suave_env.games.tenebris.view.room import draw_flame

_WIDTH, _HEIGHT = SCREEN
_SUN, _SUN_RADIUS = (540, 37), 28  # above the cards of every menu, through which it would show
_CITADEL = 500
_LEDGE = 326

FLAME: Colour = (255, 150, 50)

_CORE: Colour = (255, 236, 170)
_COAL: Colour = (190, 40, 20)
_WOOD: Colour = (74, 46, 26)
_PIXEL = 6
_FLAME_ROWS = (3, 5, 5, 5, 3, 3, 3, 1, 1)  # widths, from the foot up
_HANDLE_ROWS = (5, 3, 1, 1, 1, 1, 1, 1)
_EMBERS = 36
_GOLDEN = 0.618034  # its multiples spread evenly


def draw_backdrop(canvas: Canvas, level: int) -> None:
    _landscape(theme_of(level)).show_on(canvas)


@cache
def _landscape(theme: Theme) -> Raster:
    raster, rng = Raster.of_size(_WIDTH, _HEIGHT), random.Random(theme.key)
    raster.stamp(_sky(theme), (0, 0), CORNER)
    for _ in range(90):
        x, y = rng.randrange(_WIDTH), rng.randrange(220)
        raster.box(x, y, 1, 1, dim(WHITE, rng.random() / 3))
    raster.disc(_SUN, _SUN_RADIUS + 2, mix(theme.accent, WHITE, 0.6))
    raster.disc(_SUN, _SUN_RADIUS, BLACK)
    haze = mix(dim(theme.ambient, 0.5), theme.fire, 0.12)
    for base, tallest, light in ((272, 105, 0.75), (300, 90, 0.45), (330, 60, 0.22)):
        _draw_skyline(raster, base, tallest, dim(haze, light), theme, rng)
    _draw_ledge(raster, theme, rng)
    return raster


def _sky(theme: Theme) -> pygame.Surface:
    x, y = grid(_WIDTH, _HEIGHT, -_SUN[0], -_SUN[1])
    out, angle = np.maximum(np.hypot(x, y) - _SUN_RADIUS, 0), np.arctan2(y, x)
    rays = 14 + 4 * np.sin(angle * 13) + 3 * np.sin(angle * 5 + 1) + 2 * np.sin(angle * 29)
    clouds = 1 + 0.25 * np.sin(y / 7 + 2 * np.sin(x / 70 + y / 23))
    glow = dithered(0.7 * np.exp(-out / rays) + 0.3 * np.exp(-out / 150) * clouds, 18)
    dusk = dithered(np.clip((y + _SUN[1]) / 280 + 0 * x, 0.2, 1) * 0.45, 14)
    return to_surface(glow[..., None] * np.array(theme.fire) + dusk[..., None] * theme.ambient)


def _draw_skyline(
    raster: Raster, base: int, tallest: int, colour: Colour, theme: Theme, rng: random.Random
) -> None:
    raster.fill(0, base, _WIDTH, _HEIGHT, colour)
    for x in range(-10, _WIDTH, 15):
        nearness = 0.25 + 0.75 * math.exp(-(((x - _CITADEL) / 120) ** 2))
        width = rng.randrange(8, 20, 2)
        top = base - int(tallest * nearness * rng.uniform(0.3, 1))
        raster.fill(x, top, width, base - top, colour)
        if rng.random() < 0.6:
            spire = (x - 1, top), (x + width // 2, top - 2 * width), (x + width, top)
            pygame.draw.polygon(raster.surface, colour, spire)
        else:
            for merlon in range(0, width, 4):
                raster.fill(x + merlon, top - 3, 2, 3, colour)
        if rng.random() < nearness * 0.7:
            raster.fill(x + width // 2 - 1, top + rng.randint(4, 14), 2, 4, dim(theme.fire, 0.7))


def _draw_ledge(raster: Raster, theme: Theme, rng: random.Random) -> None:
    for x in range(0, _WIDTH, 4):
        top = _LEDGE + min(22, max(0, abs(x - 545) - 50) // 5) + rng.randint(0, 1)
        raster.fill(x, top, 4, _HEIGHT, INK)
        raster.fill(x, top, 4, 1, dim(theme.fire, 0.12 + 0.4 * math.exp(-abs(x - 560) / 50)))
    raster.fill(571, _LEDGE - 16, 2, 17, dim(theme.wall, 0.4))
    raster.stamp(ART("sconce"), (572, _LEDGE - 12), FEET)
    raster.glow((572, _LEDGE - 20), 50, dim(theme.fire, 0.16))
    draw_flame(raster, (572, _LEDGE - 18), theme, 0.0)
    draw_player(raster, (545, _LEDGE - 7), -2.3, 0.0)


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
