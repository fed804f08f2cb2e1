"""Oblivion's own particles."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import cast

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import WHITE, mix
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.particles import Particle, ease_out
from suave_env.app.drawing.raster import FEET, SMALL, Raster
from suave_env.app.drawing.sprites import INK, Sprite, silhouette
from suave_env.games.oblivion.view.shapes import glaze


@dataclass
class Flourish(Particle):
    def draw(self, canvas: Canvas, progress: float) -> None:
        self.paint(cast(Raster, canvas), progress)

    @abstractmethod
    def paint(self, raster: Raster, progress: float) -> None: ...


@dataclass
class Number(Flourish):
    text: str
    height: int = SMALL
    drift: float = 0.0

    def paint(self, raster: Raster, progress: float) -> None:
        out = ease_out(progress * 1.5)
        at = self.at[0] + self.drift * out, max(8.0, self.at[1] - 14 * out)
        raster.text(self.text, at, self.height, self.colour, CENTRE)


@dataclass
class Puff(Flourish):
    """A ball of dust or smoke."""

    radius: float
    angle: float = 0.0
    reach: float = 0.0

    def paint(self, raster: Raster, progress: float) -> None:
        x, y = around(self.at, self.reach * ease_out(progress), self.angle)
        radius, y = self.radius * (1 - progress**2), y - 5 * progress
        raster.disc((x, y + 1), radius, mix(self.colour, INK, 0.35))
        raster.disc((x, y), radius, self.colour)


@dataclass
class Glint(Flourish):
    """A star of four points."""

    radius: float

    def paint(self, raster: Raster, progress: float) -> None:
        for share, colour in ((1.0, self.colour), (0.6, WHITE)):
            tip = self.radius * share * (1 - progress**2)
            points = [
                around(self.at, tip * (0.3 if n % 2 else 1), n * math.pi / 4 + progress + 0.4)
                for n in range(8)
            ]
            raster.polygon(points, colour)


@dataclass
class Shock(Flourish):
    """A disc that is whole at once, to show what was hit, and then hollows out."""

    radius: float

    def paint(self, raster: Raster, progress: float) -> None:
        radius = round(self.radius)
        with glaze(raster, self.at, radius, 0.55 * (1 - progress)) as layer:
            layer.ring(self.at, radius, radius * (1 - ease_out(progress)) + 2, self.colour)
            layer.ring(self.at, radius, 2, WHITE)


@dataclass
class Slash(Flourish):
    """All that a sword covers, and a crescent that runs along its edge."""

    aim: float
    sweep: float  # below 0, anticlockwise
    radius: float

    def paint(self, raster: Raster, progress: float) -> None:
        with glaze(raster, self.at, self.radius, 0.4 * (1 - progress)) as layer:
            layer.polygon([self.at, *self._arc(0, 1, 0)], self.colour)
        tail, head = max(0.0, progress * 1.5 - 0.5), min(1.0, 0.35 + progress * 2.5)
        for depth, colour in ((0.34, self.colour), (0.2, WHITE)):
            inner = self._arc(tail, head, depth * (1 - progress))
            raster.polygon(self._arc(tail, head, 0) + inner[::-1], colour)

    def _arc(self, start: float, end: float, depth: float) -> list[Point]:
        shares = [n / 24 for n in range(25)]
        return [
            around(
                self.at,
                self.radius * (1 - depth * math.sin(share**2 * math.pi)),
                self.aim + self.sweep * (start + (end - start) * share - 0.5),
            )
            for share in shares
        ]


@dataclass
class Echo(Flourish):
    """The shape of a figure, where its feet were."""

    sprite: Sprite

    def paint(self, raster: Raster, progress: float) -> None:
        alpha = 45 * math.ceil(4 * (1 - progress))
        raster.stamp(silhouette(self.sprite, self.colour, alpha), self.at, FEET)
