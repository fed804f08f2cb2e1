"""Stonework, a tile at a time: each theme's paving, and the faces and tops of its walls."""

import random
from functools import cache

import pygame

from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.neon import blank
from suave_env.app.drawing.sprites import INK, Sprite, clear
from suave_env.games.tenebris.view.looks import GILT, TILE, Theme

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


@cache
def paving(theme: Theme, variant: int, odd: bool) -> Sprite:
    """`odd` is the tile's colour on a chessboard."""
    tile, chance = blank(TILE, TILE), random.Random(variant)
    tile.fill(dim(theme.floor, 0.62))
    if theme.key == "palace":
        _marble(tile, dim(theme.floor, 0.74 if odd else 1.0), odd, chance)
    elif theme.key == "abyss" and variant % 5:
        _cobbles(tile, theme.floor, chance)
    else:
        for box in chance.choice(_FLAGSTONES):
            _stone(tile, box, dim(theme.floor, chance.uniform(0.84, 1.0)), chance)
    if variant % 7 == 0:
        _crack(tile, (chance.randint(4, 15), 1), 14, dim(theme.floor, 0.58), chance)
    return tile


@cache
def wall_top(theme: Theme, variant: int) -> Sprite:
    tile, chance = blank(TILE, TILE), random.Random(variant)
    tile.fill(dim(theme.wall, 0.16))
    for box in (
        (0, 0, 10, 10),
        (10, 0, 10, 10),
        (-5, 10, 10, 10),
        (5, 10, 10, 10),
        (15, 10, 9, 10),
    ):
        _stone(tile, box, dim(theme.wall, chance.uniform(0.22, 0.27)), chance, relief=0.02)
    return tile


@cache
def wall_face(theme: Theme, variant: int) -> Sprite:
    face, chance = blank(TILE, TILE - CAP), random.Random(variant)
    face.fill(dim(theme.wall, 0.34))
    for course, light in enumerate((0.95, 0.82, 0.66)):
        for left in range(-5 * (course % 2), TILE, 10):
            colour = dim(theme.wall, light * chance.uniform(0.86, 1.0))
            _stone(face, (left, 5 * course, 10, 5), colour, chance, relief=0.14)
    if theme.key == "palace":
        face.fill(dim(GILT, 0.72), (0, 9, TILE, 1))
    face.fill(dim(theme.wall, 0.3), (0, 0, TILE, 1))
    return face


@cache
def cracked_wall(theme: Theme, stage: int) -> Sprite:
    """Paler than the walls around it, and more broken at each stage."""
    tile, chance = blank(TILE, TILE), random.Random(3)
    tile.fill(dim(theme.wall, 0.35))
    for box in ((0, 0, 11, 6), (11, 0, 9, 6)):
        _stone(tile, box, mix(theme.wall, WHITE, 0.35), chance)
    for box in ((0, 6, 7, 7), (7, 6, 13, 7), (0, 13, 12, 7), (12, 13, 8, 7)):
        _stone(tile, box, dim(theme.wall, chance.uniform(0.8, 1.0)), chance, relief=0.16)
    tile.blit(cracks(stage + 1))
    return tile


@cache
def cracks(stage: int) -> Sprite:
    layer, chance = clear(TILE, TILE), random.Random(5)
    for start in ((9, 1), (11, 4), (4, 6), (15, 3), (7, 9), (13, 10), (3, 2), (17, 8))[: 2 * stage]:
        _crack(layer, start, 14, INK, chance)
    if stage > 2:
        pygame.draw.circle(layer, INK, (10, 11), stage)
    return layer


def _cobbles(tile: Sprite, colour: Colour, chance: random.Random) -> None:
    for left, top in ((0, 0), (10, 0), (0, 10), (10, 10)):
        box = pygame.Rect(left, top, chance.randint(8, 10), chance.randint(8, 10))
        box.move_ip(chance.randint(0, 10 - box.width), chance.randint(0, 10 - box.height))
        stone = dim(colour, chance.uniform(0.78, 1.0))
        pygame.draw.rect(tile, dim(stone, 0.85), box, border_radius=4)
        pygame.draw.rect(tile, stone, (box.topleft, (box.w - 1, box.h - 1)), border_radius=3)
        tile.fill(mix(stone, WHITE, 0.14), (box.x + 2, box.y + 1, chance.randint(1, 3), 1))


def _stone(
    tile: Sprite, box: _Box, colour: Colour, chance: random.Random, relief: float = 0.07
) -> None:
    left, top, width, height = box
    right, bottom = left + width - 2, top + height - 2
    pygame.draw.rect(tile, colour, (left, top, width - 1, height - 1), border_radius=1)
    pygame.draw.line(tile, mix(colour, WHITE, relief), (left + 1, top), (right - 1, top))
    pygame.draw.line(tile, dim(colour, 0.88), (left + 1, bottom), (right - 1, bottom))
    for _ in range(width * height // 36):
        x, y = chance.randint(left + 1, right - 1), chance.randint(top + 1, bottom)
        speck = chance.choice((dim(colour, 0.9), dim(colour, 0.9), mix(colour, WHITE, relief / 2)))
        pygame.draw.line(tile, speck, (x, y), (x + chance.randint(0, 1), y))


def _marble(tile: Sprite, colour: Colour, odd: bool, chance: random.Random) -> None:
    _stone(tile, (0, 0, TILE, TILE), colour, chance)
    _crack(tile, (chance.randint(3, 16), 1), 17, mix(colour, WHITE, 0.08), chance)
    if odd:
        diamond = ((9, 5), (13, 9), (9, 13), (5, 9))
        pygame.draw.polygon(tile, mix(colour, GILT, 0.2), diamond, 1)


def _crack(
    tile: Sprite, start: tuple[int, int], length: int, colour: Colour, chance: random.Random
) -> None:
    (x, y), lean = start, chance.choice((-1, 1))
    for _ in range(length):
        tile.set_at((x, y), colour)
        x, y = x + chance.choice((0, lean, lean, -lean)), y + chance.choice((1, 1, 1, 0))
