"""The smoking cone, the pylons that hold it in check, and pipes among columns of basalt."""

from random import Random

import pygame

from suave_env.app.drawing.colours import from_hex, mix
from suave_env.app.drawing.raster import pool_of_light
from suave_env.app.drawing.sprites import Sprite
from suave_env.games.alchemist.view.scenery.brushes import billow, gear, pipe, sagging
from suave_env.games.alchemist.view.scenery.regions import TEAL, ramp
from suave_env.games.alchemist.view.scenery.vistas import layers

_SKY = ramp("24121f 4c1c2a 88302e bc5434 c86438")
_HAZE = from_hex("a8452f")
_CONE, _FLOW = ramp("4a2230 5c2832 70303a"), ramp("a83c2a e0702e ffb050")
_SMOKE = ramp("54262e 5e2a30 682e32")
_HILLS, _COLUMNS = ramp("421e2c 6c3032"), ramp("341a27 40202c 4c2630 6c3434")
_PIPES = ramp("341a27 54302e 6c4032 8c5638")
_PEAK_X, _PEAK_Y = 400, 112


def paint() -> layers.Vista:
    rng = Random(6)
    return _sky(rng), [
        layers.Layer(layers.clouds(6, (70, 150), ramp("421c28 6c2a2e"), rng), 0.02, wind=-4),
        layers.Layer(_range(rng), 0.07),
        _pylons(rng),
        _works(rng),
    ]


def _sky(rng: Random) -> Sprite:
    sky = layers.sky_of(_SKY)
    for n in range(9, -1, -1):
        at = _PEAK_X - n * n * 1.9 + rng.randint(-8, 8), _PEAK_Y - 6 - n * 12
        billow(sky, at, (20 + 7 * n, 11 + 2 * n), _SMOKE, rng)

    def slope(side: float, top: int = 0, bottom: int = 250) -> list[tuple[float, float]]:
        return [
            (_PEAK_X + side * (30 + y * 0.55 + y * y / 230) + rng.uniform(-3, 3), _PEAK_Y + y)
            for y in range(top, bottom, 7)
        ]

    for left, right, tone in ((-1, 1, 0), (-1, -0.2, 1), (-1, -0.75, 2), (0.25, 0.45, 1)):
        pygame.draw.polygon(sky, _CONE[tone], slope(left) + slope(right)[::-1])
    for _ in range(26):
        top = rng.randint(5, 130)
        pygame.draw.lines(sky, _CONE[0], False, slope(rng.uniform(-0.9, 0.4), top, top + 45))
    for side, length in ((-0.5, 110), (0.05, 190), (0.6, 80)):
        flow = slope(side, 0, length)
        pygame.draw.lines(sky, _FLOW[0], False, flow, 3)
        pygame.draw.lines(sky, _FLOW[1], False, flow[: len(flow) * 2 // 3])
    for x in range(-30, 30, 2):  # ragged, so that it is not taken for a ledge
        height = rng.randint(2, 17 - abs(x) // 2)
        for heat, share in zip(_FLOW, (1, 0.55, 0.2), strict=True):
            top = _PEAK_Y + 4 - x * x // 250 - round(height * share)
            sky.fill(heat, (_PEAK_X + x, top, 2, round(height * share)))
    glow = pool_of_light(70, (70, 26, 4))
    sky.blit(glow, (_PEAK_X - 70, _PEAK_Y - 76), None, pygame.BLEND_RGB_ADD)
    return sky


def _range(rng: Random) -> Sprite:
    art = layers.sheet()
    layers.ridge(art, 322, 34, _HILLS, rng)
    return layers.finished(art, _HAZE, 0, 0.3)


def _pylons(rng: Random) -> layers.Layer:
    art, towers, steel = layers.sheet(), layers.places(4, rng, 0.15), _COLUMNS[1]
    for start, end in layers.spans(towers):
        for y, arm in ((216, 16), (234, 22)):
            pygame.draw.lines(art, steel, False, sagging((start + arm, y), (end - arm, y), 22))
    for x in towers:
        for side in (-1, 1):
            pygame.draw.line(art, steel, (x + side, 196), (x + 19 * side, 370), 2)
            for y in range(204, 360, 15):
                half = (y - 186) / 9.7 * side
                pygame.draw.line(art, steel, (x + half, y), (x - half - 1.5 * side, y + 15))
        for y, arm in ((214, 16), (232, 22)):
            pygame.draw.polygon(art, steel, [(x - arm, y), (x, y - 5), (x + arm, y)], 2)
    layers.ridge(art, 345, 24, (_COLUMNS[2], _HILLS[1]), rng)
    props: list[layers.Prop] = [(layers.beacon(TEAL, x), (x, 193)) for x in towers]
    return layers.Layer(layers.finished(art, _HAZE, 0, 0.25), 0.18, props)


def _works(rng: Random) -> layers.Layer:
    art, stacks = layers.sheet(), layers.places(3, rng, 0.15)
    pipe(art, (0, 352, art.width, 13), _PIPES, upright=False)
    for x in range(0, art.width, 50):
        pipe(art, (x, 350, 4, 17), _PIPES, upright=False)
        art.fill(_PIPES[0], (x, 367, 4, 60))
    for x in stacks:
        top = rng.randint(215, 270)
        pipe(art, (x + 70, top, 14, 354 - top), _PIPES)
        for y in range(top, 350, 34):
            pipe(art, (x + 68, y, 18, 4), _PIPES)
        art.blit(gear(10, _PIPES, 0), (x + 66, 312))
        for n in (0, 1, -1, 2, -2, 3, -3, 4, -4):
            _column(art, x + 14 * n, top + 24 * abs(n) + rng.randint(-14, 14), rng)
    return layers.Layer(layers.finished(art, _HAZE, 0, 0.14), 0.36)


def _column(art: Sprite, x: int, top: int, rng: Random) -> None:
    for left, width, tone in ((0, 15, 0), (0, 10, 1), (0, 4, 2)):
        art.fill(_COLUMNS[tone], (x + left, top, width, layers.FOOT))
    cap = (x, top), (x + 4, top - 3), (x + 14, top), (x + 9, top + 2)
    pygame.draw.polygon(art, _COLUMNS[3], cap)
    for y in range(top + rng.randint(12, 30), layers.FOOT, 37):
        pygame.draw.line(art, mix(_COLUMNS[0], _COLUMNS[1], 0.2), (x, y), (x + 10, y + 2))
