"""The sea at sunset, with wave generators, piers and palms."""

import math
from random import Random

import pygame

from suave_env.app.drawing.colours import mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.raster import pool_of_light
from suave_env.app.drawing.sprites import Sprite
from suave_env.games.alchemist.view.scenery.brushes import arch, gear, pipe, sagging
from suave_env.games.alchemist.view.scenery.regions import MAGENTA, SCREEN_WIDTH, ramp
from suave_env.games.alchemist.view.scenery.vistas import layers

_SKY, _SEA = ramp("35306e 5c4488 9c5890 d4747e f0a070"), ramp("b87890 76598e 4c4680 383a70")
_SUN, _GLITTER = ramp("ffc884 ffe8b0"), ramp("f0b088 c88890 8a6c9c")
_ISLES, _WORKS = ramp("946088 b0708a"), ramp("5c4474 6c4e7e 80588a b4748a")
_PALMS = ramp("45345f 5c406c")
_HORIZON, _SUN_X = 196, 410


def paint() -> layers.Vista:
    rng = Random(2)
    return _sky(rng), [
        layers.Layer(layers.clouds(6, (80, 150), ramp("76508e c0708e"), rng), 0.02, wind=2),
        layers.Layer(layers.clouds(5, (165, 222), ramp("c4708a f8b088"), rng), 0.03, wind=1),
        layers.Layer(_coast(rng), 0.05),
        layers.Layer(_swell(_HORIZON + layers.HEADROOM + 8, 320, 1, rng), 0.09, wind=3),
        _generators(rng),
        layers.Layer(_swell(324, layers.FOOT, 2, rng), 0.26, wind=8),
        layers.Layer(_piers(rng), 0.36),
    ]


def _sky(rng: Random) -> Sprite:
    sky = layers.sky_of(_SKY)
    layers.wash(sky.subsurface(0, 0, SCREEN_WIDTH, _HORIZON), _SKY)
    sky.blit(pool_of_light(110, (44, 30, 8)), (_SUN_X - 110, 62), None, pygame.BLEND_RGB_ADD)
    for radius, tone in zip((35, 31), _SUN, strict=True):
        pygame.draw.circle(sky, tone, (_SUN_X, _HORIZON - 20), radius)
    layers.wash(sky.subsurface(0, _HORIZON, SCREEN_WIDTH, sky.height - _HORIZON), _SEA)
    for down in range(0, 130, 2):
        length = rng.randint(8, 46 - down // 4)
        x = _SUN_X + rng.gauss(0, 9 + down / 5) - length / 2
        sky.fill(_GLITTER[down // 45], (x, _HORIZON + down, length, 1))
    return sky


def _coast(rng: Random) -> Sprite:
    """The city that the generators should light, and a lighthouse."""
    art, shore = layers.sheet(), _HORIZON + layers.HEADROOM + 3
    for x in range(170, 300, 7):
        height = rng.randint(10, 44 - abs(x - 235) // 3)
        art.fill(_ISLES[0], (x, shore - height, 8, height))
        art.fill(_ISLES[1], (x + 6, shore - height, 1, height))
    for middle, half, height in ((150, 110, 17), (330, 70, 10), (700, 80, 24), (770, 60, 13)):
        crest = [
            (middle + dx, shore - height * (1 - (dx / half) ** 2) * rng.uniform(0.85, 1))
            for dx in range(-half, half + 1, 10)
        ]
        pygame.draw.polygon(art, _ISLES[0], crest)
    lighthouse = (694, shore), (698, 205), (700, 200), (702, 205), (706, shore)
    pygame.draw.polygon(art, _ISLES[0], lighthouse)
    art.fill(_SUN[1], (699, 206, 3, 3))
    return layers.finished(art, _ISLES[0])


def _swell(top: int, bottom: int, size: int, rng: Random) -> Sprite:
    art = layers.sheet()
    for x in layers.places(110, rng):
        y, length = rng.randrange(top, bottom), rng.randint(6, 18) * size
        depth = (y - _HORIZON - layers.HEADROOM) / 55
        water = mix(_SEA[int(depth)], _SEA[int(depth) + 1], depth % 1)
        art.fill(mix(water, _GLITTER[0], 0.22), (x, y, length, 1))
        art.fill(mix(water, _SEA[3], 0.4), (x + 3, y + 1, length, 1))
    return layers.finished(art, _SEA[0])


def _generators(rng: Random) -> layers.Layer:
    art, towers = layers.sheet(), layers.places(3, rng, 0.2)
    props: list[layers.Prop] = []
    for start, end in layers.spans(towers):
        pygame.draw.lines(art, _WORKS[1], False, sagging((start, 208), (end, 208), 30))
    for x in towers:
        for leg in (-20, -7, 7, 20):
            pygame.draw.line(art, _WORKS[0], (x + leg * 0.7, 270), (x + leg, 304), 3)
        for row in range(5):
            art.fill(_WORKS[1], (x - 26 + rng.randint(0, 12), 305 + 3 * row, 46 - 5 * row, 1))
        art.fill(_WORKS[0], (x - 1, 202, 2, 30))
        arch(art, (x - 12, 222, 24, 30), _WORKS[2])
        pipe(art, (x - 14, 236, 28, 34), _WORKS)
        for y, half in ((210, 5), (215, 7), (235, 17), (268, 26)):
            pipe(art, (x - half, y, 2 * half, 3), _WORKS, upright=False)
        props += [(_wheel, (x + 24, 283)), (layers.beacon(MAGENTA, x), (x, 201))]
    return layers.Layer(layers.finished(art, _SEA[0]), 0.16, props)


def _wheel(now: float) -> Sprite:
    return gear(22, _WORKS, now / 2)


def _piers(rng: Random) -> Sprite:
    art = layers.sheet()
    for x in range(420, 700, 26):
        art.fill(_PALMS[0], (x, 338, 3, 50))
        pygame.draw.line(art, _PALMS[0], (x, 352), (x + 26, 374) if x < 675 else (x, 374))
        pygame.draw.lines(art, _PALMS[0], False, sagging((x, 339), (min(x + 26, 682), 339), 4, 4))
    art.fill(_PALMS[0], (414, 349, 276, 3))
    for x in (200, 820):
        pygame.draw.ellipse(art, _PALMS[1], (x - 104, 372, 210, 110))
        pygame.draw.ellipse(art, _PALMS[0], (x - 108, 374, 210, 110))
        for lean in (-42, 30):
            _palm(art, x + lean // 3, lean, rng.randint(185, 265))
    return layers.finished(art, _SEA[2], 0, 0.2)


def _palm(art: Sprite, x: int, lean: int, top: int) -> None:
    for y in range(top, 384, 3):
        height = (384 - y) / (384 - top)
        art.fill(_PALMS[y % 2], (x + lean * height**2 - 2, y, 7 - 3 * height, 3))
    for angle in (-3.3, -2.8, -2.25, -1.7, -1.1, -0.5, 0.1):
        tip_x, tip_y = around((x + lean, top), 44, angle)
        frond = sagging((x + lean, top), (tip_x, tip_y + 16), -11, 18)
        pygame.draw.lines(art, _PALMS[0], False, frond, 2)
        for nth, (across, down) in enumerate(frond):
            leaf = across + 2 * math.cos(angle), down + 9 * math.sin(nth / 6.2)
            pygame.draw.line(art, _PALMS[0], (across, down), leaf)
