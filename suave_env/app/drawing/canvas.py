"""`Canvas`: a pygame surface with coordinates that do not depend on its resolution.

Drawing uses additive blending, unless a method says that it is opaque.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import pygame

from suave_env.app.drawing import font, neon
from suave_env.app.drawing.colours import TEXT, WHITE, Colour, dim
from suave_env.app.drawing.geometry import Area, Point, around

WIDTH, HEIGHT = 1280, 720
"""The size of every screen in units, whatever its size in pixels."""

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_SMOOTHING = 3


class Keycap(str):
    """A word of a caption that is drawn as a key."""


@dataclass(frozen=True)
class Canvas:
    surface: pygame.Surface
    scale: float
    left: float = 0.0
    top: float = 0.0
    pixelated: bool = False
    """Whether its text is in blocky pixel letters."""

    @classmethod
    def of_width(cls, pixels: int) -> "Canvas":
        """An off-screen canvas that is `pixels` wide."""
        return cls(neon.blank(pixels, round(pixels * HEIGHT / WIDTH)), pixels / WIDTH)

    def moved(self, x: float, y: float, zoom: float = 1.0) -> Self:
        """The same surface, with its origin at (x, y) and units `zoom` times as large."""
        return type(self)(self.surface, self.scale * zoom, *self.pixel(x, y), self.pixelated)

    def pixel(self, x: float, y: float) -> Point:
        return self.left + x * self.scale, self.top + y * self.scale

    def shape(
        self,
        shape: neon.Shape,
        at: Point,
        radius: float,
        colour: Colour,
        angle: float = 0,
        light: float = 1,
    ) -> None:
        sprite = neon.sprite(shape, radius, colour, self.scale, angle)
        self._add(sprite if light >= 1 else neon.tinted(sprite, dim(WHITE, light)), at)

    def glow(self, at: Point, radius: float, colour: Colour) -> None:
        # Radii go in steps of a tenth, so that few sizes are ever made.
        pixels = round(1.1 ** round(math.log(max(radius * self.scale, 2.0), 1.1)))
        self._add(neon.blob(pixels, colour), at)

    def ring(self, at: Point, radius: float, width: float, colour: Colour) -> None:
        pixels, thickness = round((radius + width / 2) * self.scale), width * self.scale
        layer = neon.blank(2 * pixels + 4, 2 * pixels + 4)
        centre = (pixels + 2, pixels + 2)
        colour = dim(colour, thickness)  # a line thinner than a pixel is fainter instead
        pygame.draw.aacircle(layer, colour, centre, pixels, max(1, round(thickness)))
        self._add(layer, at)

    def arc(
        self, at: Point, radius: float, width: float, start: float, sweep: float, colour: Colour
    ) -> None:
        """Part of a ring, clockwise from `start`, in radians."""
        steps = max(2, round(abs(sweep) * 7))
        angles = [start + sweep * i / steps for i in range(steps + 1)]
        outer = [around(at, radius + width / 2, angle) for angle in angles]
        inner = [around(at, radius - width / 2, angle) for angle in angles]
        self.polygon(outer + inner[::-1], colour)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        xs, ys = zip(*(self.pixel(*point) for point in points), strict=True)
        box = pygame.Rect(min(xs) - 1, min(ys) - 1, max(xs) - min(xs) + 4, max(ys) - min(ys) + 4)
        box = box.clip(self.surface.get_rect())
        if box:
            fine = _SMOOTHING if box.width * box.height < 2500 else 2
            layer = neon.blank(box.width * fine, box.height * fine)
            corners = [
                ((x - box.x) * fine, (y - box.y) * fine) for x, y in zip(xs, ys, strict=True)
            ]
            pygame.draw.polygon(layer, colour, corners)
            smooth = pygame.transform.smoothscale(layer, box.size)
            self.surface.blit(smooth, box, special_flags=pygame.BLEND_RGB_ADD)

    def line(self, start: Point, end: Point, width: float, colour: Colour) -> None:
        """Opaque, which makes it cheap enough for hundreds of sparks."""
        thickness = max(1, round(width * self.scale))
        pygame.draw.aaline(self.surface, colour, self.pixel(*start), self.pixel(*end), thickness)

    def disc(self, at: Point, radius: float, colour: Colour) -> None:
        """Opaque."""
        pygame.draw.aacircle(self.surface, colour, self.pixel(*at), radius * self.scale)

    def box(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        self.surface.fill(colour, self.rect(x, y, width, height), pygame.BLEND_RGB_ADD)

    def frame(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        rect, thickness = self.rect(x, y, width, height), max(1, round(self.scale))
        pygame.draw.rect(self.surface, colour, rect, thickness, round(4 * self.scale))

    def shade(self, light: float, area: Area | None = None) -> None:
        """Multiply the brightness of an area, or of everything, by `light`."""
        rect = self.rect(*area) if area else None
        self.surface.fill(dim(WHITE, light), rect, pygame.BLEND_RGB_MULT)

    def tint(self, colour: Colour) -> None:
        """Multiply every pixel by a colour."""
        self.surface.fill(colour, special_flags=pygame.BLEND_RGB_MULT)

    def text(
        self,
        text: str,
        at: Point,
        height: float,
        colour: Colour,
        align: float = LEFT,
        spacing: float = 0,
    ) -> float:
        """One line, with the middle of its capitals at `at`. Returns its width."""
        pixels = max(4, round(height * self.scale))
        width, edge = font.width_of(text, pixels, spacing), font.margin(pixels)
        x, y = self.pixel(*at)
        corner = (round(x - width * align) - edge, round(y - pixels / 2) - edge)
        line = font.render_text(text, pixels, colour, spacing, self.pixelated)
        self.surface.blit(line, corner, special_flags=pygame.BLEND_RGB_ADD)
        return width / self.scale

    def caption(
        self, parts: list[str], at: Point, height: float, colour: Colour, align: float = CENTRE
    ) -> None:
        """A line of words, in which each `Keycap` is drawn as a key."""
        padding, gap = height * 0.65, height * 0.7
        widths = [
            font.width_of(part, height) + 2 * padding * isinstance(part, Keycap) for part in parts
        ]
        x, y = at[0] - (sum(widths) + gap * (len(parts) - 1)) * align, at[1]
        for part, width in zip(parts, widths, strict=True):
            is_key = isinstance(part, Keycap)
            if is_key:
                self.frame(x, y - height * 1.1, width, height * 2.3, dim(colour, 0.7))
            self.text(part, (x + width / 2, y), height, TEXT if is_key else colour, CENTRE)
            x += width + gap

    def shaded_caption(self, parts: list[str], at: Point, height: float, colour: Colour) -> None:
        """Centred on a dark patch, to be read over a game."""
        keycaps = sum(isinstance(part, Keycap) for part in parts)
        padding = height * (2 + 0.75 * len(parts) + 1.35 * keycaps)
        width = padding + sum(font.width_of(part, height) for part in parts)
        self.shade(0.15, (at[0] - width / 2, at[1] - 1.5 * height, width, 3.15 * height))
        self.caption(parts, at, height, colour)

    def _add(self, light: pygame.Surface, at: Point) -> None:
        x, y = self.pixel(*at)
        corner = (round(x - light.width / 2), round(y - light.height / 2))
        self.surface.blit(light, corner, special_flags=pygame.BLEND_RGB_ADD)

    def rect(self, x: float, y: float, width: float, height: float) -> pygame.Rect:
        """An area in whole pixels, at least one each way, clipped to the surface."""
        scale = self.scale
        x, y = self.left + x * scale + 0.5, self.top + y * scale + 0.5
        left, top = int(x), int(y)
        size = int(x + width * scale) - left or 1, int(y + height * scale) - top or 1
        return self.surface.get_rect().clip((left, top), size)
