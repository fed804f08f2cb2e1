"""The arena's blocks as things that stand on it. Each fills its tiles, so what stops you shows."""

import random
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame

from suave_env.app.drawing.colours import mix
from suave_env.app.drawing.raster import CORNER, Raster
from suave_env.app.drawing.sprites import Sprite, clear, outlined
from suave_env.games.oblivion.view import ruins
from suave_env.games.oblivion.view.looks import TILE
from suave_env.games.oblivion.view.shapes import SHADOW
from suave_env.games.oblivion.view.themes import Theme
from suave_env.games.oblivion.view.trees import draw_tree

Tile = tuple[int, int]

_SIDE, _HEADROOM = 12, 36  # around its tiles, for crowns and capitals
_LONGEST = 3
_CAST = 7, 4
_SEEN_THROUGH = 140


class Obstacle(NamedTuple):
    base: pygame.Rect
    sprite: Sprite
    faded: Sprite
    shadow: Sprite
    cover: pygame.Rect  # the floor behind it that it hides

    def draw_shadow(self, raster: Raster) -> None:
        raster.stamp(self.shadow, self.base.topleft, CORNER)

    def draw(self, raster: Raster, faded: bool = False) -> None:
        corner = self.base.x - _SIDE - 1, self.base.y - _HEADROOM - 1
        raster.stamp(self.faded if faded else self.sprite, corner, CORNER)


@lru_cache(maxsize=8)
def obstacles_on(tiles: frozenset[Tile], theme: Theme) -> list[Obstacle]:
    return [_raise(base, theme) for base in _runs(set(tiles))]


def _runs(tiles: set[Tile]) -> Iterator[pygame.Rect]:
    while tiles:
        column, row = min(tiles)
        across, down = (1, 0) if (column + 1, row) in tiles else (0, 1)
        more = 0
        while more < _LONGEST and (tile := (column + across * more, row + down * more)) in tiles:
            tiles.remove(tile)
            more += 1
        size = (more * TILE, TILE) if across else (TILE, more * TILE)
        yield pygame.Rect((column * TILE, row * TILE), size)


def _raise(base: pygame.Rect, theme: Theme) -> Obstacle:
    chance = random.Random(f"{theme.name} {base.x} {base.y}")
    surface = clear(base.width + 2 * _SIDE, base.height + _HEADROOM)
    raster = Raster(surface, 1.0, _SIDE, _HEADROOM)
    if max(base.size) > TILE and chance.random() < 0.4:
        ruins.draw_wall(raster, base.size, theme, chance)
    else:
        pieces = [ruins.draw_pillar, _draw_planter, ruins.draw_boulder, _draw_planter]
        first = chance.randrange(len(pieces))
        for nth, along in enumerate(range(0, max(base.size), TILE)):
            corner = (along, 0) if base.width > TILE else (0, along)
            pieces[(first + nth) % len(pieces)](raster.moved(*corner), theme, chance)
    sprite, shadow = outlined(surface), clear(base.width + _CAST[0], base.height + _CAST[1])
    for step in range(_CAST[0] + 1):
        shadow.fill(SHADOW, ((step, step * _CAST[1] // _CAST[0]), base.size))
    faded, top = sprite.copy(), surface.get_bounding_rect().top
    above = (0, 0, sprite.width, _HEADROOM - 4)
    faded.fill((255, 255, 255, _SEEN_THROUGH), above, pygame.BLEND_RGBA_MULT)
    cover = pygame.Rect(base.x - 4, base.y - _HEADROOM + top, base.width + 8, _HEADROOM - top)
    return Obstacle(base, sprite, faded, shadow, cover)


def _draw_planter(raster: Raster, theme: Theme, chance: random.Random) -> None:
    ruins.draw_block(raster, (0, 0, TILE, TILE), 5, theme)
    raster.fill(3, -2, TILE - 6, TILE - 6, mix(theme.turf, theme.shade, 0.7))
    draw_tree(raster.moved(TILE // 2, 12), theme, chance)
