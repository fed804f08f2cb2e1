"""The sprites of what stands in a map, its hazards and its wards. Each has `FRAMES` frames."""

import math
from functools import cache
from random import Random

import pygame

from suave_env.app.drawing.colours import mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.sprites import Sprite, clear, outlined
from suave_env.games.alchemist.view.scenery.brushes import arch, gear, pipe, slab, trim_to
from suave_env.games.alchemist.view.scenery.regions import (
    AMBER,
    BRASS,
    IRON,
    MAGENTA,
    TEAL,
    TILE,
    Ramp,
    ramp,
)

_METAL = BRASS[1:]

FRAMES = 12
HEADROOM = TILE
"""A hazard's sprite starts this far above its tile, for its glow."""

_WATER, _LAVA = (
    ramp("0c3060 12509c 1c88cc 68d4f0 ffffff"),
    ramp("a01c10 e04410 ff8418 ffd040 fffac0"),
)
_BRAMBLE = ramp("1c0a18 50142c 8c2438 f04858 ffd8c8")
_CHARGE = ramp("1c5a2c 46b040 8cf06e d4ffb0 ffffff")
_MOST_SOCKETS = 4
_VEIL = mix(MAGENTA[1], MAGENTA[2], 0.5)
_SPAN = 2 * TILE


@cache
def checkpoint(frame: int) -> Sprite:
    """A lamp post with a flask for its lamp."""
    art = clear(24, 50)
    pipe(art, (3, 3, 4, 44), _METAL)
    slab(art, (0, 45, 10, 5), IRON)
    pygame.draw.circle(art, BRASS[3], (5, 3), 3)
    pygame.draw.lines(art, BRASS[2], False, [(6, 11), (11, 5), (17, 5), (17, 9)], 2)
    art.fill(TEAL[4], (15, 10, 4, 6))
    slab(art, (14, 9, 6, 3), BRASS)
    for radius, tone in ((6, 4), (5, 2), (3, 3)):
        pygame.draw.circle(art, TEAL[tone], (17, 20), radius)
    for x, start in ((15, 0), (18, 4)):
        art.set_at((x, 23 - (frame * 8 // FRAMES + start) % 8), TEAL[4])
    return outlined(art, BRASS[0])


@cache
def gateway(is_open: bool, frame: int) -> Sprite:
    art, lamps = clear(46, 60), TEAL if is_open else MAGENTA
    arch(art, (2, 2, 42, 58), BRASS[1])
    arch(art, (2, 2, 40, 58), BRASS[3])
    arch(art, (4, 4, 38, 56), BRASS[2])
    arch(art, (8, 8, 30, 52), BRASS[0])
    inside, shape = clear(28, 51), clear(28, 51)
    if is_open:
        inside.fill(TEAL[1])
        _whirl(inside, TEAL, frame)
    else:
        inside.fill(IRON[0])
        for x in range(1, 28, 5):
            pipe(inside, (x, 0, 3, 51), IRON)
        for end in (0, 27):
            pygame.draw.line(inside, MAGENTA[2], (end, 14), (27 - end, 42), 2)
        pygame.draw.circle(inside, MAGENTA[3], (14, 28), 6)
        pygame.draw.circle(inside, MAGENTA[0], (14, 27), 2)
        inside.fill(MAGENTA[0], (13, 28, 2, 4))
    arch(shape, (0, 0, 28, 51), (255, 255, 255))
    art.blit(trim_to(inside, shape), (9, 9))
    for x in (0, 37):
        slab(art, (x, 53, 9, 7), IRON)
        slab(art, (x, 23, 9, 4), IRON)
        for y in (32, 39, 46):
            art.fill(lamps[3], (x + 3, y, 3, 3))
    _gem(art, (23, 5), 5, lamps)
    return outlined(art, BRASS[0])


@cache
def guard(is_ready: bool, fitted: int, sockets: int, frame: int) -> Sprite:
    """The machine that holds the volcano in check. `fitted` of its sockets have a battery."""
    art, lamps = clear(56, 76), TEAL if is_ready else IRON
    sockets = sockets or _MOST_SOCKETS  # in a level without batteries, it only lights up
    for x in (3, 46):
        pipe(art, (x, 30, 7, 42), IRON[1:])
        pygame.draw.line(art, IRON[3], (x + 3, 30), (x + 3 + (28 - x) // 4, 12), 3)
    pipe(art, (24, 18, 8, 22), IRON[1:])
    for y, half in ((22, 8), (27, 11), (32, 14)):
        pipe(art, (28 - half, y, 2 * half, 3), _METAL)
    pipe(art, (4, 38, 48, 33), _METAL)
    slab(art, (2, 37, 52, 4), BRASS)
    slab(art, (0, 69, 56, 7), IRON)
    for nth in range(min(sockets, _MOST_SOCKETS)):
        across, up = socket_at(nth, sockets)
        is_full = is_ready or nth < min(fitted, _MOST_SOCKETS - 1)
        _socket(art, 28 + across, 76 - up, is_full, frame + 3 * nth)
    _gem(art, (28, 9), 9, lamps)
    if is_ready:
        for x in (12, 43):
            _spark(art, (x, 12), (28, 9), frame)
    return outlined(art, BRASS[0])


def socket_at(nth: int, sockets: int) -> tuple[int, int]:
    """A socket's offset across and up from the guard's feet. Extra batteries share the last."""
    shown = min(sockets, _MOST_SOCKETS)
    return 11 * min(nth, shown - 1) - 11 * (shown - 1) // 2 - 1, 20


def _socket(art: Sprite, x: int, y: int, is_full: bool, frame: int) -> None:
    art.fill(BRASS[0], (x - 4, y - 9, 10, 19))
    art.fill(IRON[0], (x - 3, y - 8, 8, 17))
    if is_full:
        pipe(art, (x - 3, y - 6, 8, 13), _CHARGE)
        art.fill(_CHARGE[4], (x - 3, y + 6 - frame % FRAMES, 8, 1))
    for end in (-8, 7):
        art.fill(IRON[4 if is_full else 2], (x - 1, y + end, 4, 2))
    art.fill(_CHARGE[3] if is_full else _BRAMBLE[3], (x - 1, y - 13, 4, 2))


@cache
def generator(is_running: bool, frame: int) -> Sprite:
    art, lamps = clear(52, 54), TEAL if is_running else MAGENTA
    for x in (6, 41):
        pipe(art, (x, 6, 5, 22), IRON[1:])
        for y in (10, 14, 18):
            pipe(art, (x - 2, y, 9, 2), _METAL)
        pygame.draw.circle(art, lamps[3 if is_running else 1], (x + 3, 5), 4)
    pipe(art, (2, 24, 48, 25), _METAL if is_running else (BRASS[0], *BRASS[:3]), upright=False)
    for x in (4, 45):
        slab(art, (x, 23, 4, 27), IRON)
    slab(art, (0, 48, 52, 6), IRON)
    for radius, tone in ((17, BRASS[2]), (15, BRASS[0]), (14, lamps[2 if is_running else 0])):
        pygame.draw.circle(art, tone, (26, 32), radius)
    wheel = gear(12, _METAL if is_running else IRON[1:], 2 * frame / FRAMES * is_running)
    art.blit(wheel, wheel.get_rect(center=(26, 32)))
    if is_running:
        _spark(art, (9, 5), (44, 5), frame)
    else:
        for x, y in ((0, 26), (36, 18), (14, 40)):
            creeper = [(x + n * 2, y + n * 1.6 + 3 * math.sin(n)) for n in range(9)]
            pygame.draw.lines(art, MAGENTA[1], False, creeper, 3)
            pygame.draw.lines(art, MAGENTA[2], False, creeper)
    return outlined(art, BRASS[0])


@cache
def portal(frame: int) -> Sprite:
    art = clear(32, 48)
    pygame.draw.ellipse(art, MAGENTA[3], (1, 1, 30, 46))
    pygame.draw.ellipse(art, MAGENTA[1], (3, 3, 26, 42))
    _whirl(art, MAGENTA[::-1][1:] + MAGENTA[:1], frame)
    return outlined(art, MAGENTA[0])


@cache
def switch(is_thrown: bool, frame: int) -> Sprite:
    """A target, with the gem that its doors have."""
    art, tones = clear(27, 27), TEAL if is_thrown else AMBER
    pygame.draw.circle(art, BRASS[2], (14, 14), 10)
    pygame.draw.circle(art, tones[0], (14, 14), 8)
    _gem(art, (13, 13), 5 if is_thrown else 6, tones)
    for quarter in range(0 if is_thrown else 4):
        angle = (quarter + frame / FRAMES) * math.tau / 4
        pygame.draw.line(art, AMBER[3], around((13, 13), 9, angle), around((13, 13), 13, angle), 2)
    return outlined(art, BRASS[0])


@cache
def door() -> Sprite:
    """One tile of a door."""
    art = clear(TILE, TILE)
    art.fill(IRON[0])
    slab(art, (1, 0, TILE - 2, TILE), IRON)
    for x in (2, TILE - 5):
        pipe(art, (x, 0, 3, TILE), AMBER[1:])
    pygame.draw.circle(art, AMBER[0], (12, 12), 7)
    _gem(art, (11, 11), 5, AMBER)
    return art


def _gem(art: Sprite, at: tuple[int, int], size: int, tones: Ramp) -> None:
    x, y = at
    top, right, bottom, left = (x, y - size), (x + size, y), (x, y + size), (x - size, y)
    pygame.draw.polygon(art, tones[2], [top, right, bottom, left])
    pygame.draw.polygon(art, tones[3], [top, bottom, left])
    pygame.draw.polygon(art, tones[4], [top, at, left])


def _whirl(art: Sprite, tones: Ramp, frame: int) -> None:
    across, down = art.width / 2, art.height / 2
    for arm in range(3):
        for step in range(26, 0, -1):
            angle = (arm + frame / FRAMES) * math.tau / 3 - step * 0.17
            x, y = around((0, 0), step / 31, angle)
            spot = across * (1 + x), down * (1 + y)
            pygame.draw.circle(art, tones[4 - step // 9], spot, 2)


def _spark(art: Sprite, start: tuple[int, int], end: tuple[int, int], frame: int) -> None:
    across, down = (end[0] - start[0]) / 6, (end[1] - start[1]) / 6
    jags = [
        (start[0] + across * n, start[1] + down * n + 3 * math.sin(n * 2.4 + frame * 4.2))
        for n in range(1, 6)
    ]
    pygame.draw.lines(art, TEAL[4], False, [start, *jags, end])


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
    rng, swell = Random(on_top), 2.4 if tones is _WATER else 1.2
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
        x, y, start = rng.randint(4, _SPAN - 10), rng.randint(9 * on_top, 22), rng.random()
        sway = math.sin(phase + start * math.tau)
        tone = 3 if on_top and y < 15 else rng.choice((0, 2))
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
    """A field in which no block can be made.

    `edges` say whether the field ends to the left and to the right of this tile.
    """
    art, rng = clear(TILE, TILE), Random(marked)
    art.fill((*_VEIL, 62))
    for x in range(1, TILE, 6):
        y = rng.randrange(TILE) - frame * TILE // FRAMES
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
