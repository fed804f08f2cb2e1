"""The HUD's brass and glass: plaques with rivets, and tubes that fill."""

import math
from functools import lru_cache

import pygame

from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.raster import CORNER, Raster
from suave_env.app.drawing.sprites import Sprite, clear
from suave_env.games.alchemist.view.looks import BRASS, BRONZE, GOLD, NIGHT, PAPER

Box = tuple[float, float, int, int]


def draw_plaque(raster: Raster, box: Box) -> None:
    raster.stamp(_plaque(box[2], box[3]), box[:2], CORNER)


def draw_tube(raster: Raster, box: Box, share: float, liquid: Colour, trail: float = 0.0) -> None:
    """`trail` is the share that it held a moment ago."""
    x, y, width, height = box
    raster.stamp(_tube(width, height, mix(NIGHT, liquid, 0.22)), (x, y), CORNER)
    for level, colour in ((trail, PAPER), (share, liquid)):
        if level > 0:
            filled = 1 + math.ceil((width - 2) * min(1.0, level))
            raster.stamp(
                _tube(width, height, colour).subsurface(0, 0, filled, height), (x, y), CORNER
            )


@lru_cache(maxsize=64)
def _plaque(width: int, height: int) -> Sprite:
    plaque = clear(width, height)
    area = plaque.get_rect()
    pygame.draw.rect(plaque, (*NIGHT, 215), area, border_radius=5)
    pygame.draw.rect(plaque, BRONZE, area, 2, border_radius=5)
    pygame.draw.rect(plaque, BRASS, (0, 0, width, height - 1), 1, border_radius=5)
    for x in (2, width - 4):
        for y in (2, height - 4):
            plaque.fill(GOLD, (x, y, 2, 2))
    return plaque


@lru_cache(maxsize=128)
def _tube(width: int, height: int, liquid: Colour) -> Sprite:
    tube = clear(width, height)
    tube.fill(liquid, (1, 1, width - 2, height - 2))
    tube.fill(mix(liquid, NIGHT, 0.3), (1, height - 1 - height // 4, width - 2, height // 4))
    tube.fill(mix(liquid, WHITE, 0.4), (2, 1 + height // 8, width - 4, 1))
    pygame.draw.rect(tube, BRONZE if height > 5 else NIGHT, tube.get_rect(), 1, border_radius=2)
    return tube
