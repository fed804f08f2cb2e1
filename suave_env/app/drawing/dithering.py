"""Gradients in a few steps, with an ordered dither between them, as pixel art has them."""

from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from suave_env.app.drawing.colours import Colour
from suave_env.app.drawing.neon import Field, grid, tinted, to_surface

_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16
_STEPS = 3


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


def vignette(size: tuple[int, int], colour: Colour, strength: float) -> pygame.Surface:
    """A colour that fades in from the edges, on black. `strength` runs from 0 to 1."""
    return _vignette(size, colour, min(_STEPS, int(strength * _STEPS) + 1))


@cache
def _vignette(size: tuple[int, int], colour: Colour, step: int) -> pygame.Surface:
    x, y = grid(*size, -size[0] / 2, -size[1] / 2)
    out = np.clip(np.hypot(x / size[0], y / size[1]) * 3 - 1, 0, 1) * step / _STEPS
    return tinted(to_surface(dithered(out, 8)), colour)
