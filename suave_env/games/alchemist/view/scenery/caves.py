"""What breaks up the back wall of a cave: ribs of rock, pipes, openings and crystals."""

import math
from random import Random

import pygame

from suave_env.app.drawing.colours import mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.sprites import Sprite
from suave_env.games.alchemist.view.scenery.brushes import UNUSED, gear, pipe
from suave_env.games.alchemist.view.scenery.plan import Plan
from suave_env.games.alchemist.view.scenery.regions import BRASS, TILE, Region

_OPENINGS = ((11, 6), (7, 4))  # tiles
_RIB_GAP = 5
_OPENING_GAP = 8, 3


def furnish_cave(art: Sprite, plan: Plan, region: Region) -> None:
    """`art` holds the back wall, and is clear where it has the unused colour."""
    room, chance = plan.inner_room(), Random(1)
    spare = room.copy()
    for width, height in _OPENINGS:
        for column, row in plan.claim_boxes(spare, (width, height), _OPENING_GAP):
            box = pygame.Rect(column * TILE, row * TILE, width * TILE, height * TILE)
            _opening(art, box, region, chance)
            room[column : column + width, row : row + height] = False
    for nth, column in enumerate(range(2, len(room), _RIB_GAP)):
        for top, bottom in plan.storeys(column):
            if room[column, top : bottom - 2].all():
                upright = _conduit if nth % 3 == 1 else _rib
                upright(art, column * TILE + TILE // 2, top * TILE, bottom * TILE, region)
                room[column, top:bottom] = False
    for column, row in plan.claim_boxes(room, (2, 3), (7, 4)):
        _crystals(art, (column + 1) * TILE, row * TILE + chance.randint(30, 66), region, chance)


def _opening(art: Sprite, box: pygame.Rect, region: Region, chance: Random) -> None:
    """Through which the backdrop shows."""
    swell, count, edge = chance.uniform(0, math.tau), box.width // 5, []
    for nth in range(count):
        angle = nth * math.tau / count
        reach = 0.8 + 0.1 * math.sin(2 * angle - swell) + 0.09 * math.sin(5 * angle + swell)
        across, down = around((0, 0), reach + chance.uniform(-0.04, 0.04), angle)
        edge.append((box.centerx + across * box.width / 2, box.centery + down * box.height / 2))
    pygame.draw.polygon(art, mix(region.wall[3], region.accent, 0.1), [(x, y + 4) for x, y in edge])
    pygame.draw.polygon(art, region.wall[0], edge, 5)
    pygame.draw.polygon(art, UNUSED, edge)
    for x, y in chance.sample(edge[count * 5 // 8 : count * 7 // 8], 3):
        drip = (x - 7, y - 7), (x + 7, y - 7), (x + 2, y + 8), (x, y + chance.randint(14, 40))
        pygame.draw.polygon(art, region.wall[1], drip)


def _rib(art: Sprite, x: int, top: int, bottom: int, region: Region) -> None:
    """A column of rock with a narrow waist."""
    tones = (
        mix(region.wall[0], region.deep, 0.35),
        *region.wall[1::2],
        mix(region.wall[3], region.accent, 0.07),
    )
    for y in range(top, bottom, 3):
        half = 6 + 22 * (2 * (y - top) / (bottom - top) - 1) ** 4 + 1.5 * math.sin(y / 7 + x)
        pipe(art, (x - half + 3 * math.sin(y / 31 + x), y, 2 * half, 3), tones)


def _conduit(art: Sprite, x: int, top: int, bottom: int, region: Region) -> None:
    metal = tuple(mix(tone, region.wall[1], 0.76) for tone in BRASS)
    for left, width in ((-9, 10), (4, 5)):
        pipe(art, (x + left, top, width, bottom - top), metal)
    for y in range(top + 10, bottom, 44):
        pipe(art, (x - 11, y, 22, 4), metal)
    art.blit(gear(9, metal[2:], 0), (x - 14, (top + bottom) // 2 - 10))


def _crystals(art: Sprite, x: int, y: int, region: Region, chance: Random) -> None:
    for shift, lean, length in ((-6, -0.5, 7), (6, 0.4, 10), (0, -0.1, 16)):
        foot = x + shift, y
        shoulder = around(foot, length + chance.randint(-2, 4), lean - math.pi / 2)
        tip = around(shoulder, 4, lean - math.pi / 2)
        for side, light in ((-3, 0.34), (3, 0.17)):
            facet = foot, (foot[0] + side, y), (shoulder[0] + side, shoulder[1]), tip
            pygame.draw.polygon(art, mix(region.wall[3], region.accent, light), facet)
    pygame.draw.ellipse(art, region.wall[0], (x - 13, y - 1, 26, 6))
