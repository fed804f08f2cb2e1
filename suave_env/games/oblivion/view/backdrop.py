"""What surrounds the island: its sky, and the view from the side that the menus show."""

import math
import random
from functools import cache, lru_cache

import numpy as np
import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.neon import grid, to_surface
from suave_env.app.drawing.particles import specks
from suave_env.app.drawing.raster import CORNER, SCREEN, Raster, dithered
from suave_env.app.drawing.sprites import Sprite, clear, outlined, washed
from suave_env.games.oblivion.view import obstacles
from suave_env.games.oblivion.view.enemies import BOSS, Species, boss_figure
from suave_env.games.oblivion.view.looks import NIGHT, TILE, VOID, Theme, theme_of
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

ON_TOP = 0.5, 0.36
"""The anchor of an islet that is the middle of its lawn."""

_FLAT = 0.24  # the lawn's depth over its width

_MAW, _ISLAND = (540, 80), (508, 240)
_TWILIGHT = (24, 20, 84)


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
    for x, y, pace in specks(count, 0.6, 1.3):
        x += across * pace * now + sway * math.sin(now * 2 * pace + y)
        raster.surface.fill(colour, (x % SCREEN[0], (y + down * pace * now) % SCREEN[1], *size))


@lru_cache(maxsize=4)
def gradient(top: Colour, bottom: Colour) -> Sprite:
    x, y = grid(*SCREEN, 0, 0)
    share = dithered(y / SCREEN[1] + 0 * x, 12)[..., np.newaxis]
    return to_surface(share * bottom + (1 - share) * top)


@lru_cache(maxsize=32)
def cloud(colour: Colour, under: Colour, shape: int) -> Sprite:
    rng, raster = random.Random(shape), Raster(clear(120, 34), 1.0)
    heaps = [(x, rng.uniform(0.6, 1) * (19 - abs(x - 60) / 3.6)) for x in range(12, 112, 12)]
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


@lru_cache(maxsize=32)
def islet(theme: Theme, radius: int) -> Sprite:
    """A floating island, seen from the side. A wide one has ruins along its far edge."""
    size = 2 * radius + 12, round(radius * 1.5) + 16
    middle = size[0] * ON_TOP[0], size[1] * ON_TOP[1]
    raster = Raster(outlined(_rock(theme, radius, size, middle)), 1.0, *middle)
    if radius >= 4 * TILE:
        _furnish(raster, theme, radius, random.Random(5))
    return raster.surface


def _rock(theme: Theme, radius: int, size: tuple[int, int], middle: tuple[float, float]) -> Sprite:
    x, y = grid(*size, -middle[0], -middle[1])
    blots, ribs = noise(size, (30, 12), radius), noise(size, (2 + radius // 11, 110), radius + 1)
    out = np.hypot(x, y / _FLAT) / radius + 0.14 * (blots - 0.5)
    lawn, rim = out < 1, _FLAT * radius * np.sqrt(np.clip(1 - (x / radius) ** 2, 0, 1))
    keel = radius * (1 - abs(x) / radius) * (0.45 + 0.5 * ribs)
    rock = (y > 0) & (y < rim + keel) & (abs(x) < radius * 0.97)
    light = 2.2 - x / radius - 2.2 * y / radius + 5 * (ribs - 0.5) + 1.5 * (blots - 0.5)
    earth = mix(mix(theme.earth, (150, 84, 60), 0.5), VOID, 0.4 * theme.decay)
    tones = np.array(obstacles.tones(earth, theme), np.float32)
    colours = tones[np.clip(light, 0, 2).astype(int)]
    colours[np.roll(lawn, 6, 1)] = tones[0]
    fringe = np.roll(lawn, 2, 1) | np.roll(lawn, 5, 1) & (ribs > 0.5)
    colours[fringe] = mix(theme.turf, theme.shade, 0.6)
    colours[lawn] = theme.turf
    colours[lawn & (blots < 0.42)] = mix(theme.turf, theme.shade, 0.2)
    colours[lawn & (blots > 0.62)] = mix(theme.turf, WHITE, 0.15)
    colours[lawn & (np.random.default_rng(0).random(size) < 0.008)] = theme.bloom
    colours[lawn & (out > 1.05 - theme.decay * (0.9 - blots))] = mix(VOID, theme.shade, 0.55)
    return cut_out(colours, lawn | fringe | rock)


def _furnish(raster: Raster, theme: Theme, radius: int, rng: random.Random) -> None:
    for share in (0.06, -0.25, 0.38, -0.55, 0.64, -0.8):
        piece = Raster(clear(64, 64), 1.0, 20, 38)
        if abs(share) > 0.45:
            obstacles.draw_tree(piece.moved(TILE // 2, 20), theme, rng)
        elif abs(share) > 0.1:
            obstacles.draw_pillar(piece, theme, rng)
        else:
            obstacles.draw_wall(piece.moved(-6, 8), (36, 12), theme, rng)
        back = -_FLAT * radius * math.sqrt(1 - share**2) * 0.6
        raster.stamp(outlined(piece.surface), (share * radius, back), (0.5, 0.85))


def draw_backdrop(canvas: Canvas, level: int) -> None:
    _skyscape(theme_of(level)).show_on(canvas)


@lru_cache(maxsize=12)
def _skyscape(theme: Theme) -> Raster:
    raster, rng = Raster.of_size(*SCREEN), random.Random(1)
    high, low = mix(theme.zenith, NIGHT, 0.82), mix(theme.zenith, _TWILIGHT, 0.55)
    raster.stamp(gradient(high, low), (0, 0), CORNER)
    for _ in range(round(130 * (1 - theme.decay))):
        x, y = rng.randrange(SCREEN[0]), rng.randrange(220)
        raster.fill(x, y, 1, 1, mix(low, WHITE, rng.random() * 0.4))
    raster.stamp(_whirl(), (0, 0), CORNER)
    boss = boss_figure(Species.as_drawn(BOSS), 0, 2.2, winding_up=False, enraged=False)
    raster.stamp(washed(boss, NIGHT, round(110 * (1 - theme.decay))), _MAW)
    for y, light in ((306, 0.05), (330, 0.1), (352, 0.16)):
        tone = mix(low, theme.cloud, light)
        for x in range(-y % 50 - 50, SCREEN[0] + 60, 70):
            raster.stamp(cloud(tone, low, rng.randrange(4)), (x, y + rng.randint(-5, 5)))
        raster.fill(0, y + 14, *SCREEN, tone)
    for at, radius in (((384, 196), 13), ((618, 182), 17), ((372, 306), 21)):
        raster.stamp(washed(islet(theme, radius), low, 130), at)
    raster.stamp(washed(islet(theme, 112), _TWILIGHT, 30), _ISLAND, ON_TOP)
    return raster


def _whirl() -> Sprite:
    x, y = grid(*SCREEN, -_MAW[0], -_MAW[1])
    out = np.hypot(x, y * 1.35)
    arms = np.sin(3 * np.arctan2(y, x) + 9 * np.log(out + 1))
    depth = np.exp(-out / 120) * (1 + 0.5 * arms)
    glow = dithered(np.clip(depth * (1 - np.exp(-((out / 62) ** 4))), 0, 1), 9)[..., np.newaxis]
    return cut_out(NIGHT + glow * (np.array(VOID) - NIGHT), dithered(depth * 5 - 0.7, 1) > 0)
