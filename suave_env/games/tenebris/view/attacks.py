"""Drawing attacks: shots, the explosion, the death ray, projectiles and omens."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache

import numpy as np
import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import BLACK, WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point, around, bearing
from suave_env.app.drawing.neon import grid, to_surface
from suave_env.app.drawing.particles import Particle, ease_out
from suave_env.app.drawing.raster import CORNER, Raster
from suave_env.app.drawing.sprites import INK, Sprite, clear, pointing, silhouette
from suave_env.games.tenebris.view.looks import (
    ART,
    GILT,
    HEX,
    TILE,
    VOID,
    WEAPON_COLOURS,
    weapon_colour,
)
from suave_env.games.tenebris.world import EXPLOSION, RAY, Omen, Pattern

_COOLING: tuple[Colour, ...] = (
    (255, 250, 220),
    (255, 226, 120),
    (255, 150, 46),
    (214, 72, 40),
    (110, 40, 46),
    (54, 42, 56),
)
_BLAZE_FRAMES = 12

Places = Collection[tuple[int, int]]

_STEPS = 10
_COLUMN = 46  # the height of a strike, in pixels
_SIDES = ((0, -1), (0, 1), (-1, 0), (1, 0))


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


class OmenKind(Enum):
    """The attack that lit tiles warn of. Each value is its colour."""

    BEAMS = VOID
    TENTACLES = (140, 230, 70)
    BLAST = (255, 50, 36)


def omen_kind(omen: Omen) -> OmenKind:
    if omen.pattern == Pattern.BLAST:
        return OmenKind.BLAST
    return (
        OmenKind.TENTACLES
        if omen.pattern == Pattern.TENTACLES or omen.hold_ticks
        else OmenKind.BEAMS
    )


def draw_omen(raster: Raster, lit: Places, kind: OmenKind, progress: float, flashes: bool) -> None:
    """Each tile fills as `progress` goes from 0 to 1, and the whole has a bright border."""
    step, inside = min(_STEPS - 1, int(progress * _STEPS)), set(lit)
    hot = progress > 0.72 and (not flashes or int(progress * 22) % 2 == 0)
    for x, y in lit:
        borders = tuple((x + dx, y + dy) not in inside for dx, dy in _SIDES)
        raster.stamp(_lit_tile(kind, step, hot, borders), (x * TILE, y * TILE), CORNER)


@dataclass
class Smiting(Particle):
    lit: Places
    kind: OmenKind

    def draw(self, raster: Raster, progress: float) -> None:
        for x, y in self.lit:
            column = _strike(self.kind, int(progress * _STEPS), (x * 2 + y) % 3)
            raster.stamp(column, (x * TILE, (y + 1) * TILE - _COLUMN), CORNER)


@cache
def _lit_tile(kind: OmenKind, step: int, hot: bool, borders: tuple[bool, ...]) -> Sprite:
    tile, colour, middle = clear(TILE, TILE), kind.value, (TILE // 2, TILE // 2)
    tile.fill((*dim(colour, 0.6), 120 + 6 * step))
    filled = tile.get_rect().inflate(2 * (step - _STEPS), 2 * (step - _STEPS))
    tile.fill((*mix(colour, WHITE, 0.3 * hot), 150 + 8 * step), filled)
    if kind is OmenKind.BLAST:
        tile.blit(silhouette(ART("skull"), WHITE if hot else GILT), (6, 6))
    elif kind is OmenKind.TENTACLES:
        pygame.draw.ellipse(tile, INK, pygame.Rect(0, 0, 6 + step, 5).move_to(center=(10, 13)))
        tile.blit(ART("tentacle", step), (4, 13 - step), (0, 0, 12, step + 1))
    else:
        pygame.draw.circle(tile, mix(colour, WHITE, 0.6), middle, 3 + step // 3)
        pygame.draw.circle(tile, BLACK, middle, 2 + step // 3)
    edges = ((0, 0, TILE, 1), (0, TILE - 1, TILE, 1), (0, 0, 1, TILE), (TILE - 1, 0, 1, TILE))
    for edge, shown in zip(edges, borders, strict=True):
        if shown:
            tile.fill(WHITE if hot else mix(colour, WHITE, 0.45), edge)
    return tile


@cache
def _strike(kind: OmenKind, step: int, variant: int) -> Sprite:
    sprite, colour, left = clear(TILE, _COLUMN), kind.value, 1 - step / _STEPS
    sprite.fill((*dim(colour, 0.8), round(190 * left)), (0, _COLUMN - TILE, TILE, TILE))
    if kind is OmenKind.TENTACLES:
        arm = ART("tentacle", step + variant)
        height = round(arm.height * min(1.0, 0.6 + step / 2, 2.5 * left))
        pygame.draw.ellipse(sprite, INK, (2, _COLUMN - 9, 16, 6))
        sprite.blit(arm, (4, _COLUMN - 5 - height), (0, 0, arm.width, height))
        return sprite
    core = BLACK if kind is OmenKind.BEAMS else (255, 246, 200)
    rim = mix(colour, WHITE, 0.6) if kind is OmenKind.BEAMS else GILT
    for shade, share in ((colour, 1.0), (rim, 0.8), (core, 0.62)):
        for y in range(4 * variant, _COLUMN - 4):
            taper = min(1.0, (y - 4 * variant + 1) / 18, (_COLUMN - 2 - y) / 5)
            half = round((8.5 + math.sin(y / 2 + step * 2)) * left * share * taper)
            sprite.fill(shade, (TILE // 2 - half, y, 2 * half, 1))
    return sprite
