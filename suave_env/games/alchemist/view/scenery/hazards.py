"""What hurts to touch, and the wards in which no block can be made. Both repeat as they move."""

import math
from functools import cache
from random import Random

import pygame

from suave_env.app.drawing.colours import mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.sprites import Sprite, clear
from suave_env.games.alchemist.view.scenery.brushes import slab
from suave_env.games.alchemist.view.scenery.regions import IRON, MAGENTA, TILE, Ramp, ramp

FRAMES = 12
HEADROOM = TILE
"""A hazard's sprite starts this far above its tile, for its glow."""

_WATER, _LAVA = (
    ramp("0c3060 12509c 1c88cc 68d4f0 ffffff"),
    ramp("a01c10 e04410 ff8418 ffd040 fffac0"),
)
_BRAMBLE = ramp("1c0a18 50142c 8c2438 f04858 ffd8c8")
_VEIL = mix(MAGENTA[1], MAGENTA[2], 0.5)
_SPAN = 2 * TILE


@cache
def hazard(kind: str, on_top: bool, odd: bool, frame: int) -> Sprite:
    """One tile, in an odd or an even column. Only the top of a pool has a surface."""
    return _strip(kind, on_top, frame).subsurface(TILE * odd, 0, TILE, HEADROOM + TILE)


@cache
def _strip(kind: str, on_top: bool, frame: int) -> Sprite:
    art, phase = clear(_SPAN, HEADROOM + TILE), frame / FRAMES * math.tau
    if on_top and kind != "water":
        light, strength = (_LAVA[2], 5) if kind == "lava" else (_BRAMBLE[3], 2)
        for y in range(0, HEADROOM + TILE, 3):
            art.fill((*light, strength * y), (0, y, _SPAN, 3))
    tile = art.subsurface(0, HEADROOM, _SPAN, TILE)
    if kind == "thorns":
        _thorns(tile, on_top, phase)
    elif kind == "spikes":
        _spikes(tile, on_top, frame)
    else:
        _liquid(tile, _WATER if kind == "water" else _LAVA, on_top, phase)
    return art


def _liquid(art: Sprite, tones: Ramp, on_top: bool, phase: float) -> None:
    chance, swell = Random(on_top), 2.4 if tones is _WATER else 1.2
    if not on_top:
        art.fill(tones[1])
    for x in range(_SPAN):
        along = x * math.tau / _SPAN
        crest = 3 + swell * (math.sin(2 * along + phase) + 0.4 * math.sin(3 * along - phase))
        murk = 2 * math.sin(along - phase)
        bands = ((crest, 4), (crest + 2, 3), (crest + 5, 2), (15 + murk, 1)) if on_top else ()
        for top, tone in bands:
            art.fill(tones[tone], (x, max(0, round(top)), 1, TILE))
    for _ in range(7):
        x, y, start = chance.randint(4, _SPAN - 10), chance.randint(9 * on_top, 22), chance.random()
        sway = math.sin(phase + start * math.tau)
        tone = 3 if on_top and y < 15 else chance.choice((0, 2))
        art.fill(tones[tone], (x + 2 * sway, y, 4 + 2 * sway, 1 + (tones is _LAVA)))


def _thorns(art: Sprite, on_top: bool, phase: float) -> None:
    art.fill(_BRAMBLE[0], (0, 13 * on_top, _SPAN, TILE))
    for nth, level in enumerate((19, 15, 10) if on_top else (19, 12, 5)):
        stem = [
            (x, level + 4 * math.sin(x * math.tau / TILE + 2.3 * nth) + math.sin(phase + nth))
            for x in range(-4, _SPAN + 6, 2)
        ]
        pygame.draw.lines(art, _BRAMBLE[0], False, stem, 5)
        pygame.draw.lines(art, _BRAMBLE[1 + on_top], False, stem, 2)
        for count, (x, y) in enumerate(stem[nth::4]):
            tip = around((x, y), 7 if on_top else 4, -math.pi / 2 + 0.45 * (count % 3 - 1))
            pygame.draw.polygon(art, _BRAMBLE[2 + on_top], [(x - 1, y - 1), (x + 1, y - 1), tip])
            art.set_at((int(tip[0]), int(tip[1])), _BRAMBLE[2 + 2 * on_top])


def _spikes(art: Sprite, on_top: bool, frame: int) -> None:
    if not on_top:
        art.fill(IRON[0])
        for x in range(2, _SPAN, 8):
            art.fill(IRON[1], (x, 0, 3, TILE))
        return
    for nth, x in enumerate(range(0, _SPAN, 8)):
        top = round(2 + 1.6 * math.sin(frame / FRAMES * math.tau + nth * math.pi))
        pygame.draw.polygon(art, IRON[2], [(x, 21), (x + 3, top), (x + 7, 21)])
        pygame.draw.polygon(art, IRON[4], [(x + 1, 21), (x + 3, top), (x + 3, 21)])
        art.fill(_BRAMBLE[3], (x + 3, top, 1, 6))
    for x in (0, TILE):
        slab(art, (x, 20, TILE, 4), IRON)


@cache
def ward(edges: tuple[bool, bool], marked: bool, frame: int) -> Sprite:
    """`edges` say whether the field ends to the left and to the right of this tile."""
    art, chance = clear(TILE, TILE), Random(marked)
    art.fill((*_VEIL, 62))
    for x in range(1, TILE, 6):
        y = chance.randrange(TILE) - frame * TILE // FRAMES
        for step in range(7):
            art.set_at((x, (y + step) % TILE), (*MAGENTA[3], 150 - 16 * step))
    for ends, x, inward in zip(edges, (0, TILE - 1), (1, -1), strict=True):
        for step, alpha in enumerate((235, 150, 95) if ends else ()):
            art.fill((*MAGENTA[3], alpha), (x + step * inward, 0, 1, TILE))
    if marked:  # a block, struck out
        ink = (*MAGENTA[4], round(115 + 40 * math.sin(frame / FRAMES * math.tau)))
        pygame.draw.rect(art, ink, (7, 7, 10, 10), 1)
        pygame.draw.line(art, ink, (4, 19), (19, 4))
    return art
