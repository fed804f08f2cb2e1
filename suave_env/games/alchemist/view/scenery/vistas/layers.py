"""What a backdrop is made of. A layer repeats sideways, and is a little taller than the screen."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
import pygame

from suave_env.app.drawing.colours import Colour, dim, mix
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.raster import dithered
from suave_env.app.drawing.sprites import Sprite, clear
from suave_env.games.alchemist.view.scenery.brushes import keyed
from suave_env.games.alchemist.view.scenery.regions import SCREEN_HEIGHT, SCREEN_WIDTH, Ramp

PERIOD, HEADROOM = 800, 60
FOOT = SCREEN_HEIGHT + HEADROOM
MARGIN = 130
"""How far a shape may reach to either side of its place, and still repeat without a seam."""

Prop = tuple[Callable[[float], Sprite], Point]
"""Something that moves: its picture at a time, and its middle."""


class Layer(NamedTuple):
    art: Sprite
    nearness: float  # 1 would move with the map
    props: Sequence[Prop] = ()
    wind: float = 0  # pixels a second


Vista = tuple[Sprite, list[Layer]]
"""A sky, and the layers in front of it."""


def sheet() -> Sprite:
    return clear(PERIOD + 2 * MARGIN, FOOT)


def places(count: int, rng: Random, stray: float = 0.3) -> list[int]:
    """`count` x positions, spread along a sheet."""
    gap = PERIOD / count
    return [round(MARGIN + gap * (n + 0.5 + rng.uniform(-stray, stray))) for n in range(count)]


def spans(stops: list[int]) -> list[tuple[int, int]]:
    """From each place to the next, and from the last to the first as it comes round again."""
    pairs = list(zip(stops, [*stops[1:], stops[0] + PERIOD], strict=True))
    return [*pairs, (stops[-1] - PERIOD, stops[0])]


def finished(art: Sprite, haze: Colour, above: float = 0, below: float = 0) -> Sprite:
    """A sheet with its ends joined, in a haze that is thicker at the top or the bottom."""
    art.blit(art.subsurface(PERIOD, 0, 2 * MARGIN, FOOT).copy(), (0, 0))
    layer = art.subsurface(0, 0, PERIOD, FOOT)
    if above or below:
        shares = [above + (below - above) * (step / 8) ** 2 for step in range(9)]
        kept = tuple(dim((255, 255, 255), 1 - share) for share in shares)
        added = tuple(dim(haze, share) for share in shares)
        for tones, blend in ((kept, pygame.BLEND_RGB_MULT), (added, pygame.BLEND_RGB_ADD)):
            wash(layer, tones, 2, blend)
    return keyed(layer)


def wash(art: Sprite, tones: Ramp, steps: int = 4, blend: int = 0) -> None:
    """Cover with a gradient from top to bottom, with `steps` bands from each tone to the next."""
    count = (len(tones) - 1) * steps
    bands = [mix(tones[n // steps], tones[n // steps + 1], n % steps / steps) for n in range(count)]
    band = dithered(np.tile(np.linspace(0, 1, art.height), (32, 1)), count) * count
    strip = clear(32, art.height)
    pixels = np.array([*bands, tones[-1]])[band.round().astype(int)]
    strip.blit(pygame.surfarray.make_surface(pixels))
    art.fblits([(strip, (x, 0)) for x in range(0, art.width, strip.width)], blend)


def sky_of(tones: Ramp) -> Sprite:
    sky = pygame.Surface((SCREEN_WIDTH, SCREEN_HEIGHT), depth=32)
    wash(sky, tones)
    return sky


def ridge(art: Sprite, level: int, height: int, tones: Ramp, rng: Random) -> None:
    """Hills about a level, in the first tone, with light on their left slopes in the second."""
    waves = [(n, rng.uniform(0, math.tau)) for n in (2, 3, 7, 13, 29, 47)]
    crest = [
        (x, level + height * sum(math.sin(n * x * math.tau / PERIOD + at) / n for n, at in waves))
        for x in range(0, art.width + 4, 4)
    ]
    for shift, tone in ((0, tones[1]), (5, tones[0])):
        edge = [
            (x, max(y, crest[max(0, n - shift)][1]) + bool(shift)) for n, (x, y) in enumerate(crest)
        ]
        pygame.draw.polygon(art, tone, [*edge, (art.width, FOOT), (0, FOOT)])


def clouds(count: int, heights: tuple[int, int], tones: Ramp, rng: Random) -> Sprite:
    """A layer of long, flat clouds, lit from below in the second tone."""
    art = sheet()
    for x in places(count, rng, 0.5):
        y, length = rng.randint(*heights), rng.randint(50, 110)
        streaks = [
            pygame.Rect(x + rng.randint(-18, 18), y - 3 * row, 0, 7).inflate(
                length * (2 - row / 2.7), 0
            )
            for row in range(rng.randint(3, 5))
        ]
        for tone, lift in zip(tones[::-1], (0, -2), strict=True):
            for streak in streaks:
                pygame.draw.ellipse(art, tone, streak.move(-lift, lift))
    return finished(art, tones[0])


def beacon(tones: Ramp, phase: float) -> Callable[[float], Sprite]:
    """A small lamp that swells and fades."""
    return lambda now: _lamp(tones, round(1 + math.sin(3 * now + phase)))


@cache
def _lamp(tones: Ramp, power: int) -> Sprite:
    art = clear(14, 14)
    pygame.draw.circle(art, (*tones[2], 22 + 20 * power), (7, 7), 4 + power)
    pygame.draw.circle(art, tones[1 + power], (7, 7), 2)
    return art
