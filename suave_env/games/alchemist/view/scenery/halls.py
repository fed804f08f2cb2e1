"""What breaks up the back wall of a hall: bays of glass, arches, banners and clockwork."""

import math
from functools import cache
from random import Random

import pygame

from suave_env.app.drawing.colours import WHITE
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.sprites import Sprite, clear
from suave_env.games.alchemist.view.scenery.brushes import UNUSED, arch, gear, pipe, slab, trim_to
from suave_env.games.alchemist.view.scenery.plan import Plan
from suave_env.games.alchemist.view.scenery.regions import TILE, ramp

_GLASS = ramp("502864 6c2c6c 2e3c78 28506c 7c603c")
_STONE, _METAL = ramp("1a1632 2c2850 38345e 46426e"), ramp("1c162e 44343e 5c4a46 786050")
_CLOTH = ramp("241430 3c1a44 502050 642858")
_LEAD = _STONE[0]
_BAY = 5  # tiles
_TALL = 6


def furnish_hall(art: Sprite, plan: Plan) -> None:
    """The bays count outward from the middle. A hall with no way on is the throne room."""
    room, middle = plan.inner_room(), len(plan.solid) // 2
    for column in range(middle % _BAY, len(room), _BAY):
        x, bay = column * TILE + TILE // 2, abs(column - middle) // _BAY
        for top, bottom in plan.storeys(column):
            if bay == 0 and not plan.find("XU") and bottom - top > _TALL:
                _throne(art, x, top * TILE, bottom * TILE)
                continue
            for tier, row in enumerate(range(top, bottom - 3, _TALL + 1)):
                if room[column - 1 : column + 2, row : row + _TALL].all() and bottom - row >= _TALL:
                    _window(art, x, row * TILE + 14, glazed=(bay + tier) % 2 == 0)
                elif room[column - 1 : column + 2, row : row + 3].all():
                    (_clockwork if (bay + tier) % 2 else _banner)(art, x, row * TILE)
        for top, bottom in plan.storeys(column + _BAY // 2):
            if room[column + _BAY // 2, top]:
                _pilaster(art, x + _BAY * TILE // 2, top * TILE, bottom * TILE)


def _pilaster(art: Sprite, x: int, top: int, bottom: int) -> None:
    pipe(art, (x - 8, top, 16, bottom - top), _STONE)
    for step, half in enumerate((14, 11)):
        pipe(art, (x - half, top + 5 * step, 2 * half, 5), _STONE)
        pipe(art, (x - half, bottom - 5 - 5 * step, 2 * half, 5), _STONE)


def _window(art: Sprite, x: int, y: int, glazed: bool) -> None:
    arch(art, (x - 31, y, 62, 122), _STONE[2])
    arch(art, (x - 27, y + 4, 54, 116), _STONE[0])
    arch(art, (x - 24, y + 7, 48, 111), UNUSED)
    if glazed:
        art.blit(_lancet(), (x - 24, y + 7))
    for side in (-33, 26):
        pipe(art, (x + side, y + 30, 7, 90), _STONE)
    slab(art, (x - 35, y + 118, 70, 5), (_STONE[0], *_STONE))


def _clockwork(art: Sprite, x: int, y: int) -> None:
    for radius, dx, dy in ((30, -12, 38), (18, 27, 62), (12, 26, 19)):
        cog = gear(radius, _METAL[:3], dx / 7)
        art.blit(cog, cog.get_rect(center=(x + dx, y + dy)))


def _banner(art: Sprite, x: int, y: int) -> None:
    """With the king's crown."""
    for half, tone in ((17, _METAL[1]), (15, _CLOTH[1]), (9, _CLOTH[2])):
        hem = (x + half, y + 58 + half // 2), (x, y + 58), (x - half, y + 58 + half // 2)
        pygame.draw.polygon(art, tone, [(x - half, y + 8), (x + half, y + 8), *hem])
    points = [(x - 9 + 3 * n, y + 33 - 8 * (n % 3 == 0)) for n in range(7)]
    pygame.draw.polygon(art, _METAL[3], [*points, (x + 7, y + 39), (x - 7, y + 39)])
    pipe(art, (x - 21, y + 5, 43, 4), _METAL, upright=False)


def _throne(art: Sprite, x: int, top: int, floor: int) -> None:
    """Under a rose window, from which cables feed it."""
    rose = x, max(top + 56, floor - 190)
    for side in (-1, 1):
        for gap in (30, 38):
            pipe(art, (x + side * gap - 2, rose[1], 4, floor - rose[1]), _METAL)
    pygame.draw.circle(art, _STONE[2], rose, 52)
    _rose(art, rose, 48, 12)
    for nth, height in ((2, 84), (1, 98), (0, 116)):
        for left in (x - 9 * nth - 4, x + 9 * nth - 4):
            spike = (left, floor - 70), (left + 4, floor - height), (left + 8, floor - 70)
            pygame.draw.polygon(art, _METAL[2], spike)
    slab(art, (x - 22, floor - 74, 45, 62), _METAL)
    arch(art, (x - 15, floor - 70, 31, 44), _CLOTH[2])
    slab(art, (x - 17, floor - 30, 35, 8), _CLOTH)
    for left in (x - 26, x + 17):
        slab(art, (left, floor - 42, 10, 30), _METAL)
    for step, half in enumerate((50, 42, 34)):
        slab(art, (x - half, floor - 4 - 4 * step, 2 * half, 5), _STONE)


def _rose(art: Sprite, at: tuple[int, int], radius: int, petals: int) -> None:
    pygame.draw.circle(art, _LEAD, at, radius)
    for ring, (reach, size) in enumerate(((0.76, 2), (0.43, 1.1))):
        for petal in range(petals):
            spot = around(at, reach * radius, (petal + ring / 2) * math.tau / petals)
            pygame.draw.circle(art, _GLASS[1 + ring + petal % 2], spot, size * radius / petals)
    pygame.draw.circle(art, _GLASS[4], at, radius / 4)


@cache
def _lancet() -> Sprite:
    art, shape, chance = clear(48, 111), clear(48, 111), Random(2)
    art.fill(_LEAD)
    for row, y in enumerate(range(0, 116, 6)):
        for x in range(row % 2 * 4, 52, 8):
            pane = (x, y - 5), (x + 3, y), (x, y + 5), (x - 3, y)
            pygame.draw.polygon(art, _GLASS[(row // 3 + chance.randint(0, 1)) % 4], pane)
    _rose(art, (24, 24), 23, 10)
    art.fill(_LEAD, (23, 46, 2, 70))
    art.fill(_LEAD, (0, 78, 48, 2))
    arch(shape, (0, 0, *art.size), WHITE)
    return trim_to(art, shape)
