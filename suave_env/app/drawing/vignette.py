"""A colour that creeps in from the edges of the screen."""

from functools import cache

import numpy as np
import pygame

from suave_env.app.drawing.colours import Colour
from suave_env.app.drawing.dithering import dithered
from suave_env.app.drawing.neon import grid, tinted, to_surface

_STEPS = 3


def vignette(size: tuple[int, int], colour: Colour, strength: float) -> pygame.Surface:
    """On black. `strength` runs from 0 to 1."""
    return _vignette(size, colour, min(_STEPS, int(strength * _STEPS) + 1))


@cache
def _vignette(size: tuple[int, int], colour: Colour, step: int) -> pygame.Surface:
    x, y = grid(*size, -size[0] / 2, -size[1] / 2)
    out = np.clip(np.hypot(x / size[0], y / size[1]) * 3 - 1, 0, 1) * step / _STEPS
    return tinted(to_surface(dithered(out, 8)), colour)
