"""Spires and clockwork under the moon, above the lights of the city."""

import math
from functools import partial
from random import Random

import pygame

from suave_env.app.drawing.colours import from_hex
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.raster import pool_of_light
from suave_env.app.drawing.sprites import Sprite
from suave_env.games.alchemist.view.scenery.brushes import arch, gear, pipe, sagging
from suave_env.games.alchemist.view.scenery.regions import MAGENTA, Ramp, ramp
from suave_env.games.alchemist.view.scenery.vistas import layers

_SKY = ramp("0e1030 1a1e4c 30306c 54407e 7c4c88")
_HAZE = from_hex("54407e")
_MOON, _STARS = ramp("9c9cd0 b8b8e0 d4d4f0"), ramp("5c60a0 9094cc e0e0ff")
_FAR, _NEAR = ramp("2a2858 302e62 38366c 444280"), ramp("1a183c 211e48 292654 3a3870")
_WINDOWS, _COGS = ramp("b08858 a04898 4880a0"), ramp("221c3c 4c3c50 6c5858")
_MOON_AT = 470, 84


def paint() -> layers.Vista:
    rng = Random(3)
    return _sky(rng), [
        layers.Layer(layers.clouds(6, (110, 230), ramp("2a2a60 484484"), rng), 0.02, wind=4),
        layers.Layer(_city(rng), 0.05),
        _spires(rng),
        _clockwork(rng),
    ]


def _sky(rng: Random) -> Sprite:
    sky, (x, y) = layers.sky_of(_SKY), _MOON_AT
    for _ in range(150):
        star = rng.randrange(sky.width), int(rng.triangular(0, 250, 0))
        sky.set_at(star, rng.choice(_STARS))
    sky.blit(pool_of_light(96, (30, 30, 50)), (x - 96, y - 96), None, pygame.BLEND_RGB_ADD)
    pygame.draw.circle(sky, _MOON[1], _MOON_AT, 36)
    pygame.draw.circle(sky, _MOON[2], (x - 3, y - 2), 32)
    for dx, dy, radius in ((-12, -10, 8), (10, 8, 10), (-14, 14, 4), (12, -18, 4), (-2, -4, 5)):
        pygame.draw.circle(sky, _MOON[0], (x + dx, y + dy), radius)
        pygame.draw.circle(sky, _MOON[1], (x + dx + 1, y + dy + 1), radius)
    return sky


def _city(rng: Random) -> Sprite:
    art = layers.sheet()
    for x in layers.places(60, rng):
        top = rng.randint(300, 350)
        art.fill(rng.choice(_FAR), (x, top, 16, layers.FOOT))
        for _ in range(7):
            window = x + rng.randrange(2, 15, 3), top + rng.randrange(3, 60, 4)
            art.set_at(window, _WINDOWS[0])
    return layers.finished(art, _HAZE, 0.2, 0.5)


def _spires(rng: Random) -> layers.Layer:
    art = layers.sheet()
    props: list[layers.Prop] = []
    for x in layers.places(3, rng, 0.1):
        peak = rng.randint(150, 200)
        _battlement(art, x - 70, x + 70, 300, _FAR)
        for dx, drop, half in ((-30, 40, 9), (34, 55, 9), (0, 0, 15), (-66, 100, 10), (68, 90, 8)):
            _tower(art, x + dx, peak + drop, half, _FAR, rng)
        props.append((layers.beacon(MAGENTA, x), (x, peak - 60)))
    return layers.Layer(layers.finished(art, _HAZE, 0, 0.5), 0.15, props)


def _clockwork(rng: Random) -> layers.Layer:
    art, towers = layers.sheet(), [300, 700]
    props: list[layers.Prop] = []
    for start, end in layers.spans(towers):
        pygame.draw.lines(art, _NEAR[0], False, sagging((start, 215), (end, 215), 60), 2)
    _battlement(art, 0, art.width, 356, _NEAR)
    for x in range(0, art.width, 50):
        arch(art, (x + 10, 372, 30, 80), (0, 0, 0, 0))
    for x in towers:
        _tower(art, x, 165, 30, _NEAR, rng)
        props += [(partial(_cog, 22, 0.3), (x - 9, 290)), (partial(_cog, 14, -0.3), (x + 18, 310))]
    _dial(art, (towers[0], 208))
    return layers.Layer(layers.finished(art, _HAZE, 0, 0.2), 0.33, props)


def _cog(radius: int, speed: float, now: float) -> Sprite:
    return gear(radius, _COGS, now * speed)


def _dial(art: Sprite, at: tuple[int, int]) -> None:
    for radius, tone in ((26, _COGS[1]), (23, _COGS[0]), (22, _WINDOWS[0])):
        pygame.draw.circle(art, tone, at, radius)
    for hour in range(12):
        angle = hour * math.tau / 12
        pygame.draw.line(art, _COGS[0], around(at, 17, angle), around(at, 20, angle))
    for length, angle in ((17, -2.1), (11, -1.6)):
        pygame.draw.line(art, _COGS[0], at, around(at, length, angle), 2)


def _battlement(art: Sprite, left: int, right: int, top: int, tones: Ramp) -> None:
    art.fill(tones[1], (left, top, right - left, layers.FOOT))
    for x in range(left, right, 10):
        art.fill(tones[1], (x, top - 4, 6, 4))


def _tower(art: Sprite, x: int, top: int, half: int, tones: Ramp, rng: Random) -> None:
    pipe(art, (x - half, top, 2 * half, layers.FOOT), (*tones[:3], tones[2]))
    left_slope = [(x - half - 4, top), (x - half / 2, top - half)]
    right_slope = [(x, top - 4 * half), (x + half / 2, top - half), (x + half + 3, top)]
    pygame.draw.polygon(art, tones[0], left_slope + right_slope)
    pygame.draw.lines(art, tones[3], False, right_slope)
    for y in range(top, layers.FOOT, 76):
        pipe(art, (x - half - 2, y, 2 * half + 4, 4), tones)
    for y in range(top + 14, 350, 25):
        glass = rng.choice([*_WINDOWS, tones[0], tones[0], tones[0]])
        arch(art, (x - 2 + rng.choice((-1, 1)) * half // 3, y, 4, 8), glass)
