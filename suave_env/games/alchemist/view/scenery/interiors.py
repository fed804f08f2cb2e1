"""What breaks up a back wall: openings in a cave, and glass, arches and clockwork in a hall."""

import math
from functools import cache
from itertools import cycle
from random import Random

import pygame

from suave_env.app.drawing.canvas import around
from suave_env.app.drawing.colours import mix
from suave_env.app.drawing.sprites import Sprite, clear
from suave_env.games.alchemist.view.scenery.brushes import UNUSED, arch, gear, pipe
from suave_env.games.alchemist.view.scenery.plan import Plan
from suave_env.games.alchemist.view.scenery.regions import BRASS, TILE, Ramp, Region, ramp

_GLASS = ramp("6c2c74 8c3478 34488c 2c6480 94703c")
_LEAD = ramp("15122a")[0]


def furnish(art: Sprite, plan: Plan, region: Region) -> None:
    """`art` holds the back wall, and is clear where it has the unused colour."""
    room, chance = plan.indoors & ~plan.solid & (plan.glyphs != "~"), Random(1)
    metal = tuple(mix(tone, region.wall[1], 0.76) for tone in BRASS)
    if region.is_built:
        _furnish_hall(art, plan, region, metal)
        return
    for column, row in plan.free_boxes(room, (7, 4), (3, 2)):
        _opening(art, pygame.Rect(column * TILE, row * TILE, 7 * TILE, 4 * TILE), region, chance)
        room[column : column + 7, row : row + 4] = False
    for column, row in plan.free_boxes(room, (2, 3), (6, 3)):
        _seam(art, (column + 1) * TILE, (row + 2) * TILE, region, chance)


def _opening(art: Sprite, box: pygame.Rect, region: Region, chance: Random) -> None:
    """Through which the backdrop shows."""
    swell, count = chance.uniform(0, math.tau), 30
    edge = []
    for nth in range(count):
        angle = nth * math.tau / count
        reach = 0.8 + 0.12 * math.sin(3 * angle + swell) + chance.uniform(-0.07, 0.07)
        across, down = around((0, 0), reach, angle)
        edge.append((box.centerx + across * box.width / 2, box.centery + down * box.height / 2))
    lip = mix(region.wall[3], region.accent, 0.1)
    pygame.draw.polygon(art, lip, [(x, y + 4) for x, y in edge])
    pygame.draw.polygon(art, region.wall[0], edge, 5)
    pygame.draw.polygon(art, UNUSED, edge)
    for x, y in edge[count // 2 + 2 : -1 : 2]:
        tooth = (x - 5, y - 4), (x + 5, y - 4), (x, y + chance.randint(6, 24))
        pygame.draw.polygon(art, region.wall[0], tooth)


def _seam(art: Sprite, x: int, y: int, region: Region, chance: Random) -> None:
    """Crystals that glow in the wall."""
    for lean, length in ((-0.7, 9), (0.6, 11), (-0.1, 16)):
        tip = around((x, y), length + chance.randint(0, 4), lean - math.pi / 2)
        for side, light in ((-4, 0.36), (4, 0.18)):
            facet = (x, y), ((x + 2 * tip[0]) / 3 + side, (y + 2 * tip[1]) / 3), tip
            pygame.draw.polygon(art, mix(region.wall[3], region.accent, light), facet)


def _furnish_hall(art: Sprite, plan: Plan, region: Region, metal: Ramp) -> None:
    room, pieces = plan.indoors & ~plan.solid & (plan.glyphs != "~"), cycle("gagc")
    stone = (region.wall[0], *(mix(region.wall[3], region.rock[3], n / 9) for n in range(3)))
    for (column, row), piece in zip(plan.free_boxes(room, (4, 6), (1, 6)), pieces, strict=False):
        x, y = (column + 2) * TILE, row * TILE + 14
        room[column : column + 4, row : row + 6] = False
        if piece == "c":
            _clockwork(art, x, y + 30, metal)
            continue
        arch(art, (x - 31, y, 62, 122), stone[2])
        arch(art, (x - 27, y + 4, 54, 116), stone[0])
        arch(art, (x - 24, y + 7, 48, 111), UNUSED)
        if piece == "g":
            art.blit(_stained_glass(), (x - 24, y + 7))
        for side in (-33, 26):
            pipe(art, (x + side, y + 30, 7, 90), stone)
        pipe(art, (x - 35, y + 118, 70, 5), stone, upright=False)
    for column, row in plan.free_boxes(room, (4, 4), (4, 2)):
        _clockwork(art, (column + 2) * TILE, row * TILE + 32, metal)


def _clockwork(art: Sprite, x: int, y: int, metal: Ramp) -> None:

    for radius, dx, dy in ((30, -10, 0), (18, 25, 29), (13, -2, 44)):
        cog = gear(radius, metal[1:], dx / 7)
        art.blit(cog, cog.get_rect(center=(x + dx, y + dy)))


@cache
def _stained_glass() -> Sprite:
    """A rose over two lancets."""
    art, chance, rose = clear(48, 111), Random(2), (24, 24)
    art.fill(_LEAD)
    for row, y in enumerate(range(0, 116, 6)):
        for x in range(row % 2 * 4, 52, 8):
            pane = (x, y - 5), (x + 3, y), (x, y + 5), (x - 3, y)
            pygame.draw.polygon(art, _GLASS[(row // 3 + chance.randint(0, 1)) % 4], pane)
    pygame.draw.circle(art, _LEAD, rose, 23)
    for petal in range(8):
        angle = petal * math.tau / 8
        pygame.draw.circle(art, _GLASS[1 + petal % 2], around(rose, 14, angle), 5)
        pygame.draw.circle(art, _GLASS[4], around(rose, 20, angle + math.tau / 16), 2)
    pygame.draw.circle(art, _GLASS[4], rose, 7)
    art.fill(_LEAD, (23, 46, 2, 70))
    art.fill(_LEAD, (0, 78, 48, 2))
    shape = clear(*art.size)
    arch(shape, (0, 0, 48, 111), (255, 255, 255))
    art.blit(shape, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return art
