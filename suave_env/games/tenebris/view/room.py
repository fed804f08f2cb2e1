"""A room as it is now: its ground, what can still be broken, its pickups and its exit."""

import math
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.neon import blank, grid, to_surface
from suave_env.app.drawing.raster import CORNER, FEET, Raster
from suave_env.app.drawing.sprites import INK, Sprite, pointing, washed
from suave_env.games.tenebris import terrain
from suave_env.games.tenebris.view import ground
from suave_env.games.tenebris.view.ground import Ground, Tiles, ground_of, places_of, shadow
from suave_env.games.tenebris.view.looks import (
    ART,
    BLOOD,
    ENERGY,
    GILT,
    SLATE,
    TILE,
    Theme,
    weapon_colour,
)

_TORCH_REACH = 92
_EMBERS = 3

_DOORWAY = (20, 20)
_SWIRL = np.array([(120, 60, 30), (214, 130, 40), GILT, (255, 240, 180), WHITE])


class Light(NamedTuple):
    at: Point
    radius: float
    colour: Colour


def draw_room(
    raster: Raster,
    tiles: Tiles,
    theme: Theme,
    now: float,
    lights: Iterable[Light] = (),
    worn: Mapping[tuple[int, int], float] | None = None,
) -> None:
    """`worn` is the share of its HP that a tile has lost, by column and row."""
    ground, crates = ground_of(tiles, theme), places_of(tiles == terrain.ENERGY_CRATE)
    raster.surface.fill(dim(theme.ambient, 0.07))
    raster.stamp(ground.surface, (0, 0), CORNER)
    for column, row in places_of(tiles & terrain.BREAKS != 0):
        wear = (worn or {}).get((column, row), 0.0)
        _draw_breakable(raster, tiles[row, column], _middle(column, row), theme, wear)
    spikes = [_middle(*place) for place in places_of(tiles == terrain.SPIKE)]
    for x, y in spikes:
        raster.stamp(ART("spikes"), (x, y))
    fixed = [Light(_middle(*place), 38, dim(ENERGY, 0.75)) for place in crates]
    fixed += [Light(at, 22, (150, 105, 85)) for at in spikes]
    obstacles = places_of(np.isin(tiles, (terrain.CRATE, terrain.CRACKED_WALL, terrain.SANDBAG)))
    fixed += [Light(_middle(*place), 22, (84, 66, 46)) for place in obstacles]
    _illuminate(raster, theme, [*fixed, *_torchlight(ground, now), *lights])
    _draw_depths(raster, ground, now)
    for place in crates:
        raster.glow(_middle(*place), 15, dim(ENERGY, 0.2 + 0.05 * round(math.sin(now * 4))))
    for at in ground.torches:
        draw_flame(raster, at, theme, now)


def draw_flame(raster: Raster, at: Point, theme: Theme, now: float) -> None:
    x, y = at
    now += x * 0.37 + y * 0.11
    raster.glow((x, y - 4), 17 + int(now * 9) % 3, dim(theme.fire, 0.34))
    raster.stamp(_flames(theme.fire)[int(now * 9) % 4], at, FEET)
    for ember in range(_EMBERS):
        risen = (now * 0.6 + ember / _EMBERS) % 1
        sway = 4 * risen * math.sin(now * 2 + ember * 2)
        raster.fill(x + sway, y - 8 - 16 * risen, 1, 1, dim(theme.fire, 1.3 - risen))


def _middle(column: int, row: int) -> Point:
    return (column + 0.5) * TILE, (row + 0.5) * TILE


def _draw_breakable(raster: Raster, tile: int, at: Point, theme: Theme, wear: float) -> None:
    stage = math.ceil(3 * min(wear, 1.0))
    if tile == terrain.CRACKED_WALL:
        raster.stamp(ground.cracked_wall(theme, stage), at)
        return
    raster.stamp(shadow(TILE + 4), (at[0] + 1, at[1] + 8))
    raster.stamp(ART("energy_crate" if tile == terrain.ENERGY_CRATE else "crate"), at)
    if stage:
        raster.stamp(ground.cracks(stage), at)


def _torchlight(ground: Ground, now: float) -> list[Light]:
    def flicker(phase: float) -> int:
        return 2 * round(math.sin(now * 7 + phase) + math.sin(now * 12.3 + phase * 2))

    colour = ground.theme.torchlight
    return [Light((x, y + 8), _TORCH_REACH + flicker(x + y), colour) for x, y in ground.torches]


def _illuminate(raster: Raster, theme: Theme, lights: Iterable[Light]) -> None:
    light = Raster(_scratch(raster.surface.size), 1.0, raster.left, raster.top)
    light.surface.fill(theme.ambient)
    for each in lights:
        light.glow(*each)
    raster.surface.blit(light.surface, special_flags=pygame.BLEND_RGB_MULT)


def _draw_depths(raster: Raster, ground: Ground, now: float) -> None:
    """Ripples on water, and elsewhere sparks far below."""
    theme, widest = ground.theme, 8 if ground.theme.key == "abyss" else 1.4
    seen = raster.surface.get_rect().move(-raster.left, -raster.top).inflate(2 * TILE, 2 * TILE)
    for column, row in ground.chasms:
        x, y, scatter = column * TILE, row * TILE, hash((column, row, 7)) % 997
        swell = math.sin(now * 1.4 + scatter)
        if swell > -0.3 and seen.collidepoint(x, y):
            width, colour = max(1, widest * swell), dim(theme.glint, 0.5 + swell / 2)
            raster.fill(x + 5 + scatter % 10 - width / 2, y + 10 + scatter % 9, width, 1, colour)


@lru_cache(maxsize=4)
def _scratch(size: tuple[int, int]) -> pygame.Surface:
    return blank(*size)


@cache
def _flames(fire: Colour) -> list[Sprite]:
    swaps = {"2": dim(fire, 0.7), "3": fire, "4": mix(fire, (255, 255, 190), 0.6), "w": WHITE}
    return [ART.paint(rows, swaps=swaps) for rows in ART.frames("flame")]


def diorama(rows: list[str], theme: Theme, now: float, height: int | None = None) -> Raster:
    """A small lit room for the menus. `height` crops it to that many pixels from the top."""
    tiles = np.array([[terrain.TILES[glyph] for glyph in row] for row in rows], np.int8)
    raster = Raster.of_size(tiles.shape[1] * TILE, height or tiles.shape[0] * TILE)
    middle = raster.surface.get_rect().center
    draw_room(raster, tiles, theme, now, [Light(middle, 130, (130, 92, 70))])
    return raster


def draw_orb(raster: Raster, at: Point, now: float) -> None:
    raster.stamp(shadow(12), (at[0], at[1] + 6))
    raster.glow(at, 14, dim(ENERGY, 0.25))
    raster.stamp(ART("orb", now * 3 + at[0]), at)


def draw_shed_energy(raster: Raster, at: Point) -> None:
    """Draw energy that flies from a boss. It is an icon, so as not to look like a bolt."""
    raster.stamp(ART("spark"), at)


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


def draw_pointer(
    raster: Raster, player: Point, angle: float, now: float, *, to_energy: bool = False
) -> None:
    arrow = washed(ART("pointer"), ENERGY, 210) if to_energy else ART("pointer")
    raster.stamp(pointing(arrow, angle), around(player, 29 + 2 * math.sin(now * 7), angle))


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
