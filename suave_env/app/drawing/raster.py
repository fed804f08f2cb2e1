"""A small canvas for pixel art. Its units are its pixels, and gradients on it are dithered."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from suave_env.app.drawing import font
from suave_env.app.drawing.canvas import HEIGHT, LEFT, WIDTH, Canvas
from suave_env.app.drawing.colours import BLACK, WHITE, Colour
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.neon import Field, blank, grid, tinted, to_surface
from suave_env.app.drawing.sprites import Sprite, clear, outlined

ZOOM = 2
"""The screen's units in one pixel of a raster."""

SCREEN = WIDTH // ZOOM, HEIGHT // ZOOM
SMALL, LARGE = 6, 12
"""The heights of text at which every block is whole pixels."""

MIDDLE, FEET, CORNER = (0.5, 0.5), (0.5, 1.0), (0.0, 0.0)

_WHOLE_GAP = 0.3  # the spacing that leaves one block between letters

_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16
_VIGNETTE_STEPS = 3


class Raster(Canvas):
    @classmethod
    def of_size(cls, width: int, height: int) -> "Raster":
        return cls(blank(width, height), 1.0, pixelated=True)

    def show_on(self, canvas: Canvas, at: Point = (0, 0)) -> None:
        """Draw this raster on a canvas, enlarged, with its corner at `at`."""
        (x, y), zoom = canvas.pixel(*at), ZOOM * canvas.scale
        size = round(self.surface.width * zoom), round(self.surface.height * zoom)
        area, source, target = pygame.Rect((round(x), round(y)), size), self.surface, canvas.surface
        if zoom < 2 and zoom != 1:  # pixels of two sizes would show, or some be dropped
            doubled = pygame.transform.scale_by(source, 2) if zoom > 1 else source
            target.blit(pygame.transform.smoothscale(doubled, size), area)
        elif target.get_rect().contains(area) and target.get_masks() == source.get_masks():
            pygame.transform.scale(source, size, target.subsurface(area))
        else:
            target.blit(pygame.transform.scale(source, size), area)

    def stamp(self, sprite: Sprite, at: Point, anchor: Point = MIDDLE) -> None:
        """`anchor` is the point of the sprite that goes to `at`, in shares of its size."""
        x, y = self._whole(at)
        corner = x - int(sprite.width * anchor[0]), y - int(sprite.height * anchor[1])
        self.surface.blit(sprite, corner)

    def fill(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        """Opaque."""
        area = pygame.Rect(self._whole((x, y)), (round(width), round(height)))
        self.surface.fill(colour, area.clip(self.surface.get_rect()))

    def frame(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        pygame.draw.rect(self.surface, colour, (self._whole((x, y)), (width, height)), 1)

    def line(self, start: Point, end: Point, width: float, colour: Colour) -> None:
        ends = self._whole(start), self._whole(end)
        pygame.draw.line(self.surface, colour, *ends, max(1, round(width)))

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        pygame.draw.polygon(self.surface, colour, [self.pixel(*point) for point in points])

    def disc(self, at: Point, radius: float, colour: Colour) -> None:
        pygame.draw.circle(self.surface, colour, self._whole(at), radius)

    def ring(self, at: Point, radius: float, width: float, colour: Colour) -> None:
        pygame.draw.circle(self.surface, colour, self._whole(at), radius, max(1, round(width)))

    def glow(self, at: Point, radius: float, colour: Colour) -> None:
        self._add(pool_of_light(max(2, round(radius)), colour), (round(at[0]), round(at[1])))

    def vignette(self, colour: Colour, strength: float, blend: int = pygame.BLEND_RGB_ADD) -> None:
        """A colour that fades in from the edges. `strength` runs from 0 to 1."""
        if strength > 0:
            step = min(_VIGNETTE_STEPS, int(strength * _VIGNETTE_STEPS) + 1)
            self.surface.blit(_vignette(self.surface.size, colour, step), special_flags=blend)

    def text(
        self,
        text: str,
        at: Point,
        height: float,
        colour: Colour,
        align: float = LEFT,
        spacing: float = 0,
    ) -> float:
        """Opaque and outlined, so that it can be read over anything."""
        line = outlined(pixel_text(text, max(1, round(height / SMALL)) * SMALL, colour, spacing))
        self.stamp(line, (at[0] - 1 + 2 * align, at[1]), (align, 0.42))
        return line.width - 2

    def _whole(self, at: Point) -> tuple[int, int]:
        return round(self.left) + round(at[0]), round(self.top) + round(at[1])


def show_sprite(canvas: Canvas, sprite: Sprite, at: Point, zoom: float) -> None:
    """Draw a sprite on any canvas, centred at `at`, with each of its pixels `zoom` units wide."""
    enlarged = pygame.transform.scale_by(sprite, zoom * canvas.scale)
    canvas.surface.blit(enlarged, enlarged.get_rect(center=canvas.pixel(*at)))


@lru_cache(maxsize=512)
def pixel_text(text: str, height: int, colour: Colour, spacing: float = 0) -> Sprite:
    """A line of text as a transparent sprite. It is nine blocks tall, and capitals are seven."""
    block, spacing = height // SMALL, spacing + _WHOLE_GAP
    line = font.render_text(text, height, WHITE, spacing, True)
    width = round(font.width_of(text, height, spacing)) + block
    start = font.margin(height) - block // 2
    letters = pygame.mask.from_threshold(line, BLACK, (110, 110, 110))
    letters.invert()
    sprite = clear(width, 9 * block)
    return letters.to_surface(sprite, setcolor=colour, unsetcolor=None, dest=(-start, -start))


def dithered(light: NDArray[np.floating], steps: int) -> Field:
    """Reduce an array of width x height, with values from 0 to 1, to `steps` dithered levels."""
    width, height = light.shape
    threshold = np.tile(_BAYER, (width // 4 + 1, height // 4 + 1))[:width, :height]
    stepped: Field = (np.floor(light * steps + threshold) / steps).astype(np.float32)
    return stepped


@lru_cache(maxsize=256)
def pool_of_light(radius: int, colour: Colour) -> pygame.Surface:
    return tinted(_white_pool(radius), colour)


@lru_cache(maxsize=128)
def _white_pool(radius: int) -> pygame.Surface:
    x, y = grid(2 * radius, 2 * radius, -radius, -radius)
    near = np.clip(1.0 - np.sqrt(x * x + y * y) / radius, 0.0, 1.0)
    return to_surface(dithered(near * near * (3 - 2 * near), 6 + radius // 10))


@cache
def _vignette(size: tuple[int, int], colour: Colour, step: int) -> pygame.Surface:
    x, y = grid(*size, -size[0] / 2, -size[1] / 2)
    out = np.clip(np.hypot(x / size[0], y / size[1]) * 3 - 1, 0, 1) * step / _VIGNETTE_STEPS
    return tinted(to_surface(dithered(out, 8)), colour)
