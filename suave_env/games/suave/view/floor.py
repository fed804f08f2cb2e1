"""The arena's floor: a dim pool of the level's colour, a grid, an inlay and a lit wall."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray

from suave_env.app.drawing import neon
from suave_env.app.drawing.canvas import HEIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import dim
from suave_env.games.suave.view.palettes import Palette

_CELL = 40


def draw_floor(
    canvas: Canvas, colours: Palette, width: float = WIDTH, height: float = HEIGHT
) -> None:
    floor = _floor(colours, width, height, canvas.scale)
    corner = round(canvas.left), round(canvas.top)
    if corner != (0, 0) or floor.size != canvas.surface.size:
        canvas.surface.fill(dim(colours.floor, 0.3))
    canvas.surface.blit(floor, corner)


@lru_cache(maxsize=3)
def _floor(colours: Palette, width: float, height: float, scale: float) -> pygame.Surface:
    size = round(width * scale), round(height * scale)
    x, y = neon.grid(128, 72, -64, -36)
    pool = np.clip(1.0 - ((x / 92) ** 2 + (y / 58) ** 2), 0.12, 1.0)
    floor = _stretched(pool[..., np.newaxis] * np.array(colours.floor) * 1.05, size)
    lines = Canvas(neon.blank(*size), scale)
    _draw_inlay(lines, colours, width, height)
    _draw_grid(lines, colours, width, height)
    lines.surface.blit(_stretched(pool, size), special_flags=pygame.BLEND_RGB_MULT)
    floor.blit(lines.surface, special_flags=pygame.BLEND_RGB_ADD)
    _draw_wall(Canvas(floor, scale), colours, width, height)
    return floor


def _stretched(light: NDArray[np.floating], size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(neon.to_surface(light), size)


def _draw_inlay(canvas: Canvas, colours: Palette, width: float, height: float) -> None:
    for stroke in colours.inlay():
        corners = [(width / 2 + x * height, height / 2 + y * height) for x, y in stroke]
        for start, end in pairwise(corners):
            canvas.line(start, end, 2, dim(colours.accent, 0.1))


def _draw_grid(canvas: Canvas, colours: Palette, width: float, height: float) -> None:
    columns = np.arange(width / 2 % _CELL, width, _CELL).tolist()
    rows = np.arange(height / 2 % _CELL, height, _CELL).tolist()
    line, cross = dim(colours.accent, 0.06), dim(colours.accent, 0.2)
    for x in columns:
        canvas.box(x, 0, 1, height, line)
    for y in rows:
        canvas.box(0, y, width, 1, line)
    for x in columns:
        for y in rows:
            if round((x - width / 2) / _CELL) % 4 == round((y - height / 2) / _CELL) % 4 == 0:
                canvas.box(x - 5, y, 11, 1, cross)
                canvas.box(x, y - 5, 1, 11, cross)


def _draw_wall(canvas: Canvas, colours: Palette, width: float, height: float) -> None:
    for depth in (2, 3, 5, 7, 10, 13, 17, 22, 28):
        light = dim(colours.accent, 0.45 if depth == 2 else 0.022)
        canvas.box(0, 0, width, depth, light)
        canvas.box(0, height - depth, width, depth, light)
        canvas.box(0, depth, depth, height - 2 * depth, light)
        canvas.box(width - depth, depth, depth, height - 2 * depth, light)
