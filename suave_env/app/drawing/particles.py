"""Short-lived visual effects, in light and in pixel art, and the screen shake."""

import math
import random
from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import pygame

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.raster import SCREEN, ZOOM
from suave_env.app.drawing.sprites import Sprite

_MOST_PARTICLES = 360
_MOST_SHAKE = 9.0

_DOTS = 48


@dataclass
class Particle(ABC):
    at: Point
    colour: Colour
    life: float
    age: float = field(default=0.0, init=False)

    @abstractmethod
    def draw(self, canvas: Any, progress: float, /) -> None:
        """`progress` runs from 0 to 1 over its life. One in pixel art may ask for a `Raster`."""


@dataclass
class Spark(Particle):
    angle: float
    reach: float
    width: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        head = self.reach * (0.15 + 0.85 * ease_out(progress))
        tail = max(0.0, head - self.reach * 0.15 * (1 - progress) - 1)
        colour = dim(mix(WHITE, self.colour, 0.5 + progress * 4), 1.25 - progress)
        (x, y), dx, dy = self.at, math.cos(self.angle), math.sin(self.angle)
        ends = (x + dx * tail, y + dy * tail), (x + dx * head, y + dy * head)
        canvas.line(*ends, self.width * (1 - progress / 2), colour)


@dataclass
class Wave(Particle):
    start: float
    end: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        radius = self.start + (self.end - self.start) * ease_out(progress)
        canvas.ring(self.at, radius, 1 + 3 * (1 - progress), dim(self.colour, 1 - progress))


@dataclass
class Flare(Particle):
    radius: float

    def draw(self, canvas: Canvas, progress: float) -> None:
        canvas.glow(self.at, self.radius, dim(self.colour, (1 - progress) ** 2))


@dataclass
class Label(Particle):
    text: str
    height: float
    rise: float = 30

    def draw(self, canvas: Canvas, progress: float) -> None:
        at = self.at[0], self.at[1] - self.rise * ease_out(progress)
        light = math.ceil(min(1.0, 3 * (1 - progress)) * 5) / 5  # in steps, for the text cache
        canvas.text(self.text, at, self.height, dim(self.colour, light), CENTRE)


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


class Particles:
    """The live particles and the screen shake. They never use the world's random numbers."""

    def __init__(self) -> None:
        self._random = random.Random(0)
        self._live: deque[Particle] = deque(maxlen=_MOST_PARTICLES)
        self._shake = 0.0
        self.offset: Point = (0.0, 0.0)
        """How far the shake moves the picture in this frame."""

    def add(self, *particles: Particle) -> None:
        self._live.extend(particles)

    def burst(
        self,
        at: Point,
        colour: Colour,
        count: int,
        reach: float,
        toward: float = 0,
        spread: float = math.tau,
    ) -> None:
        between = self._random.uniform
        for _ in range(count):
            angle = toward + between(-spread, spread) / 2
            life, distance = between(0.25, 0.45) + reach / 500, reach * between(0.35, 1)
            self._live.append(Spark(at, colour, life, angle, distance, between(1.2, 2.8)))

    def shake(self, strength: float) -> None:
        self._shake = min(_MOST_SHAKE, max(self._shake, strength))

    def advance(self, seconds: float) -> None:
        for particle in self._live:
            particle.age += seconds
        alive = [particle for particle in self._live if particle.age < particle.life]
        self._live = deque(alive, _MOST_PARTICLES)
        self._shake = max(0.0, self._shake - 32 * seconds)
        self.offset = around((0, 0), self._shake, self._random.uniform(0, math.tau))

    def draw(self, canvas: Canvas, *kinds: type[Particle]) -> None:
        for particle in self._live:
            if type(particle) in kinds:
                particle.draw(canvas, particle.age / particle.life)


def ease_out(progress: float) -> float:
    return 1 - (1 - min(max(progress, 0.0), 1.0)) ** 3


@dataclass
class HealthTrails:
    """The share of each health bar that was full a moment ago. It rises at once, and drains."""

    drain: float = 0.0  # of the player's whole bar in a second
    boss_drain: float = 0.0
    player: float = 0.0
    boss: float = 0.0

    def follow(self, player: Any, boss: Any) -> None:
        self.player = max(self.player, player.hp / player.max_hp)
        if boss:
            self.boss = max(self.boss, boss.hp / boss.max_hp)

    def advance(self, seconds: float) -> None:
        self.player -= self.drain * seconds
        self.boss -= self.boss_drain * seconds


class Decoration:
    """A renderer's particles and timers. A subclass adds the effects for each event."""

    def __init__(self) -> None:
        self.now = 0.0
        self.particles = Particles()
        self.health = HealthTrails()
        self._chance = random.Random(0)
        self._between = self._chance.uniform
        self._latest: dict[str, float] = {}

    def advance(self, seconds: float) -> None:
        self.now += seconds
        self.particles.advance(seconds)
        self.health.advance(seconds)

    def note(self, kind: str) -> None:
        self._latest[kind] = self.now

    def since(self, *kinds: str) -> float:
        """Seconds since one of these was last noted, or infinity."""
        return self.now - max(self._latest.get(kind, -math.inf) for kind in kinds)

    def fading(self, seconds: float, *kinds: str) -> float:
        """1 as one of these is noted, falling to 0 over `seconds`."""
        return max(0.0, 1 - self.since(*kinds) / seconds)

    def jolt(self, shakes: bool) -> tuple[int, int]:
        """By how many pixels the shake moves this frame."""
        x, y = self.particles.offset if shakes else (0, 0)
        return round(x / ZOOM), round(y / ZOOM)


@cache
def specks(count: int, slowest: float, fastest: float) -> list[tuple[float, float, float]]:
    """For rain, snow and the like: where on a raster each speck starts, and its pace."""
    pick, (width, height) = random.Random(0).uniform, SCREEN
    return [(pick(0, width), pick(0, height), pick(slowest, fastest)) for _ in range(count)]
