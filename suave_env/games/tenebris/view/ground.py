"""What never changes in a room, painted once: its floor and walls, in each theme's stonework."""

import math
import random
from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from suave_env.app.drawing.colours import BLACK, WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.neon import blank
from suave_env.app.drawing.raster import CORNER, FEET, Raster
from suave_env.app.drawing.sprites import INK, Sprite, clear, facing, washed
from suave_env.games.tenebris.terrain import BREAKS, CHASM, FLOOR, LIT, SANDBAG, TORCH, WALL
from suave_env.games.tenebris.view.looks import ART, GILT, TILE, Theme

VARIANTS = 24
CAP = 5
"""The rows of a wall's top that show above its face."""

_Box = tuple[int, int, int, int]
_FLAGSTONES: tuple[tuple[_Box, ...], ...] = (
    ((0, 0, 20, 20),),
    ((0, 0, 20, 20),),
    ((0, 0, 20, 10), (0, 10, 20, 10)),
    ((0, 0, 12, 20), (12, 0, 8, 9), (12, 9, 8, 11)),
    ((0, 0, 9, 8), (9, 0, 11, 8), (0, 8, 20, 12)),
    ((0, 0, 20, 13), (0, 13, 12, 7), (12, 13, 8, 7)),
)
_CAPSTONES = (0, 0, 10, 10), (10, 0, 10, 10), (-5, 10, 10, 10), (5, 10, 10, 10), (15, 10, 9, 10)

Tiles = NDArray[np.int8]
"""Rows of columns."""

_WALLS = (WALL, TORCH)
_LITTER, _HANGINGS = 0.055, 0.22  # the chance of one, on a tile that could have it
_BANK = 9


@cache
def paving(theme: Theme, variant: int, odd: bool) -> Sprite:
    """One tile of floor. `odd` is its colour on a chessboard."""
    tile, rng = blank(TILE, TILE), random.Random(variant)
    tile.fill(dim(theme.floor, 0.62))
    if theme.key == "palace":
        _marble(tile, dim(theme.floor, 0.74 if odd else 1.0), odd, rng)
    elif theme.key == "abyss" and variant % 5:
        _cobbles(tile, theme.floor, rng)
    else:
        for box in rng.choice(_FLAGSTONES):
            _stone(tile, box, dim(theme.floor, rng.uniform(0.84, 1.0)), rng)
    if variant % 7 == 0:
        _crack(tile, (rng.randint(4, 15), 1), 14, dim(theme.floor, 0.58), rng)
    return tile


@cache
def wall_top(theme: Theme, variant: int) -> Sprite:
    tile, rng = blank(TILE, TILE), random.Random(variant)
    tile.fill(dim(theme.wall, 0.16))
    for box in _CAPSTONES:
        _stone(tile, box, dim(theme.wall, rng.uniform(0.22, 0.27)), rng, relief=0.02)
    return tile


@cache
def wall_face(theme: Theme, variant: int) -> Sprite:
    face, rng = blank(TILE, TILE - CAP), random.Random(variant)
    face.fill(dim(theme.wall, 0.34))
    for course, light in enumerate((0.95, 0.82, 0.66)):
        for left in range(-5 * (course % 2), TILE, 10):
            colour = dim(theme.wall, light * rng.uniform(0.86, 1.0))
            _stone(face, (left, 5 * course, 10, 5), colour, rng, relief=0.14)
    if theme.key == "palace":
        face.fill(dim(GILT, 0.72), (0, 9, TILE, 1))
    face.fill(dim(theme.wall, 0.3), (0, 0, TILE, 1))
    return face


@cache
def cracked_wall(theme: Theme, stage: int) -> Sprite:
    """A cracked wall: paler than the walls around it, and more broken at each stage."""
    tile, rng = blank(TILE, TILE), random.Random(3)
    tile.fill(dim(theme.wall, 0.35))
    for box in ((0, 0, 11, 6), (11, 0, 9, 6)):
        _stone(tile, box, mix(theme.wall, WHITE, 0.35), rng)
    for box in ((0, 6, 7, 7), (7, 6, 13, 7), (0, 13, 12, 7), (12, 13, 8, 7)):
        _stone(tile, box, dim(theme.wall, rng.uniform(0.8, 1.0)), rng, relief=0.16)
    tile.blit(cracks(stage + 1))
    return tile


@cache
def cracks(stage: int) -> Sprite:
    layer, rng = clear(TILE, TILE), random.Random(5)
    for start in ((9, 1), (11, 4), (4, 6), (15, 3), (7, 9), (13, 10), (3, 2), (17, 8))[: 2 * stage]:
        _crack(layer, start, 14, INK, rng)
    if stage > 2:
        pygame.draw.circle(layer, INK, (10, 11), stage)
    return layer


def _cobbles(tile: Sprite, colour: Colour, rng: random.Random) -> None:
    for left, top in ((0, 0), (10, 0), (0, 10), (10, 10)):
        box = pygame.Rect(left, top, rng.randint(8, 10), rng.randint(8, 10))
        box.move_ip(rng.randint(0, 10 - box.width), rng.randint(0, 10 - box.height))
        stone = dim(colour, rng.uniform(0.78, 1.0))
        pygame.draw.rect(tile, dim(stone, 0.85), box, border_radius=4)
        pygame.draw.rect(tile, stone, (box.topleft, (box.w - 1, box.h - 1)), border_radius=3)
        tile.fill(mix(stone, WHITE, 0.14), (box.x + 2, box.y + 1, rng.randint(1, 3), 1))


def _stone(
    tile: Sprite, box: _Box, colour: Colour, rng: random.Random, relief: float = 0.07
) -> None:
    left, top, width, height = box
    right, bottom = left + width - 2, top + height - 2
    pygame.draw.rect(tile, colour, (left, top, width - 1, height - 1), border_radius=1)
    pygame.draw.line(tile, mix(colour, WHITE, relief), (left + 1, top), (right - 1, top))
    pygame.draw.line(tile, dim(colour, 0.88), (left + 1, bottom), (right - 1, bottom))
    for _ in range(width * height // 36):
        x, y = rng.randint(left + 1, right - 1), rng.randint(top + 1, bottom)
        speck = rng.choice((dim(colour, 0.9), dim(colour, 0.9), mix(colour, WHITE, relief / 2)))
        pygame.draw.line(tile, speck, (x, y), (x + rng.randint(0, 1), y))


def _marble(tile: Sprite, colour: Colour, odd: bool, rng: random.Random) -> None:
    _stone(tile, (0, 0, TILE, TILE), colour, rng)
    _crack(tile, (rng.randint(3, 16), 1), 17, mix(colour, WHITE, 0.08), rng)
    if odd:
        diamond = ((9, 5), (13, 9), (9, 13), (5, 9))
        pygame.draw.polygon(tile, mix(colour, GILT, 0.2), diamond, 1)


def _crack(
    tile: Sprite, start: tuple[int, int], length: int, colour: Colour, rng: random.Random
) -> None:
    (x, y), lean = start, rng.choice((-1, 1))
    for _ in range(length):
        tile.set_at((x, y), colour)
        x, y = x + rng.choice((0, lean, lean, -lean)), y + rng.choice((1, 1, 1, 0))


def ground_of(tiles: Tiles, theme: Theme) -> "Ground":
    lasting = np.where(tiles & (BREAKS | LIT), FLOOR, tiles).astype(np.int8)
    return _ground(lasting.tobytes(), tiles.shape[1], theme)


def places_of(chosen: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The column and row of each chosen tile, row by row."""
    return [(column, row) for row, column in np.argwhere(chosen).tolist()]


@cache
def shadow(width: int, alpha: int = 110) -> Sprite:
    sprite = clear(width, max(4, width * 2 // 5))
    pygame.draw.ellipse(sprite, (*INK, alpha), sprite.get_rect())
    return sprite


@lru_cache(maxsize=12)
def _ground(cells: bytes, width: int, theme: Theme) -> "Ground":
    return Ground(np.frombuffer(cells, np.int8).reshape(-1, width), theme)


class Ground:
    def __init__(self, tiles: Tiles, theme: Theme) -> None:
        self.theme = theme
        self._rows: list[list[int]] = np.pad(tiles, 1, constant_values=WALL).tolist()
        self._rng = random.Random(tiles.tobytes())
        self._raster = Raster.of_size(tiles.shape[1] * TILE, tiles.shape[0] * TILE)
        self.surface = self._raster.surface
        self.torches = [self._torch_at(*place) for place in places_of(tiles == TORCH)]
        """Where each one's flame stands, in pixels."""
        self.chasms = places_of(tiles == CHASM)
        self._paint(tiles)

    def _paint(self, tiles: Tiles) -> None:
        walls = np.isin(tiles, _WALLS)
        for place in places_of(~walls):
            self._pave(*place)
        self._engrave()
        self._overgrow()
        for place in places_of(tiles == FLOOR):
            self._dress_floor(*place)
        for place in self.chasms:
            self._dig(*place)
        for place in places_of(walls):
            self._build(*place)
        for column, row in places_of(tiles == SANDBAG):
            self._pile_sandbags(column, row)
        for x, y in self.torches:
            self._raster.stamp(ART("sconce"), (x, y + 5), FEET)

    def _tile(self, column: int, row: int) -> int:
        return self._rows[row + 1][column + 1]

    def _is_wall(self, column: int, row: int) -> bool:
        return self._tile(column, row) in _WALLS

    def _variant(self) -> int:
        return self._rng.randrange(VARIANTS)

    def _torch_at(self, column: int, row: int) -> tuple[int, int]:
        return column * TILE + TILE // 2, row * TILE + (9 if self._is_wall(column, row + 1) else 11)

    def _pave(self, column: int, row: int) -> None:
        stone = paving(self.theme, self._variant(), (column + row) % 2 == 1)
        self.surface.blit(stone, (column * TILE, row * TILE))

    def _engrave(self) -> None:
        """A sun, worn into the middle of the floor."""
        layer, middle, points = clear(150, 150), (75, 75), self._rng.choice((5, 7, 8))
        star = [around(middle, 58, math.tau * (i * 3 / points - 0.25)) for i in range(points)]
        groove = (*INK, 58)
        for radius, width in ((72, 2), (60, 2), (17, 3)):
            pygame.draw.circle(layer, groove, middle, radius, width)
        pygame.draw.polygon(layer, groove, star, 2)
        for notch in range(36):
            start, end = (around(middle, radius, notch * math.tau / 36) for radius in (63, 68))
            pygame.draw.line(layer, groove, start, end, 1 + notch % 2)
        self._raster.stamp(layer, self.surface.get_rect().center)

    def _overgrow(self) -> None:
        rng, (width, height) = self._rng, self.surface.size
        for _ in range(width * height // 7000):
            x, y = rng.randrange(width), rng.randrange(height)
            self._raster.stamp(_patch(self.theme, rng.randrange(8)), (x, y))

    def _dress_floor(self, column: int, row: int) -> None:
        x, y, rng = column * TILE, row * TILE, self._rng
        if rng.random() < _LITTER:
            litter = ART(f"{self.theme.key}_litter", self._variant())
            litter = facing(washed(litter, self.theme.floor, 90), rng.random() < 0.5)
            self._raster.stamp(litter, (x + rng.randint(5, 15), y + rng.randint(5, 15)))
        if self._is_wall(column, row - 1):
            self._raster.shade(0.7, (x, y, TILE, 7))
            self._raster.shade(0.7, (x, y, TILE, 3))
        if self._is_wall(column - 1, row):
            self._raster.shade(0.72, (x, y, 4, TILE))

    def _dig(self, column: int, row: int) -> None:
        raster, theme, x, y = self._raster, self.theme, column * TILE, row * TILE
        raster.fill(x, y, TILE, TILE, theme.deep)
        if self._tile(column, row - 1) != CHASM:
            for step in range(0, TILE, 2):
                depth = self._rng.randint(_BANK - 4, _BANK)
                raster.fill(x + step, y, 2, depth, mix(theme.deep, theme.floor, 0.22))
                raster.fill(x + step, y, 2, depth - 3, dim(theme.floor, 0.4 + depth % 3 * 0.06))
        for (dx, dy), edge in _edges(x, y, 1).items():
            if self._tile(column + dx, row + dy) not in (CHASM, *_WALLS):
                raster.fill(*edge, mix(theme.floor, WHITE, 0.25))

    def _build(self, column: int, row: int) -> None:
        raster, theme, x, y = self._raster, self.theme, column * TILE, row * TILE
        raster.stamp(wall_top(theme, self._variant()), (x, y), CORNER)
        for width, colour in ((4, dim(theme.wall, 0.72)), (1, mix(theme.wall, WHITE, 0.15))):
            for (dx, dy), edge in _edges(x, y, width).items():
                beside_a_face = dx and not self._is_wall(column + dx, row + 1)
                if beside_a_face or not self._is_wall(column + dx, row + dy):
                    raster.fill(*edge, colour)
        if not self._is_wall(column, row + 1):
            self._face(x, y, bare=self._tile(column, row) == TORCH)

    def _face(self, x: int, y: int, *, bare: bool) -> None:
        raster, theme = self._raster, self.theme
        raster.fill(x, y + 1, TILE, CAP - 2, dim(theme.wall, 0.72))
        raster.fill(x, y + CAP - 1, TILE, 1, mix(theme.wall, WHITE, 0.3))
        raster.stamp(wall_face(theme, self._variant()), (x, y + CAP), CORNER)
        if not bare and self._rng.random() < _HANGINGS:
            raster.stamp(ART(f"{theme.key}_hanging", self._variant()), (x + 10, y + 11))

    def _pile_sandbags(self, column: int, row: int) -> None:
        x, y = (column + 0.5) * TILE, (row + 1) * TILE
        self._raster.stamp(shadow(TILE + 2), (x + 1, y - 2))
        if self._tile(column, row - 1) == SANDBAG:
            self._raster.stamp(washed(ART("sandbags"), BLACK, 50), (x, y - 10), FEET)
        self._raster.stamp(ART("sandbags"), (x, y), FEET)


def _edges(x: int, y: int, width: int) -> dict[tuple[int, int], _Box]:
    """The strip along each side of a tile, by the way to the neighbour on that side."""
    far = TILE - width
    return {
        (0, -1): (x, y, TILE, width),
        (0, 1): (x, y + far, TILE, width),
        (-1, 0): (x, y, width, TILE),
        (1, 0): (x + far, y, width, TILE),
    }


@cache
def _patch(theme: Theme, variant: int) -> Sprite:
    patch, rng = clear(64, 44), random.Random(variant)
    for _ in range(90 + 25 * variant):
        spot = rng.gauss(32, 6 + variant), rng.gauss(22, 4 + variant / 2)
        colour = dim(theme.growth, rng.choice((0.75, 0.9, 1.0)))
        size = rng.randint(1, 4), rng.randint(1, 2)
        pygame.draw.rect(patch, (*colour, 150), (spot, size))
    return patch
