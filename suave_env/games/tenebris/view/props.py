"""What the player walks to: orbs, weapons, and the exit."""

import math
from functools import cache

import numpy as np
import pygame

from suave_env.app.drawing.colours import WHITE, dim, mix
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.neon import grid, to_surface
from suave_env.app.drawing.raster import FEET, Raster
from suave_env.app.drawing.sprites import INK, Sprite, pointing, washed
from suave_env.games.tenebris.view.ground import shadow
from suave_env.games.tenebris.view.looks import (
    ART,
    BLOOD,
    ENERGY,
    GILT,
    SLATE,
    weapon_colour,
)

_DOORWAY = (20, 20)
_SWIRL = np.array([(120, 60, 30), (214, 130, 40), GILT, (255, 240, 180), WHITE])


def draw_orb(raster: Raster, at: Point, now: float) -> None:
    x, y = at[0], at[1] - 2 + 1.6 * math.sin(now * 3.5 + at[0])
    raster.stamp(shadow(8), (at[0], at[1] + 6))
    raster.glow((x, y), 12, dim(ENERGY, 0.3))
    raster.stamp(ART("orb", now * 5 + at[0]), (x, y))


def draw_weapon(raster: Raster, at: Point, weapon: int, now: float) -> None:
    colour, (x, y) = weapon_colour(weapon), at
    raster.fill(x - 8, y + 3, 16, 7, INK)
    raster.fill(x - 7, y + 4, 14, 2, (185, 192, 212))
    raster.fill(x - 6, y + 6, 12, 3, SLATE)
    raster.glow((x, y - 4), 20, dim(colour, 0.35))
    raster.stamp(ART("weapon", weapon), (x, y - 5 + 1.6 * math.sin(now * 3)))
    for mote in range(4):
        risen = (now * 0.7 + mote / 4) % 1
        raster.fill(x - 8 + mote * 11 % 16, y + 2 - 22 * risen, 1, 2, dim(colour, 1.4 - risen))


def draw_exit(raster: Raster, at: Point, now: float, *, is_open: bool) -> None:
    x, y = at[0], at[1] + 11
    if is_open:
        raster.stamp(_swirl(int(now * 14) % 12), (x, y - 3), FEET)
        raster.stamp(ART("gate"), (x, y), FEET)
        raster.glow(at, 30, dim(GILT, 0.3))
        for mote in range(8):
            drawn_in = (now * 0.8 + mote / 8) % 1
            spot = around(at, 28 * (1 - drawn_in), mote * 2.4 + drawn_in * 2)
            raster.fill(*spot, 1, 1, mix(GILT, WHITE, drawn_in))
        return
    raster.fill(x - 10, y - 22, 20, 19, INK)
    for bar in range(-8, 9, 4):
        raster.fill(x + bar, y - 22, 1, 19, SLATE)
    raster.fill(x - 10, y - 12, 20, 1, SLATE)
    raster.disc((x, y - 11), 2, dim(BLOOD, 0.8))
    raster.stamp(washed(ART("gate"), INK, 90), (x, y), FEET)


def draw_pointer(raster: Raster, player: Point, angle: float, now: float) -> None:
    raster.stamp(pointing(ART("pointer"), angle), around(player, 29 + 2 * math.sin(now * 7), angle))


@cache
def _swirl(frame: int) -> Sprite:
    x, y = grid(*_DOORWAY, -_DOORWAY[0] / 2, -_DOORWAY[1] / 2)
    out = np.hypot(x, y)
    arms = np.sin(2 * np.arctan2(y, x) + out * 0.7 + math.tau * frame / 12)
    steps = np.clip(3.9 - out / 4 + arms, 0, len(_SWIRL) - 1).astype(int)
    swirl = to_surface(_SWIRL[steps])
    swirl.set_colorkey(INK)
    for corner in (0, _DOORWAY[0]):
        pygame.draw.circle(swirl, INK, (corner, 0), 3)
    return swirl
