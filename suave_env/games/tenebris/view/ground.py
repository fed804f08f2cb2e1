"""What never changes in a room, painted once: its floor, walls, chasms and fixed obstacles."""

import math
import random
from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from suave_env.app.drawing.colours import BLACK, WHITE, dim, mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.raster import CORNER, FEET, Raster
from suave_env.app.drawing.sprites import INK, Sprite, clear, facing, washed
from suave_env.games.tenebris.terrain import BREAKS, CHASM, FLOOR, LIT, SANDBAG, TORCH, WALL
from suave_env.games.tenebris.view import masonry
from suave_env.games.tenebris.view.looks import ART, TILE, Theme

Tiles = NDArray[np.int8]
"""Rows of columns."""

_WALLS = (WALL, TORCH)
_LITTER, _HANGINGS = 0.055, 0.22  # the chance of one, on a tile that could have it
_BANK = 9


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
        self._chance = random.Random(tiles.tobytes())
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
        return self._chance.randrange(masonry.VARIANTS)

    def _torch_at(self, column: int, row: int) -> tuple[int, int]:
        return column * TILE + TILE // 2, row * TILE + (9 if self._is_wall(column, row + 1) else 11)

    def _pave(self, column: int, row: int) -> None:
        stone = masonry.paving(self.theme, self._variant(), (column + row) % 2 == 1)
        self.surface.blit(stone, (column * TILE, row * TILE))

    def _engrave(self) -> None:
        """A sun, worn into the middle of the floor."""
        layer, middle, points = clear(150, 150), (75, 75), self._chance.choice((5, 7, 8))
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
        chance, (width, height) = self._chance, self.surface.size
        for _ in range(width * height // 7000):
            x, y = chance.randrange(width), chance.randrange(height)
            self._raster.stamp(_patch(self.theme, chance.randrange(8)), (x, y))

    def _dress_floor(self, column: int, row: int) -> None:
        x, y, chance = column * TILE, row * TILE, self._chance
        if chance.random() < _LITTER:
            litter = ART(f"{self.theme.key}_litter", self._variant())
            litter = facing(washed(litter, self.theme.floor, 90), chance.random() < 0.5)
            self._raster.stamp(litter, (x + chance.randint(5, 15), y + chance.randint(5, 15)))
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
                depth = self._chance.randint(_BANK - 4, _BANK)
                raster.fill(x + step, y, 2, depth, mix(theme.deep, theme.floor, 0.22))
                raster.fill(x + step, y, 2, depth - 3, dim(theme.floor, 0.4 + depth % 3 * 0.06))
        for (dx, dy), edge in _edges(x, y, 1).items():
            if self._tile(column + dx, row + dy) not in (CHASM, *_WALLS):
                raster.fill(*edge, mix(theme.floor, WHITE, 0.25))

    def _build(self, column: int, row: int) -> None:
        raster, theme, x, y = self._raster, self.theme, column * TILE, row * TILE
        raster.stamp(masonry.wall_top(theme, self._variant()), (x, y), CORNER)
        for width, colour in ((4, dim(theme.wall, 0.72)), (1, mix(theme.wall, WHITE, 0.15))):
            for (dx, dy), edge in _edges(x, y, width).items():
                beside_a_face = dx and not self._is_wall(column + dx, row + 1)
                if beside_a_face or not self._is_wall(column + dx, row + dy):
                    raster.fill(*edge, colour)
        if not self._is_wall(column, row + 1):
            self._face(x, y, bare=self._tile(column, row) == TORCH)

    def _face(self, x: int, y: int, *, bare: bool) -> None:
        raster, theme = self._raster, self.theme
        raster.fill(x, y + 1, TILE, masonry.CAP - 2, dim(theme.wall, 0.72))
        raster.fill(x, y + masonry.CAP - 1, TILE, 1, mix(theme.wall, WHITE, 0.3))
        raster.stamp(masonry.wall_face(theme, self._variant()), (x, y + masonry.CAP), CORNER)
        if not bare and self._chance.random() < _HANGINGS:
            raster.stamp(ART(f"{theme.key}_hanging", self._variant()), (x + 10, y + 11))

    def _pile_sandbags(self, column: int, row: int) -> None:
        x, y = (column + 0.5) * TILE, (row + 1) * TILE
        self._raster.stamp(shadow(TILE + 2), (x + 1, y - 2))
        if self._tile(column, row - 1) == SANDBAG:
            self._raster.stamp(washed(ART("sandbags"), BLACK, 50), (x, y - 10), FEET)
        self._raster.stamp(ART("sandbags"), (x, y), FEET)


def _edges(x: int, y: int, width: int) -> dict[tuple[int, int], tuple[int, int, int, int]]:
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
    patch, chance = clear(64, 44), random.Random(variant)
    for _ in range(90 + 25 * variant):
        spot = chance.gauss(32, 6 + variant), chance.gauss(22, 4 + variant / 2)
        colour = dim(theme.growth, chance.choice((0.75, 0.9, 1.0)))
        pygame.draw.rect(
            patch, (*colour, 150), (spot, (chance.randint(1, 4), chance.randint(1, 2)))
        )
    return patch
