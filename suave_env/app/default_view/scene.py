"""Drawing a game's list of shapes, on a backdrop in the level's colour."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame

from suave_env.app.drawing import neon
from suave_env.app.drawing.canvas import HEIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim, from_hue, hue_of, mix
from suave_env.app.drawing.geometry import Area, Point
from suave_env.engine.game import Game
from suave_env.engine.shapes import Shape, ShapeKind

_NIGHT = (7, 9, 18)
_DUSK = (70, 110, 255)  # mixed into the backdrop, where a dim yellow alone would be brown
_GRID = 48
_LARGEST_GLOWING = 60  # radius, in the screen's units


def level_colour(game: Game, level: int) -> Colour:
    return from_hue(hue_of(game.name) + 0.17 * (level - 1), 0.55)


def fit(size: Point, room: Area) -> Area:
    """The largest area with the map's proportions, centred in `room`."""
    left, top, width, height = room
    zoom = min(width / size[0], height / size[1])
    across, down = size[0] * zoom, size[1] * zoom
    return left + (width - across) / 2, top + (height - down) / 2, across, down


def draw_backdrop(canvas: Canvas, colour: Colour) -> None:
    canvas.surface.blit(_backdrop(canvas.surface.size, canvas.scale, colour))


def draw_map(
    canvas: Canvas, area: Area, size: Point, shapes: Iterable[Shape], colour: Colour
) -> None:
    """Draw a map of `size` to fill `area`. Shapes are cut off at its edges."""
    left, top, width, height = area
    rect = canvas.rect(*area)
    if rect:
        inside = Canvas(canvas.surface.subsurface(rect), canvas.scale)
        draw_backdrop(inside, colour)
        for shape in shapes:
            _draw_shape(inside, shape, width / size[0])
    canvas.frame(left - 2, top - 2, width + 4, height + 4, dim(colour, 0.6))


@lru_cache(maxsize=4)
def _backdrop(size: tuple[int, int], scale: float, colour: Colour) -> pygame.Surface:
    x, y = neon.grid(WIDTH // 10, HEIGHT // 10, -WIDTH / 20, -HEIGHT / 10)
    light = np.clip(1.0 - np.hypot(x / 110, y / 85), 0.0, 1.0)[..., np.newaxis]
    glow = neon.to_surface(_NIGHT + 0.2 * light * np.array(mix(colour, _DUSK, 0.55)))
    canvas = Canvas(pygame.transform.smoothscale(glow, size), scale)
    width, height = size[0] / scale, size[1] / scale
    for across in np.arange(width / 2 % _GRID, width, _GRID).tolist():
        canvas.box(across, 0, 1, height, dim(colour, 0.03))
    for down in np.arange(height / 2 % _GRID, height, _GRID).tolist():
        canvas.box(0, down, width, 1, dim(colour, 0.03))
    return canvas.surface


def _draw_shape(canvas: Canvas, shape: Shape, zoom: float) -> None:
    x, y, width, height = (each * zoom for each in (shape.x, shape.y, shape.width, shape.height))
    if not math.isfinite(x + y + width + height):
        return
    match shape.kind:
        case ShapeKind.CIRCLE:
            _draw_circle(canvas, (x, y), max(width, 1.0), shape.colour)
        case ShapeKind.BOX:
            _draw_box(canvas, (x, y, width, height), shape.colour)
        case ShapeKind.LINE:
            if ends := _visible(canvas).clipline(x, y, x + width, y + height):
                canvas.line(*ends, 2.5, shape.colour)


def _visible(canvas: Canvas) -> pygame.FRect:
    """The canvas in its own units, with a margin in which the cut edge of a shape is hidden."""
    width, height = canvas.surface.size
    return pygame.FRect(0, 0, width / canvas.scale, height / canvas.scale).inflate(20, 20)


def _draw_box(canvas: Canvas, area: Area, colour: Colour) -> None:
    (x, y, width, height), visible = area, _visible(canvas)
    left, top = max(x, visible.left), max(y, visible.top)
    right, bottom = min(x + width, visible.right), min(y + height, visible.bottom)
    if left < right and top < bottom:
        rim = min(2.0, width / 4, height / 4)
        outer = canvas.rect(left, top, right - left, bottom - top)
        canvas.surface.fill(mix(colour, WHITE, 0.3 * max(colour) / 255), outer)
        inner = left + rim, top + rim, right - left - 2 * rim, bottom - top - 2 * rim
        canvas.surface.fill(colour, canvas.rect(*inner))


def _draw_circle(canvas: Canvas, at: Point, radius: float, colour: Colour) -> None:
    (x, y), visible = at, _visible(canvas)
    if (
        abs(x - visible.centerx) > radius + visible.w
        or abs(y - visible.centery) > radius + visible.h
    ):
        return
    if radius > WIDTH:  # pygame would trace the whole outline, however little of it shows
        for row in range(canvas.surface.height):
            down = row / canvas.scale
            half = math.sqrt(max(0.0, (radius - down + y) * (radius + down - y)))
            left, right = max(x - half, visible.left), min(x + half, visible.right)
            if left < right:
                canvas.surface.fill(colour, canvas.rect(left, down, right - left, 0))
        return
    if radius <= _LARGEST_GLOWING:
        canvas.glow(at, 2.2 * radius + 6, dim(colour, 0.7))
    canvas.disc(at, radius, mix(colour, WHITE, 0.45 * max(colour) / 255))
    canvas.disc(at, radius - min(2.0, radius / 4), colour)
