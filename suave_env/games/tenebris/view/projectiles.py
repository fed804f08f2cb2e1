"""Whatever flies: shots, the explosion, the death ray, and projectiles."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import BLACK, WHITE, Colour, dim
from suave_env.app.drawing.geometry import Point, around, bearing
from suave_env.app.drawing.neon import grid, to_surface
from suave_env.app.drawing.particles import Particle, ease_out
from suave_env.app.drawing.raster import Raster
from suave_env.app.drawing.sprites import Sprite, clear, pointing
from suave_env.games.tenebris.view.looks import ART, HEX, WEAPON_COLOURS, weapon_colour
from suave_env.games.tenebris.world import EXPLOSION, RAY

_COOLING: tuple[Colour, ...] = (
    (255, 250, 220),
    (255, 226, 120),
    (255, 150, 46),
    (214, 72, 40),
    (110, 40, 46),
    (54, 42, 56),
)
_BLAZE_FRAMES = 12


def draw_shot(raster: Raster, at: Point, angle: float, weapon: int, now: float) -> None:
    raster.glow(at, 13, dim(weapon_colour(weapon), 0.4))
    if weapon != EXPLOSION:
        raster.stamp(pointing(ART("shot"), angle), around(at, -3, angle))
        return
    for puff in range(4, 0, -1):
        behind = around(at, -5 * puff, angle + 0.12 * math.sin(now * 30 + puff * 2))
        raster.disc(behind, 4.5 - puff * 0.7, _COOLING[puff + 1])
    raster.stamp(ART("bomb", now * 16), at)


def draw_projectile(raster: Raster, at: Point, angle: float, now: float) -> None:
    raster.line(at, around(at, -9, angle), 2, dim(HEX, 0.55))
    raster.glow(at, 10, dim(HEX, 0.35))
    raster.stamp(ART("projectile", now * 8), at)


def draw_ray(raster: Raster, start: Point, end: Point, now: float) -> None:
    colour, throb = WEAPON_COLOURS[RAY], int(now * 24) % 2
    angle, length = bearing(start, end), math.dist(start, end)
    for width, shade in ((8 + throb, (40, 110, 50)), (5 + throb, colour), (2, WHITE)):
        raster.line(start, end, width, shade)
        raster.disc(start, width * 0.6, shade)
        raster.disc(end, width * 0.9, shade)
    for out in range(0, min(round(length), 760), 4):
        coil = 7 * math.sin(out / 8 - now * 28)
        raster.fill(*around(around(start, out, angle), coil, angle + math.pi / 2), 2, 1, colour)
    raster.glow(end, 26, dim(colour, 0.5))


@dataclass
class Fireball(Particle):
    radius: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        sprite = _blaze(round(self.radius), int(progress * _BLAZE_FRAMES))
        canvas.surface.blit(sprite, sprite.get_rect(center=canvas.pixel(*self.at)))


@dataclass
class Slash(Particle):
    angle: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        sprite, (x, y) = pointing(_crescent(int(progress * 3)), self.angle), canvas.pixel(*self.at)
        canvas.surface.blit(sprite, sprite.get_rect(center=(x, y)))


@cache
def _crescent(step: int) -> Sprite:
    sprite = clear(44, 44)
    pygame.draw.circle(sprite, _COOLING[step], (25, 22), 18)
    pygame.draw.circle(sprite, (0, 0, 0, 0), (16 + 2 * step, 22), 21)
    return sprite


@lru_cache(maxsize=48)
def _blaze(radius: int, frame: int) -> Sprite:
    """A ragged ball of fire that swells, hollows out and cools to smoke."""
    progress, half = (frame + 1) / _BLAZE_FRAMES, max(1, radius // 2)
    x, y = grid(2 * half, 2 * half, -half, -half)
    billows = np.sin(x / 2.3 + 2 * np.sin(y / 3.1)) * np.sin(y / 2.1 + 2 * np.sin(x / 3.7))
    out = np.hypot(x, y) / (half * (0.3 + 0.55 * ease_out(progress * 1.4))) + 0.13 * billows
    heat = (1 - np.abs(out - 0.75 * progress) * (1 + 2.2 * progress)) * (1.15 - progress)
    heat += 0.12 * billows * progress - 0.08
    shades = np.array([BLACK, *_COOLING[::-1]])
    steps = np.ceil(np.clip(heat * (out < 1), 0, 1) * len(_COOLING)).astype(int)
    sprite = pygame.transform.scale_by(to_surface(shades[steps]), 2)
    sprite.set_colorkey(BLACK)
    return sprite
