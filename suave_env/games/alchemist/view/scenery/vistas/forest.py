"""Great trees in mist, strung with the cables of the machine."""

import math
from random import Random

import pygame

from suave_env.app.drawing.colours import from_hex
from suave_env.app.drawing.sprites import Sprite
from suave_env.games.alchemist.view.scenery.brushes import billow, sagging
from suave_env.games.alchemist.view.scenery.regions import Ramp, ramp
from suave_env.games.alchemist.view.scenery.vistas import layers
from suave_env.games.alchemist.view.scenery.vistas.layers import FOOT, Layer, Prop, Vista

_SKY = ramp("3c7468 6fa684 9cc496 7fb094 568c80")
_MIST = from_hex("6aa08c")
_FAR, _MIDDLE = ramp("5c9480 649c84 70a68a"), ramp("38705f 417c68 528e72")
_BARK, _LEAVES = ramp("1f4443 29544c 3a6c58"), ramp("1a403c 235244 326a4c")
_LAMPS = ramp("44405c 6c4878 94588c b874a4")  # dull, so as not to be taken for shots
_SUNBEAM = 14, 13, 4


def paint() -> Vista:
    rng, sky = Random(4), layers.sky_of(_SKY)
    far, middle = _wood(17, 7, _FAR, 315, rng), _wood(7, 14, _MIDDLE, 350, rng)
    for art in (sky, far, middle):
        _light(art)
    return sky, [
        Layer(layers.finished(far, _MIST, 0, 0.7), 0.08),
        Layer(layers.finished(middle, _MIST, 0.05, 0.6), 0.2),
        _giants(rng),
    ]


def _wood(count: int, girth: int, tones: Ramp, floor: int, rng: Random) -> Sprite:
    art = layers.sheet()
    for x in layers.places(count, rng):
        _tree(art, x, girth * rng.uniform(0.6, 1.3), tones, rng)
    layers.ridge(art, floor, 14, tones, rng)
    for x in layers.places(13, rng):
        billow(art, (x, rng.randint(40, 125 - 2 * girth)), (58, 34), tones, rng)
        billow(art, (x, floor), (34, 15), tones, rng)
    return art


def _giants(rng: Random) -> Layer:
    art, trunks = layers.sheet(), layers.places(3, rng, 0.15)
    props: list[Prop] = []
    for x in trunks:
        _tree(art, x, 29, _BARK, rng)
    for nth, (start, end) in enumerate(layers.spans(trunks)):
        for y, sag in ((168, 44), (176, 70)):
            cable = sagging((start, y), (end, y), sag)
            pygame.draw.lines(art, _BARK[0], False, cable, 2)
            if nth < len(trunks):
                props += [(layers.beacon(_LAMPS, -n), cable[n]) for n in range(3 + y % 3, 14, 4)]
    for x in trunks:
        _tap(art, x, 171)
        props.append((layers.beacon(_LAMPS, x), (x, 171)))
    for x in layers.places(12, rng):
        for vine in (x - 14, x + 11):
            for y in range(60, rng.randint(90, 170), 4):
                art.fill(_LEAVES[y % 8 // 4], (vine + y % 8 // 4, y, 2, 4))
        billow(art, (x, rng.randint(10, 62)), (62, 38), _LEAVES, rng)
        billow(art, (x, rng.randint(392, 415)), (50, 28), _LEAVES, rng)
    return Layer(layers.finished(art, _MIST, 0, 0.25), 0.4, props)


def _tap(art: Sprite, x: int, y: int) -> None:
    """Draw where the cables enter a trunk. No line is level, or it would look like a platform."""
    for side, length in ((-1, 120), (1, 84), (0.3, 150)):
        vein = [
            (x + side * (18 * (1 - math.exp(-n / 20)) + 3 * math.sin(n / 9)), y + n)
            for n in range(0, length, 4)
        ]
        pygame.draw.lines(art, _BARK[0], False, vein, 3)
        pygame.draw.lines(art, _LAMPS[0], False, vein)
    for half, tone in ((11, _BARK[2]), (9, _BARK[0]), (5, _LAMPS[0])):
        pygame.draw.ellipse(art, tone, (x - half, y - 1.6 * half, 2 * half, 3.2 * half))


def _tree(art: Sprite, x: int, girth: float, tones: Ramp, rng: Random) -> None:
    bend = rng.uniform(0, math.tau)

    def grain(across: float, top: int = 0, bottom: int = FOOT) -> list[tuple[float, float]]:
        """A line down the trunk, which flares into roots. -1 and 1 are its edges."""
        return [
            (x + 4 * math.sin(y / 55 + bend) + across * girth * (1 + 1.5 * (y / FOOT) ** 7), y)
            for y in range(top, bottom + 1, 10)
        ]

    for side in (-1, 1):
        y, reach = rng.randint(110, 200), side * (girth * 2 + 30)
        limb = sagging((x, y), (x + reach, y - 95), 18, 8)
        for nth in range(8):
            pygame.draw.line(art, tones[0], limb[nth], limb[nth + 1], int(girth * (12 - nth) / 20))
    for left, right, tone in ((-1, 1, 0), (-1, 0.35, 1), (-0.95, -0.62, 2)):
        pygame.draw.polygon(art, tones[tone], grain(left) + grain(right)[::-1])
    for _ in range(int(girth * 2.2)):
        across, top = rng.uniform(-0.9, 0.8), rng.randrange(0, FOOT - 20, 10)
        furrow = grain(across, top, top + rng.randint(20, 60))
        pygame.draw.lines(art, tones[across < -0.55 or across > 0.4], False, furrow)


def _light(art: Sprite) -> None:
    beams = pygame.Surface(art.size, depth=32)
    for x, width in ((150, 46), (215, 14), (400, 60), (485, 20), (640, 30)):
        corners = (x, 0), (x + width, 0), (x + 150 + 1.6 * width, FOOT), (x + 150, FOOT)
        pygame.draw.polygon(beams, _SUNBEAM, corners)
    art.blit(beams, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
