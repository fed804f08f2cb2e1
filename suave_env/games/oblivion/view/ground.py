"""The top of the island. It is the same place in every wave, in another season and more eaten."""

import math
import random
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.neon import Field, grid
from suave_env.app.drawing.raster import SCREEN, Raster
from suave_env.app.drawing.sprites import Sprite
from suave_env.games.oblivion.view.looks import ARENA, ARENA_AT, ART, NIGHT, RIFT, VOID, Theme
from suave_env.games.oblivion.view.shapes import cut_out, noise

Mask = NDArray[np.bool_]

_MIDDLE = ARENA_AT[0] + ARENA[0] // 2, ARENA_AT[1] + ARENA[1] // 2
_PLAZA = 66
_HALLS = (-205, -85, 62), (190, 100, 70), (150, -110, 40), (-150, 120, 34)  # x, y and reach
_CORNER = 16
_DEEPEST_BLIGHT = 78


@lru_cache(maxsize=4)
def island(theme: Theme) -> Sprite:
    """The island as a screen-sized sprite, transparent where the sky shows."""
    x, y = grid(*SCREEN, -_MIDDLE[0], -_MIDDLE[1])
    inland = _inland(x, y)
    land, bare = inland > 0, _paths(x, y)
    colours = _turf(theme)
    _lay_earth(colours, bare, theme)
    paved = _lay_paving(colours, x, y, theme)
    blight = _spread_blight(colours, inland, theme)
    cliff = _drop_cliff(colours, land, theme)
    sprite = cut_out(colours, land | cliff)
    _plant(Raster(sprite, 1.0), (inland > 6) & ~paved & ~blight, bare, theme)
    _crack(sprite, inland > 2, theme)
    return sprite


def _inland(x: Field, y: Field) -> Field:
    """Pixels from the island's edge, which is ragged by less than a body's radius."""
    across, down = abs(x) - ARENA[0] / 2 + _CORNER, abs(y) - ARENA[1] / 2 + _CORNER
    beyond = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
    out = beyond + np.minimum(np.maximum(across, down), 0)
    inland: Field = _CORNER - out - 1 + 11 * (noise(SCREEN, (26, 26), 1) - 0.5)
    return inland


def _turf(theme: Theme) -> Field:
    tones = [mix(theme.turf, theme.shade, 0.3), mix(theme.turf, theme.shade, 0.14), theme.turf]
    tones.append(mix(theme.turf, (255, 255, 220), 0.13))
    blades = noise(SCREEN, (6, 14), 3) - 0.5
    height = noise(SCREEN, (110, 70), 2) + 0.14 * blades
    colours: Field = np.array(tones, np.float32)[np.digitize(height, (0.34, 0.45, 0.6))]
    return colours


def _paths(x: Field, y: Field) -> Mask:
    along = abs(y - 30 * np.sin(x / 75) - x / 9)
    across = abs(x + 26 * np.sin(y / 44) + y / 3) + 3
    worn = np.minimum(np.minimum(along, across), np.hypot(x, y) - _PLAZA + 6)
    bare: Mask = worn < 44 * noise(SCREEN, (34, 26), 4) - 11
    return bare


def _lay_earth(colours: Field, bare: Mask, theme: Theme) -> None:
    colours[bare] = theme.earth
    colours[bare & (noise(SCREEN, (16, 7), 5) > 0.6)] = mix(theme.earth, theme.shade, 0.14)
    colours[bare & ~np.roll(bare, 2, 1)] = mix(theme.earth, theme.shade, 0.35)
    colours[~bare & np.roll(bare, -1, 1)] = mix(theme.turf, theme.shade, 0.55)


def _lay_paving(colours: Field, x: Field, y: Field, theme: Theme) -> Mask:
    """A round plaza with a sun in it, and the floors of lost halls."""
    out, angle = np.hypot(x, y), np.arctan2(y, x) / math.tau + 0.5
    course = (out + 6) // 12
    wedge = course * 64 + (angle * np.maximum(1, course * 5 - 5) + course * 0.3) // 1
    row = y // 12
    slab = 1000 + (row + 20) * 64 + (x + 400 + 8 * (row % 2)) // 16
    stones = np.where(out < _PLAZA, wedge, slab).astype(np.int64)
    luck = np.random.default_rng(6).random(stones.max() + 1)[stones]
    halls = np.zeros(SCREEN)
    for hall_x, hall_y, reach in _HALLS:
        snapped = (x + 8 * (row % 2)) // 16 * 16 - 8 * (row % 2)
        near = 1.5 - np.hypot(snapped - hall_x, 1.5 * (row * 12 - hall_y)) / reach * 1.2
        halls = np.maximum(halls, near * (near > 0.2))
    paved: Mask = luck < np.where(out < _PLAZA, 2.1 - course * 0.29, halls)
    stone = mix(theme.stone, theme.turf, 0.2)
    tones = np.array([mix(stone, theme.shade, share) for share in (0.04, 0.11, 0.18)])
    colours[paved] = tones[(luck * 997).astype(int) % 3][paved]
    sun = out < 15 + 13 * abs((angle * 12) % 1 - 0.5) * 2
    colours[sun & (abs(out - 12) > 1)] = mix(stone, theme.accent, 0.45)
    joints = (stones != np.roll(stones, -1, 0)) | (stones != np.roll(stones, -1, 1))
    colours[paved & ~sun & np.roll(joints, 1, 1)] = mix(stone, WHITE, 0.2)
    colours[paved & ~sun & joints] = mix(stone, theme.shade, 0.5)
    return paved


def _spread_blight(colours: Field, inland: Field, theme: Theme) -> Mask:
    depth = _DEEPEST_BLIGHT * (theme.decay + 1.5 * (noise(SCREEN, (70, 60), 7) - 0.62))
    eaten = (depth - inland) if theme.decay else np.full(SCREEN, -99.0)
    bands = (-7, theme.shade, 0.3), (0, (72, 36, 136), 0.68), (16, NIGHT, 0.3)
    for start, colour, share in bands:
        band = eaten > start
        colours[band] += (np.array(colour) - colours[band]) * share
    blight: Mask = eaten > 0
    swirls = noise(SCREEN, (40, 22), 12) * 7 % 1 < 0.16
    colours[blight & swirls] += (14, 6, 26)
    colours[_rim(blight)] = mix(VOID, theme.turf, 0.15)
    return blight


def _drop_cliff(colours: Field, land: Mask, theme: Theme) -> Mask:
    """Paint the cliff under the land, a dark outline, and a lit edge inside it."""
    below = np.zeros_like(land)
    below[:, _MIDDLE[1] :] = np.logical_or.accumulate(land[:, _MIDDLE[1] :], 1)
    rock = mix(theme.earth, NIGHT, 0.35)
    cliff: Mask = below & ~land & np.roll(land, 14, 1)
    colours[cliff] = rock
    colours[cliff & (noise(SCREEN, (9, 60), 8) > 0.5)] = mix(rock, NIGHT, 0.3)
    colours[cliff & np.roll(land, 2, 1)] = mix(theme.shade, NIGHT, 0.3)
    edge = _rim(~(land | cliff))
    colours[edge] = mix(theme.shade, NIGHT, 0.6)
    lip = _rim(land)
    colours[lip] += (255 - colours[lip]) * 0.3
    return cliff | edge


def _rim(mask: Mask) -> Mask:
    wider = np.pad(mask, 1, "edge")
    rim: Mask = mask & ~(wider[:-2, 1:-1] & wider[2:, 1:-1] & wider[1:-1, :-2] & wider[1:-1, 2:])
    return rim


def _plant(raster: Raster, soil: Mask, bare: Mask, theme: Theme) -> None:
    def varieties(name: str, dark: Colour, light: Colour) -> list[Sprite]:
        swaps = {"x": dark, "X": light, "w": theme.bloom}
        return [ART.paint(rows, swaps=swaps) for rows in ART.frames(name)]

    stem, rng = mix(theme.turf, theme.shade, 0.55), random.Random(9)
    tufts = varieties("tuft", stem, mix(theme.turf, WHITE, 0.25))
    flowers = varieties("flower", stem, stem)
    pebbles = varieties("pebble", mix(theme.earth, theme.shade, 0.5), theme.stone)
    beds = noise(SCREEN, (50, 36), 10) > 0.62 + 0.1 * theme.decay
    for _ in range(2600):
        at, luck = (rng.randrange(SCREEN[0]), rng.randrange(SCREEN[1])), rng.random()
        kinds, share = (
            (pebbles, 0.12) if bare[at] else (flowers, 0.6) if beds[at] else (tufts, 0.25)
        )
        if soil[at] and luck < share:
            raster.stamp(rng.choice(kinds), at)


def _crack(sprite: Sprite, land: Mask, theme: Theme) -> None:
    """Veins of the void, from the edges toward the middle."""
    rng = random.Random(11)
    for _ in range(int(26 * theme.decay)):
        own = random.Random(rng.random())
        angle = own.uniform(0, math.tau)
        x, y = math.cos(angle), math.sin(angle)
        out = 0.97 / max(abs(x) / ARENA[0], abs(y) / ARENA[1]) / 2
        points = [(_MIDDLE[0] + x * out, _MIDDLE[1] + y * out)]
        for _ in range(int(5 + own.uniform(6, 16) * theme.decay)):
            way, (x, y) = angle + math.pi + own.uniform(-1.1, 1.1), points[-1]
            step = x + 7 * math.cos(way), y + 7 * math.sin(way)
            if land[int(step[0]), int(step[1])]:
                points.append(step)
        if len(points) > 3:
            pygame.draw.lines(sprite, NIGHT, False, points[:-2], 3)
            pygame.draw.lines(sprite, mix(VOID, RIFT, 0.2), False, points)
