"""What dresses a map: the back wall of a cave or a hall, planks, grates, and things that grow."""

import math
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

import pygame

from suave_env.app.drawing.colours import WHITE, mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.sprites import Sheet, Sprite, clear
from suave_env.games.alchemist.view.scenery.brushes import UNUSED, arch, gear, pipe, slab, trim_to
from suave_env.games.alchemist.view.scenery.plan import Plan, shifted, spots_of
from suave_env.games.alchemist.view.scenery.regions import BRASS, IRON, TILE, Ramp, Region, ramp

_OPENINGS = ((11, 6), (7, 4))  # tiles
_RIB_GAP = 5
_OPENING_GAP = 8, 3

_GLASS = ramp("502864 6c2c6c 2e3c78 28506c 7c603c")
_STONE, _METAL = ramp("1a1632 2c2850 38345e 46426e"), ramp("1c162e 44343e 5c4a46 786050")
_CLOTH = ramp("241430 3c1a44 502050 642858")
_LEAD = _STONE[0]
_BAY = 5  # tiles
_TALL = 6

_ART = Sheet(Path(__file__).with_name("trimmings.toml"))
_STANDING_SHARE, _HANGING_SHARE = 0.55, 0.4


def furnish_cave(art: Sprite, plan: Plan, region: Region) -> None:
    """`art` holds the back wall, and is clear where it has the unused colour."""
    room, rng = plan.inner_room(), Random(1)
    spare = room.copy()
    for width, height in _OPENINGS:
        for column, row in plan.claim_boxes(spare, (width, height), _OPENING_GAP):
            box = pygame.Rect(column * TILE, row * TILE, width * TILE, height * TILE)
            _opening(art, box, region, rng)
            room[column : column + width, row : row + height] = False
    for nth, column in enumerate(range(2, len(room), _RIB_GAP)):
        for top, bottom in plan.storeys(column):
            if room[column, top : bottom - 2].all():
                upright = _conduit if nth % 3 == 1 else _rib
                upright(art, column * TILE + TILE // 2, top * TILE, bottom * TILE, region)
                room[column, top:bottom] = False
    for column, row in plan.claim_boxes(room, (2, 3), (7, 4)):
        _crystals(art, (column + 1) * TILE, row * TILE + rng.randint(30, 66), region, rng)


def _opening(art: Sprite, box: pygame.Rect, region: Region, rng: Random) -> None:
    """Cut a hole in the back wall, through which the backdrop shows."""
    swell, count, edge = rng.uniform(0, math.tau), box.width // 5, []
    for nth in range(count):
        angle = nth * math.tau / count
        reach = 0.8 + 0.1 * math.sin(2 * angle - swell) + 0.09 * math.sin(5 * angle + swell)
        across, down = around((0, 0), reach + rng.uniform(-0.04, 0.04), angle)
        edge.append((box.centerx + across * box.width / 2, box.centery + down * box.height / 2))
    pygame.draw.polygon(art, mix(region.wall[3], region.accent, 0.1), [(x, y + 4) for x, y in edge])
    pygame.draw.polygon(art, region.wall[0], edge, 5)
    pygame.draw.polygon(art, UNUSED, edge)
    for x, y in rng.sample(edge[count * 5 // 8 : count * 7 // 8], 3):
        drip = (x - 7, y - 7), (x + 7, y - 7), (x + 2, y + 8), (x, y + rng.randint(14, 40))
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


def _crystals(art: Sprite, x: int, y: int, region: Region, rng: Random) -> None:
    for shift, lean, length in ((-6, -0.5, 7), (6, 0.4, 10), (0, -0.1, 16)):
        foot = x + shift, y
        shoulder = around(foot, length + rng.randint(-2, 4), lean - math.pi / 2)
        tip = around(shoulder, 4, lean - math.pi / 2)
        for side, light in ((-3, 0.34), (3, 0.17)):
            facet = foot, (foot[0] + side, y), (shoulder[0] + side, shoulder[1]), tip
            pygame.draw.polygon(art, mix(region.wall[3], region.accent, light), facet)
    pygame.draw.ellipse(art, region.wall[0], (x - 13, y - 1, 26, 6))


def furnish_hall(art: Sprite, plan: Plan) -> None:
    """Decorate a hall in bays, outward from the middle. One with no gateway gets a throne."""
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
    """Draw a banner with the king's crown."""
    for half, tone in ((17, _METAL[1]), (15, _CLOTH[1]), (9, _CLOTH[2])):
        hem = (x + half, y + 58 + half // 2), (x, y + 58), (x - half, y + 58 + half // 2)
        pygame.draw.polygon(art, tone, [(x - half, y + 8), (x + half, y + 8), *hem])
    points = [(x - 9 + 3 * n, y + 33 - 8 * (n % 3 == 0)) for n in range(7)]
    pygame.draw.polygon(art, _METAL[3], [*points, (x + 7, y + 39), (x - 7, y + 39)])
    pipe(art, (x - 21, y + 5, 43, 4), _METAL, upright=False)


def _throne(art: Sprite, x: int, top: int, floor: int) -> None:
    """Draw the throne, under a rose window from which cables run down to it."""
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
    art, shape, rng = clear(48, 111), clear(48, 111), Random(2)
    art.fill(_LEAD)
    for row, y in enumerate(range(0, 116, 6)):
        for x in range(row % 2 * 4, 52, 8):
            pane = (x, y - 5), (x + 3, y), (x, y + 5), (x - 3, y)
            pygame.draw.polygon(art, _GLASS[(row // 3 + rng.randint(0, 1)) % 4], pane)
    _rose(art, (24, 24), 23, 10)
    art.fill(_LEAD, (23, 46, 2, 70))
    art.fill(_LEAD, (0, 78, 48, 2))
    arch(shape, (0, 0, *art.size), WHITE)
    return trim_to(art, shape)


def draw_supports(art: Sprite, plan: Plan, region: Region) -> None:
    """Draw a post or a rope at each free end of a plank. They are dull, since they are scenery."""
    tones = tuple(mix(tone, region.wall[2], 0.68) for tone in region.timber)
    for column, row in plan.find("="):
        for side, inset in ((-1, 4), (1, TILE - 8)):
            x, y, beside = column * TILE + inset, row * TILE, plan.at(column + side, row)
            if beside == "#":
                wall = column * TILE + TILE * (side > 0)
                pygame.draw.line(art, tones[2], (wall - 18 * side, y + 4), (wall, y + 20), 3)
            elif beside != "=":
                drop = _gap(plan, column, row, 1)
                if drop <= region.post:
                    _post(art, x, y, drop, tones, 4)
                else:
                    _rope(art, x + 1, y, (_gap(plan, column, row, -1) - 1) * TILE, tones)
    _draw_piles(art, plan, region.post, tones)


def _draw_piles(art: Sprite, plan: Plan, longest: int, tones: Ramp) -> None:
    """Draw posts under rock that would otherwise hang in the air."""
    for column, row in spots_of(plan.solid & ~shifted(plan.indoors, 0, 1)):
        if column % 3 == 1 and (drop := _gap(plan, column, row, 1)) <= longest:
            _post(art, column * TILE + 8, row * TILE, drop, tones, 8)


def draw_trimmings(art: Sprite, plan: Plan, region: Region) -> None:
    rng, bare = Random(7), plan.glyphs == "."
    for way, names, share in (
        (1, region.standing, _STANDING_SHARE),
        (-1, region.hanging, _HANGING_SHARE),
    ):
        for column, row in spots_of(bare & shifted(plan.solid, 0, way)):
            if rng.random() < share:
                sprite = _painted(rng.choice(names), region.growth)
                x = column * TILE + rng.randint(2, TILE - 2 - sprite.width)
                art.blit(sprite, (x, row * TILE + (TILE - sprite.height) * (way > 0)))
    _draw_buried(art, plan, region, rng)
    _draw_planks(art, plan, region)
    art.fblits([(_grate(), (column * TILE, row * TILE)) for column, row in plan.find("%")])


def _draw_buried(art: Sprite, plan: Plan, region: Region, rng: Random) -> None:
    tones = tuple(mix(tone, region.deep, 0.6) for tone in region.rock[1:])
    for column, row in plan.claim_boxes(plan.solid.copy(), (3, 3), (2, 0)):
        at = (column + 1) * TILE + rng.randint(0, 8), (row + 1) * TILE + rng.randint(4, 14)
        art.blit(_painted(rng.choice(region.buried), tones), at)


def _draw_planks(art: Sprite, plan: Plan, region: Region) -> None:
    plank = _painted(f"{region.key}_plank", region.timber)
    for column, row in plan.find("="):
        art.blit(plank, (column * TILE, row * TILE))
        art.fill(region.timber[0], (column * TILE, row * TILE - 1, TILE, 1))
        for side, edge in ((-1, 0), (1, TILE - 1)):
            if plan.at(column + side, row) != "=":
                art.fill(region.timber[0], (column * TILE + edge, row * TILE, 1, 6))


def _gap(plan: Plan, column: int, row: int, way: int) -> int:
    """The tiles to the next thing above or below."""
    return next(n for n in count(1) if plan.at(column, row + way * n) in "#=~ ")


def _post(art: Sprite, x: int, y: int, tiles: int, tones: Ramp, width: int) -> None:
    """Draw a post. It reaches a little into the tile below, since a pool's surface moves."""
    pipe(art, (x, y, width, tiles * TILE + 5), tones)
    for band in range(y + 12, y + tiles * TILE, 2 * TILE):
        art.fill(tones[3], (x - 1, band, width + 2, 2))


def _rope(art: Sprite, x: int, y: int, length: int, tones: Ramp) -> None:
    for link in range(y - length, y, 4):
        art.fill(tones[1], (x, link, 1, 4))
        art.fill(tones[2], (x + 1, link, 1, 2))


@cache
def _painted(name: str, tones: Ramp) -> Sprite:
    return _ART.paint(_ART.frames(name)[0], swaps=dict(zip("12345", tones, strict=False)))


@cache
def _grate() -> Sprite:
    art = clear(TILE, TILE)
    for x in (0, 7, 13, 20):
        pipe(art, (x, 0, 4, TILE), (IRON[0], *IRON[2:]))
    for y in (0, 12):
        slab(art, (0, y, TILE, 3), IRON[1:])
    return art
