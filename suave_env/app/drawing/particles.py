"""Short-lived visual effects: sparks, shock waves, flares, rising numbers and screen shake."""

import math
import random
from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass, field

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point, around

_MOST_PARTICLES = 360
_MOST_SHAKE = 9.0


@dataclass
class Particle(ABC):
    at: Point
    colour: Colour
    life: float
    age: float = field(default=0.0, init=False)

    @abstractmethod
    def draw(self, canvas: Canvas, progress: float) -> None:
        """`progress` runs from 0 to 1 over its life."""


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
class Trail:
    """The part of a health bar that was just lost. It rises at once, and drains slowly."""

    drain: float  # of the whole bar in a second
    share: float = 0.0

    def follow(self, share: float) -> None:
        self.share = max(self.share, share)

    def advance(self, seconds: float) -> None:
        self.share -= self.drain * seconds
