"""Planks and what holds them up, grates, and the small things that grow on the ground."""

from functools import cache
from itertools import count
from pathlib import Path
from random import Random

import pygame

from suave_env.app.drawing.colours import mix
from suave_env.app.drawing.sprites import Sheet, Sprite, clear
from suave_env.games.alchemist.view.scenery.brushes import pipe, slab
from suave_env.games.alchemist.view.scenery.plan import Plan, shifted, spots_of
from suave_env.games.alchemist.view.scenery.regions import IRON, TILE, Ramp, Region

_ART = Sheet(Path(__file__).with_name("trimmings.toml"))
_STANDING_SHARE, _HANGING_SHARE = 0.55, 0.4


def draw_supports(art: Sprite, plan: Plan, region: Region) -> None:
    """At each free end of a plank, in dull colours since they stop nothing."""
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
    """Under rock that would otherwise hang in the open air."""
    for column, row in spots_of(plan.solid & ~shifted(plan.indoors, 0, 1)):
        if column % 3 == 1 and (drop := _gap(plan, column, row, 1)) <= longest:
            _post(art, column * TILE + 8, row * TILE, drop, tones, 8)


def draw_trimmings(art: Sprite, plan: Plan, region: Region) -> None:
    chance, bare = Random(7), plan.glyphs == "."
    for way, names, share in (
        (1, region.standing, _STANDING_SHARE),
        (-1, region.hanging, _HANGING_SHARE),
    ):
        for column, row in spots_of(bare & shifted(plan.solid, 0, way)):
            if chance.random() < share:
                sprite = _painted(chance.choice(names), region.growth)
                x = column * TILE + chance.randint(2, TILE - 2 - sprite.width)
                art.blit(sprite, (x, row * TILE + (TILE - sprite.height) * (way > 0)))
    _draw_buried(art, plan, region, chance)
    _draw_planks(art, plan, region)
    art.fblits([(_grate(), (column * TILE, row * TILE)) for column, row in plan.find("%")])


def _draw_buried(art: Sprite, plan: Plan, region: Region, chance: Random) -> None:
    tones = tuple(mix(tone, region.deep, 0.6) for tone in region.rock[1:])
    for column, row in plan.claim_boxes(plan.solid.copy(), (3, 3), (2, 0)):
        at = (column + 1) * TILE + chance.randint(0, 8), (row + 1) * TILE + chance.randint(4, 14)
        art.blit(_painted(chance.choice(region.buried), tones), at)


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
    """It goes a little way into the tile that it ends at, since a pool's surface moves."""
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
