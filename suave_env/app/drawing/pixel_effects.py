"""Visual effects for pixel art: the particles, and the base class that turns events into them."""

import math
import random
from dataclasses import dataclass
from functools import lru_cache

import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.particles import Particle, Particles, ease_out
from suave_env.app.drawing.raster import ZOOM
from suave_env.app.drawing.sprites import Sprite

_DOTS = 48


@dataclass
class Chip(Particle):
    angle: float
    reach: float
    size: int

    def draw(self, canvas: Canvas, progress: float) -> None:
        out = self.reach * ease_out(progress)
        bounce = abs(math.sin(progress * 7)) * (1 - progress) ** 2 * self.reach * 0.7
        x, y = self.at[0] + out * math.cos(self.angle), self.at[1] + out * math.sin(self.angle)
        size = self.size if progress < 0.75 else 1
        _dot(canvas, x, y - bounce, size, dim(self.colour, 1.5 - progress))


@dataclass
class Mote(Particle):
    rise: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        x = self.at[0] + 2 * math.sin(progress * 6 + self.rise)
        colour = mix(WHITE, self.colour, progress * 3)
        _dot(canvas, x, self.at[1] - self.rise * progress, 2 if progress < 0.5 else 1, colour)


@dataclass
class Ripple(Particle):
    """A ring that spreads, and breaks into dots."""

    reach: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        radius = self.reach * (0.15 + 0.85 * ease_out(progress))
        if progress < 0.4:
            canvas.ring(self.at, radius, 3 - 5 * progress, self.colour)
            return
        for dot in range(0, _DOTS, 1 if progress < 0.7 else 2):
            _dot(canvas, *around(self.at, radius, math.tau * dot / _DOTS), 1, self.colour)


@dataclass
class Shatter(Particle):
    """`at` is the middle of the sprite, and `piece` the size of what it breaks into."""

    sprite: Sprite
    piece: tuple[int, int]
    reach: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        x, y = canvas.pixel(self.at[0] - self.sprite.width / 2, self.at[1] - self.sprite.height / 2)
        out, fall = self.reach * ease_out(progress), self.reach * progress * progress
        canvas.surface.fblits(
            (piece, (x + left + dx * out, y + top + dy * out + fall))
            for piece, left, top, dx, dy, lasts in _pieces(self.sprite, self.piece)
            if progress < lasts
        )


def _dot(canvas: Canvas, x: float, y: float, size: int, colour: Colour) -> None:
    pygame.draw.rect(canvas.surface, colour, (canvas.pixel(x, y), (size, size)))


@lru_cache(maxsize=32)
def _pieces(
    sprite: Sprite, size: tuple[int, int]
) -> list[tuple[Sprite, int, int, float, float, float]]:
    between, pieces = random.Random(0).uniform, []
    for left in range(0, sprite.width, size[0]):
        for top in range(0, sprite.height, size[1]):
            piece = sprite.subsurface(sprite.get_rect().clip((left, top), size))
            if piece.get_bounding_rect():
                dx = 2 * left / sprite.width - 1 + between(-0.5, 0.5)
                dy = top / sprite.height - 1 + between(-0.4, 0.4)
                pieces.append((piece, left, top, dx, dy, between(0.35, 1)))
    return pieces


class Decoration:
    """A renderer's particles and timers. A subclass adds the effects for each event."""

    def __init__(self) -> None:
        self.now = 0.0
        self.particles = Particles()
        self._chance = random.Random(0)
        self._latest: dict[str, float] = {}

    def advance(self, seconds: float) -> None:
        self.now += seconds
        self.particles.advance(seconds)

    def note(self, kind: str) -> None:
        self._latest[kind] = self.now

    def since(self, *kinds: str) -> float:
        """Seconds since one of these was last noted, or infinity."""
        return self.now - max(self._latest.get(kind, -math.inf) for kind in kinds)

    def jolt(self, shakes: bool) -> tuple[int, int]:
        """By how many pixels the shake moves this frame."""
        x, y = self.particles.offset if shakes else (0, 0)
        return round(x / ZOOM), round(y / ZOOM)
