"""Rock, its crust and the wall behind it, from patches of stone that repeat without a seam.

A whole map is worked out at once as numbers in a palette, which takes a byte a pixel.
"""

from functools import cache
from itertools import product

import numpy as np
import pygame
from numpy.typing import NDArray

from suave_env.app.drawing.colours import Colour, mix
from suave_env.app.drawing.sprites import Sprite
from suave_env.games.alchemist.view.scenery.brushes import UNUSED
from suave_env.games.alchemist.view.scenery.plan import Mask, Plan, shifted, spots_of
from suave_env.games.alchemist.view.scenery.regions import TILE, Region

Bytes = NDArray[np.uint8]

PATCH = 144
TONES = 6
"""An outline, a joint, three faces and a lit edge."""

_REACH = 2  # tiles
_FADE = (0, 0.22, 0.45, 0.62, 0.75, 0.83, 0.83, 0.83)
_FADE_STEP = 9  # pixels
_CLEAR, _CRUST = 255, 100
_CORNER = np.add.outer(np.arange(3), np.arange(3)) < 2


@cache
def stones(shape: tuple[int, int, float]) -> tuple[Bytes, Bytes]:
    """The tone of each pixel, and a number from 0 to 9 that is the same all over one stone."""
    rng, stone = np.random.default_rng(5), _numbered(*shape)

    def borders(across: int, down: int) -> NDArray[np.bool_]:
        differs: NDArray[np.bool_] = stone != np.roll(stone, (-across, -down), (0, 1))
        return differs

    tones = rng.integers(2, 5, stone.max() + 1)[stone]
    tones -= rng.random(stone.shape) < 0.05
    tones[borders(0, 2)] = 2
    tones[borders(0, -1) | borders(-1, 0)] += 1
    tones[borders(0, 1) | borders(1, 0)] = 1
    sway = rng.integers(0, 10, stone.max() + 1)[stone]
    return tones.astype(np.uint8), sway.astype(np.uint8)


def _numbered(width: int, height: int, stray: float) -> NDArray[np.int_]:
    """Which stone each pixel belongs to: the one whose middle is nearest."""
    columns, rows = PATCH // width, PATCH // height
    x, y = np.arange(PATCH)[:, None] / width, np.arange(PATCH)[None, :] / height
    if stray == 0:
        return np.asarray((x + y // 1 / 2) // 1 % columns * rows + y // 1, int)
    middles = 0.5 + stray * (np.random.default_rng(2).random((2, columns * rows)) - 0.5)
    numbers, distances = [], []
    for across, down in product((-1, 0, 1), repeat=2):
        column, row = x.astype(int) + across, y.astype(int) + down
        number = column % columns * rows + row % rows
        numbers.append(number)
        distances.append(
            (column - x + middles[0][number]) ** 2 + (row - y + middles[1][number]) ** 2
        )
    return np.asarray(np.choose(np.argmin(distances, axis=0), numbers))


def paint_rock(plan: Plan, region: Region) -> Sprite:
    depth, (tones, sway) = _depth(plan.solid), stones(region.stone)
    steps = (depth + _spread(sway, plan)) // np.uint8(_FADE_STEP)
    image = steps * np.uint8(TONES) + _spread(tones, plan)
    image[depth == 2] = TONES - 1
    image[depth == 1] = 0
    for column, row in spots_of(plan.solid & ~shifted(plan.solid | (plan.glyphs == "~"), 0, -1)):
        x, y = column * TILE, row * TILE
        crust = _crust(region)[x % PATCH :][:TILE]
        np.copyto(image[x : x + TILE, y : y + TILE], crust, where=crust > 0)
    image[depth == 0] = _CLEAR
    _round_corners(image, plan.solid)
    palette = [mix(tone, region.deep, fade) for fade in _FADE for tone in region.rock]
    return _coloured(image, palette + [UNUSED] * (_CRUST - len(palette)) + list(region.crust))


def paint_wall(plan: Plan, region: Region) -> Sprite:
    """Paint the back wall. Where it meets the open air, it ends stone by stone."""
    tones, sway = stones(region.stone)
    image = _spread(np.array([0, 0, 1, 2, 2, 3], np.uint8)[tones], plan)
    image[_depth(plan.indoors, 1) <= _spread(sway, plan)] = _CLEAR
    return _coloured(image, list(region.wall))


def _depth(inside: Mask, reach: int = _REACH) -> Bytes:
    """How deep each pixel lies inside the mask: 0 outside, and 1 at the edge."""
    columns, rows = inside.shape
    tiles = np.zeros((columns, rows, TILE, TILE), np.uint8)
    tiles[inside] = reach * TILE
    for across, down in product(range(-reach, reach + 1), repeat=2):
        near = inside & ~shifted(inside, across, down)
        tiles[near] = np.minimum(tiles[near], _distance(across, down))
    return tiles.transpose(0, 2, 1, 3).reshape(columns * TILE, rows * TILE)


@cache
def _distance(across: int, down: int) -> Bytes:
    """The distance from each pixel of a tile to the tile at this offset."""

    def gaps(offset: int) -> NDArray[np.int_]:
        ahead = offset * TILE - np.arange(TILE)
        return np.maximum(0, np.maximum(ahead, -ahead - TILE + 1))

    distance: Bytes = np.hypot.outer(gaps(across), gaps(down)).astype(np.uint8)
    return distance


def _spread(patch: Bytes, plan: Plan) -> Bytes:
    width, height = plan.size
    return np.tile(patch, (width // PATCH + 1, height // PATCH + 1))[:width, :height]


@cache
def _crust(region: Region) -> Bytes:
    """A strip one tile high, which is 0 where the rock shows."""
    rng, (least, most) = np.random.default_rng(1), region.thickness
    knots = rng.integers(least, most + 1, PATCH // 3)
    thickness = np.interp(np.arange(PATCH), np.arange(0, PATCH, 3), knots).round()[:, None]
    y, fleck = np.arange(TILE), rng.integers(0, 2, (PATCH, 1)) * (most > least)
    bands = [y < 1 + fleck, y < thickness * 0.55 + fleck, y < thickness, y < thickness + 1]
    return np.select(bands, [_CRUST + tone for tone in (3, 2, 1, 0)]).astype(np.uint8)


def _round_corners(image: Bytes, solid: Mask) -> None:
    for across, down in product((-1, 1), repeat=2):
        for column, row in spots_of(solid & ~shifted(solid, across, 0) & ~shifted(solid, 0, down)):
            tile = image[column * TILE :, row * TILE :][:TILE, :TILE]
            tile[::-across, ::-down][:3, :3][_CORNER] = _CLEAR


def _coloured(image: Bytes, palette: list[Colour]) -> Sprite:
    sprite = pygame.image.frombytes(image.T.tobytes(), (image.shape[0], image.shape[1]), "P")
    sprite.set_palette(palette + [UNUSED] * (256 - len(palette)))
    sprite.set_colorkey(_CLEAR)
    return sprite
