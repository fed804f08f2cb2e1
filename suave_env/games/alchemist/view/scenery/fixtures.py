"""The sprites of what stands in a map. Each has `FRAMES` frames, and two states or one."""

import math
from functools import cache

import pygame

from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.sprites import Sprite, clear, outlined
from suave_env.games.alchemist.view.scenery.brushes import arch, gear, pipe, slab, trim_to
from suave_env.games.alchemist.view.scenery.hazards import FRAMES
from suave_env.games.alchemist.view.scenery.regions import (
    AMBER,
    BRASS,
    IRON,
    MAGENTA,
    TEAL,
    TILE,
    Ramp,
)

_METAL = BRASS[1:]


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
def guard(is_ready: bool, frame: int) -> Sprite:
    """The machine that holds the volcano in check, with its sockets for batteries."""
    art, lamps = clear(56, 76), TEAL if is_ready else IRON
    for x in (3, 46):
        pipe(art, (x, 30, 7, 42), IRON[1:])
        pygame.draw.line(art, IRON[3], (x + 3, 30), (x + 3 + (28 - x) // 4, 12), 3)
    pipe(art, (24, 18, 8, 22), IRON[1:])
    for y, half in ((22, 8), (27, 11), (32, 14)):
        pipe(art, (28 - half, y, 2 * half, 3), _METAL)
    pipe(art, (9, 38, 38, 33), _METAL)
    slab(art, (7, 37, 42, 4), BRASS)
    slab(art, (0, 69, 56, 7), IRON)
    for nth, x in enumerate((13, 24, 35)):
        art.fill(BRASS[0], (x - 1, 45, 10, 20))
        pipe(art, (x, 46, 8, 18), lamps[1:] if is_ready else (IRON[0], *IRON[:3]))
        art.fill(lamps[4 if is_ready else 1], (x, 62 - (frame + 4 * nth) % FRAMES * is_ready, 8, 1))
    _gem(art, (28, 9), 9, lamps)
    if is_ready:
        for x in (12, 43):
            _spark(art, (x, 12), (28, 9), frame)
    return outlined(art, BRASS[0])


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
    """One tile of it."""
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
