"""Glowing sprites, computed from the distance to a few strokes. They are added to the picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray

from suave_env.app.drawing.colours import Colour
from suave_env.app.drawing.geometry import Point

Stroke = tuple[Point, ...]
Field = NDArray[np.float32]

_ANGLES = 72
_OVERSAMPLE = 2  # a sprite is made this much larger, so that it stays crisp when turned


@dataclass(frozen=True, eq=False)
class Shape:
    """Strokes around the origin, for a radius of 1, facing east. The first may be filled."""

    strokes: tuple[Stroke, ...]
    fill: float = 0.0
    weight: float = 1.0


def closed(*points: Point) -> Stroke:
    return (*points, points[0])


def star(points: int, outer: float = 1.0, inner: float | None = None, turn: float = 0.0) -> Stroke:
    """A regular polygon, or a star if it has an `inner` radius. `turn` is in points."""
    radii = [outer] * points if inner is None else [outer, inner] * points
    angles = [math.tau * (i / len(radii) + turn / points) for i in range(len(radii))]
    return closed(*((r * math.cos(a), r * math.sin(a)) for r, a in zip(radii, angles, strict=True)))


def distance_to(strokes: Sequence[Stroke], x: Field, y: Field) -> Field:
    """From each point of a grid, given as a column of x and a row of y, to the nearest stroke."""
    nearest = np.full((x.size, y.size), np.inf, np.float32)
    for stroke in strokes:
        for (ax, ay), (bx, by) in pairwise(stroke if len(stroke) > 1 else stroke * 2):
            dx, dy, px, py = bx - ax, by - ay, x - ax, y - ay
            along = np.clip((px * dx + py * dy) / max(dx * dx + dy * dy, 1e-9), 0.0, 1.0)
            np.minimum(nearest, (px - along * dx) ** 2 + (py - along * dy) ** 2, out=nearest)
    return np.sqrt(nearest)


def grid(width: int, height: int, left: float, top: float) -> tuple[Field, Field]:
    """The centres of the pixels of a surface whose corner is at (left, top)."""
    x = np.arange(width, dtype=np.float32)[:, np.newaxis] + np.float32(left + 0.5)
    return x, np.arange(height, dtype=np.float32)[np.newaxis, :] + np.float32(top + 0.5)


def tube(distance: Field, width: float, halo: float) -> tuple[Field, Field]:
    """How much of each pixel a stroke of this width covers, and its glow, which ends at `halo`."""
    cover = np.clip(width / 2 + 0.5 - distance, 0.0, 1.0)
    return cover, np.clip(1.0 - distance / halo, 0.0, 1.0) ** 3


def to_surface(light: NDArray[np.floating]) -> pygame.Surface:
    """From an array of width x height, in grey from 0 to 1, or x 3, in colour from 0 to 255."""
    colour = light if light.ndim == 3 else np.repeat(light[..., np.newaxis] * 255, 3, axis=2)
    surface = blank(light.shape[0], light.shape[1])
    pygame.surfarray.blit_array(surface, np.clip(colour, 0, 255).astype(np.uint8))
    return surface


def blank(width: int, height: int) -> pygame.Surface:
    return pygame.Surface((max(1, width), max(1, height)), depth=32)


def tinted(surface: pygame.Surface, colour: Colour) -> pygame.Surface:
    copy = surface.copy()
    copy.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return copy


@lru_cache(maxsize=48)
def blob(radius: int, colour: Colour) -> pygame.Surface:
    """A soft light."""
    return tinted(_white_blob(radius), colour)


@lru_cache(maxsize=128)
def _white_blob(radius: int) -> pygame.Surface:
    x, y = grid(2 * radius, 2 * radius, -radius, -radius)
    return to_surface(np.clip(1.0 - np.sqrt(x * x + y * y) / radius, 0.0, 1.0) ** 2)


def sprite(
    shape: Shape, radius: float, colour: Colour, scale: float, angle: float
) -> pygame.Surface:
    """`radius` is in the picture's units, of which each is `scale` pixels."""
    step = round(angle / math.tau * _ANGLES) % _ANGLES
    return _turned(shape, round(radius * 2) / 2, colour, scale, step)


@lru_cache(maxsize=1024)
def _turned(shape: Shape, radius: float, colour: Colour, scale: float, step: int) -> pygame.Surface:
    master = _master(shape, radius, colour, scale * _OVERSAMPLE)
    turned = pygame.transform.rotozoom(master, -360 * step / _ANGLES, 1 / _OVERSAMPLE)
    side = master.width // _OVERSAMPLE
    cropped = blank(side, side)
    corner = turned.get_rect(center=(side // 2, side // 2))
    cropped.blit(turned, corner, special_flags=pygame.BLEND_RGB_ADD)
    return cropped


@lru_cache(maxsize=128)
def _master(shape: Shape, radius: float, colour: Colour, scale: float) -> pygame.Surface:
    size, halo = radius * scale, (9.0 + radius * 0.3) * scale
    strokes = [tuple((x * size, y * size) for x, y in stroke) for stroke in shape.strokes]
    reach = max(math.hypot(x, y) for stroke in strokes for x, y in stroke)
    half = 2 * math.ceil((reach + halo) / 2)
    x, y = grid(2 * half, 2 * half, -half, -half)
    distance = distance_to(strokes, x, y)
    width = (1.5 + radius * 0.055) * shape.weight * scale
    cover, glow = tube(distance, width, halo)
    lit = np.maximum(cover, np.maximum(glow * 0.55, _inside(strokes[0], x, y) * shape.fill))
    hot = np.clip(1.0 - distance / (width * 0.45), 0.0, 1.0) * 130
    return to_surface(lit[..., np.newaxis] * np.array(colour) + hot[..., np.newaxis])


def _inside(outline: Stroke, x: Field, y: Field) -> NDArray[np.bool_]:
    inside = np.zeros((x.size, y.size), np.bool_)
    for (ax, ay), (bx, by) in pairwise(outline):
        if ay != by:
            inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * ((bx - ax) / (by - ay)))
    return inside
