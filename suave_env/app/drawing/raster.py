"""A small canvas for pixel art. Its units are its pixels, and nothing on it is smoothed."""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from suave_env.app.drawing import font, neon
from suave_env.app.drawing.canvas import HEIGHT, LEFT, WIDTH, Canvas
from suave_env.app.drawing.colours import BLACK, WHITE, Colour
from suave_env.app.drawing.dithering import pool_of_light
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.sprites import INK, Sprite, clear, outlined

ZOOM = 2
"""The screen's units in one pixel of a raster."""

SCREEN = WIDTH // ZOOM, HEIGHT // ZOOM
SMALL, LARGE = 6, 12
"""The heights of text at which every block is whole pixels."""

MIDDLE, FEET, CORNER = (0.5, 0.5), (0.5, 1.0), (0.0, 0.0)

_WHOLE_GAP = 0.3  # the spacing that leaves one block between letters


class Raster(Canvas):
    @classmethod
    def of_size(cls, width: int, height: int) -> "Raster":
        return cls(neon.blank(width, height), 1.0, pixelated=True)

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
        line = _outlined_text(text, max(1, round(height / SMALL)) * SMALL, colour, spacing)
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


def _outlined_text(text: str, height: int, colour: Colour, spacing: float) -> Sprite:
    return outlined(pixel_text(text, height, colour, spacing), INK)
