"""Smooth randomness, for land and clouds."""

import numpy as np
import pygame
from numpy.typing import NDArray

from suave_env.app.drawing.neon import Field, to_surface
from suave_env.app.drawing.sprites import Sprite, clear


def noise(size: tuple[int, int], grain: tuple[int, int], seed: int) -> Field:
    """From 0 to 1, in blots of about `grain` pixels with ragged edges."""
    chance, total = np.random.default_rng(seed), np.zeros(size, np.float32)
    for finer, weight in ((1, 0.62), (3, 0.26), (8, 0.12)):
        knots = chance.random(
            [side * finer // blot + 2 for side, blot in zip(size, grain, strict=True)]
        )
        smooth = pygame.transform.smoothscale(to_surface(knots), size)
        total += pygame.surfarray.array_red(smooth) * np.float32(weight / 255)
    return total


def cut_out(colours: NDArray[np.floating], mask: NDArray[np.bool_], alpha: int = 255) -> Sprite:
    """From an array of width x height x 3."""
    sprite = clear(*mask.shape)
    pygame.surfarray.pixels3d(sprite)[:] = np.clip(colours, 0, 255)
    pygame.surfarray.pixels_alpha(sprite)[:] = mask * alpha
    return sprite
