"""Oblivion itself: a horned eye of night, with claws, tendrils and a burning corona."""

import math
import random
from functools import cache, lru_cache

import pygame

from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.raster import FEET, Raster
from suave_env.app.drawing.sprites import INK, Sprite, clear, facing, outlined
from suave_env.games.oblivion.view.looks import ART, RIFT, SUN, VOID, WRATH
from suave_env.games.oblivion.view.species import Species, fitted

PHASES = 12

_SIZE, _CENTRE = (108, 100), (54, 46)
_RADIUS = 25
_FLAMES = 14
_GAZES = 16
_DEEP: Colour = (32, 12, 64)
_DUSK: Colour = (72, 32, 140)


def boss_figure(
    species: Species, phase: int, toward: float, winding_up: bool, enraged: bool
) -> Sprite:
    gaze = round(toward / math.tau * _GAZES) % _GAZES
    return _figure(species, phase % PHASES, gaze, winding_up, enraged)


@lru_cache(maxsize=128)
def _figure(species: Species, phase: int, gaze: int, winding_up: bool, enraged: bool) -> Sprite:
    sprite = _body(phase, winding_up, enraged).copy()
    raster = Raster(sprite, 1.0, *_CENTRE)
    _draw_eye(raster, gaze / _GAZES * math.tau, winding_up, WRATH if enraged else RIFT)
    return fitted(sprite, species)


@cache
def _body(phase: int, winding_up: bool, enraged: bool) -> Sprite:
    raster, turn = Raster(clear(*_SIZE), 1.0, *_CENTRE), phase / PHASES * math.tau
    fire = WRATH if enraged else RIFT
    _draw_corona(raster, turn, fire, 17 if enraged else 11)
    for root in (-18, 18, -10, 10, 0):
        _draw_tendril(raster, root, turn, fire)
    raster.stamp(ART("horns"), (0, -16), FEET)
    _draw_globe(raster, fire)
    raster.stamp(ART("maw", winding_up or enraged), (0, 15))
    for side in (-1, 1):
        claw, bob = facing(ART("claw"), side > 0), 3 * math.sin(turn + side)
        if winding_up:
            claw, bob = pygame.transform.flip(claw, False, True), -30
        raster.stamp(outlined(claw, fire), (41 * side, 14 + bob))
    return raster.surface


def _draw_corona(raster: Raster, turn: float, fire: Colour, length: int) -> None:
    for shrink, colour in ((-2, INK), (0, fire), (4, mix(fire, SUN, 0.7))):
        points = []
        for flame in range(_FLAMES):
            angle = (flame * math.tau + turn) / _FLAMES
            tip = _RADIUS + length * (1 + 0.25 * math.sin(angle * 5 + turn)) - 1.6 * shrink
            points += [around((0, 0), _RADIUS + 3 - shrink / 2, angle - math.pi / _FLAMES)]
            points += [around((0, 0), tip, angle + 0.1)]
        raster.polygon(points, colour)


def _draw_tendril(raster: Raster, root: int, turn: float, fire: Colour) -> None:
    joints = [
        ((root * (1 + n / 40) + n / 5 * math.sin(turn + root - n / 4), 18 + n - abs(root) / 3), n)
        for n in range(30)
    ]
    for at, n in joints:
        raster.disc(at, 6.5 - n / 7, INK)
    for (x, y), n in joints:
        raster.disc((x, y), 5.5 - n / 7, mix(_DUSK, VOID, n // 8 / 2) if n < 25 else fire)


def _draw_globe(raster: Raster, fire: Colour) -> None:
    raster.disc((0, 0), _RADIUS + 1, INK)
    raster.disc((0, 0), _RADIUS, mix(VOID, fire, 0.3))
    raster.disc((1, 1), _RADIUS - 1, _DUSK)
    raster.disc((2, 2), _RADIUS - 4, _DEEP)
    chance = random.Random(3)
    for _ in range(26):
        x, y = around((1, 1), chance.uniform(12, _RADIUS - 4), chance.uniform(0, math.tau))
        raster.fill(x, y, 1, 1, mix(VOID, WHITE, chance.random()))


def _draw_eye(raster: Raster, toward: float, wide: bool, fire: Colour) -> None:
    eye, height = Raster(clear(40, 26), 1.0, 20, 13), 11 if wide else 8
    lids = [(x, height * (1 - (x / 18) ** 2)) for x in range(-18, 19, 2)]
    almond = [*lids, *((-x, -y * 0.9 + 3 * (not wide) * (1 - abs(x) / 18)) for x, y in lids)]
    eye.polygon(almond, WHITE)
    opening = eye.surface.copy()
    eye.fill(-20, -13, 40, 26, (216, 176, 236))
    eye.disc((0, 3), 13, (255, 240, 252))
    x, y = 7 * math.cos(toward), 1 + 2 * math.sin(toward)
    for radius, colour in ((9, _DEEP), (8, fire), (5, mix(fire, SUN, 0.8))):
        eye.disc((x, y), radius, colour)
    eye.fill(x - 1, y - 7, 2, 14, INK)
    eye.fill(x - 2, y - 4, 4, 8, INK)
    eye.fill(x - 5, y - 3, 2, 2, WHITE)
    eye.surface.blit(opening, special_flags=pygame.BLEND_RGBA_MULT)
    raster.stamp(outlined(outlined(eye.surface), VOID), (0, -5))
