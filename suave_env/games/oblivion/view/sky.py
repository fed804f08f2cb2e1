"""What is around and above the island: the sky, its clouds, and whatever the wind carries."""

import math
import random
from functools import cache, lru_cache

import numpy as np
import pygame

from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.dithering import dithered
from suave_env.app.drawing.neon import grid, to_surface
from suave_env.app.drawing.raster import CORNER, SCREEN, Raster
from suave_env.app.drawing.sprites import Sprite, clear
from suave_env.games.oblivion.view.looks import NIGHT, Theme
from suave_env.games.oblivion.view.shapes import cut_out, noise

# How many, their speed across and down in pixels a second, their sway, and their size.
_WEATHER = {
    "petals": (16, 22, 9, 5, (2, 1)),
    "seeds": (22, 30, -3, 6, (1, 1)),
    "leaves": (26, 30, 18, 8, (3, 2)),
    "rain": (60, 50, 230, 0, (1, 5)),
    "snow": (60, 12, 24, 5, (2, 2)),
    "embers": (30, 14, -18, 5, (1, 2)),
    "motes": (36, 0, -12, 4, (1, 2)),
}
_SHADOW_SIZE = 230, 120


def draw_sky(raster: Raster, theme: Theme, now: float) -> None:
    raster.stamp(gradient(theme.zenith, theme.horizon), (0, 0), CORNER)
    for nth in range(12):
        x = (nth * 277 + now * (4 + nth % 3 * 2)) % (SCREEN[0] + 160) - 80
        raster.stamp(cloud(theme.cloud, theme.horizon, nth % 4), (x, max(8, nth * 44 - 130)))


def draw_cloud_shadows(raster: Raster, now: float) -> None:
    for nth in range(3):
        x = (nth * 310 + now * 9) % (SCREEN[0] + _SHADOW_SIZE[0]) - _SHADOW_SIZE[0] / 2
        raster.stamp(_cloud_shadow(nth), (x, 80 + nth * 203 % 300))


def draw_weather(raster: Raster, theme: Theme, now: float) -> None:
    count, across, down, sway, size = _WEATHER[theme.weather]
    colour = {"leaves": theme.leaf, "rain": theme.cloud}.get(theme.weather, theme.bloom)
    for x, y, pace in _specks()[:count]:
        x += across * pace * now + sway * math.sin(now * 2 * pace + y)
        raster.surface.fill(colour, (x % SCREEN[0], (y + down * pace * now) % SCREEN[1], *size))


@lru_cache(maxsize=4)
def gradient(top: Colour, bottom: Colour) -> Sprite:
    x, y = grid(*SCREEN, 0, 0)
    share = dithered(y / SCREEN[1] + 0 * x, 12)[..., np.newaxis]
    return to_surface(share * bottom + (1 - share) * top)


@lru_cache(maxsize=32)
def cloud(colour: Colour, under: Colour, shape: int) -> Sprite:
    chance, raster = random.Random(shape), Raster(clear(120, 34), 1.0)
    heaps = [(x, chance.uniform(0.6, 1) * (19 - abs(x - 60) / 3.6)) for x in range(12, 112, 12)]
    for lift, tone in ((0, mix(colour, under, 0.6)), (3, colour), (5, mix(colour, WHITE, 0.15))):
        for x, radius in heaps:
            raster.disc((x - lift / 2, 33 - radius * 0.6 - lift), radius - lift / 2, tone)
    return raster.surface


@cache
def _cloud_shadow(shape: int) -> Sprite:
    width, height = _SHADOW_SIZE
    x, y = grid(width, height, -width / 2, -height / 2)
    cover = noise(_SHADOW_SIZE, (50, 30), shape) - np.hypot(x / width, y / height) * 1.5 > 0.05
    shadow = cut_out(np.array(NIGHT, np.float32), cover, 20)
    shadow.set_alpha(255, pygame.RLEACCEL)
    return shadow


@cache
def _specks() -> list[tuple[float, float, float]]:
    between = random.Random(0).uniform
    return [(between(0, SCREEN[0]), between(0, SCREEN[1]), between(0.6, 1.3)) for _ in range(60)]
