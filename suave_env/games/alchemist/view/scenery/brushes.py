"""Shapes that the backdrops and the fixtures are both painted with."""

import math
from functools import lru_cache
from random import Random

import pygame

from suave_env.app.drawing.colours import Colour
from suave_env.app.drawing.geometry import Area, Point, around
from suave_env.app.drawing.sprites import Sprite, clear
from suave_env.games.alchemist.view.scenery.regions import Ramp

UNUSED: Colour = (255, 0, 255)
_GEAR_FRAMES = 8


def keyed(sprite: Sprite) -> Sprite:
    """A colour-keyed copy of a large sprite with no translucent pixels. It draws much faster."""
    flat = pygame.Surface(sprite.size, depth=32)
    flat.fill(UNUSED)
    flat.blit(sprite)
    flat.set_colorkey(UNUSED, pygame.RLEACCEL)
    return flat


def trim_to(art: Sprite, shape: Sprite) -> Sprite:
    """Clear all but what is white in `shape`."""
    art.blit(shape, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return art


def slab(art: Sprite, box: Area, tones: Ramp) -> None:
    """Draw a bevelled rectangle, in the first four tones."""
    x, y, width, height = box
    pygame.draw.rect(art, tones[1], box)
    pygame.draw.rect(art, tones[3], (x, y, width - 1, height - 1))
    pygame.draw.rect(art, tones[2], (x + 1, y + 1, width - 2, height - 2))


def pipe(art: Sprite, box: Area, tones: Ramp, upright: bool = True) -> None:
    """Draw a rectangle shaded as a cylinder, in the first four tones."""
    x, y, width, height = box
    across = width if upright else height
    for start, share, tone in ((0, 1, 0), (0, 0.85, 1), (0.1, 0.5, 2), (0.22, 0.15, 3)):
        edge, size = round(across * start), max(1, round(across * share))
        band = (x + edge, y, size, height) if upright else (x, y + edge, width, size)
        pygame.draw.rect(art, tones[tone], band)


def arch(art: Sprite, box: Area, colour: pygame.typing.ColorLike) -> None:
    radius = int(box[2] // 2)
    pygame.draw.rect(art, colour, box, 0, 0, radius, radius, 0, 0)


def sagging(start: Point, end: Point, sag: float, steps: int = 16) -> list[Point]:
    """The points of a slack cable."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    shares = (step / steps for step in range(steps + 1))
    return [(x + across * t, y + down * t + 4 * sag * t * (1 - t)) for t in shares]


def billow(art: Sprite, at: Point, size: Point, tones: Ramp, rng: Random) -> None:
    """Leaves or smoke, lit from the upper left. `size` is half of its width and height."""
    (x, y), (across, down) = at, size
    pygame.draw.ellipse(art, tones[0], (x - across, y - down, 2 * across, 2 * down))
    for nth, tone in enumerate(tones):
        spread, grain = 1 - 0.2 * nth, down / (3 + 1.6 * nth)
        for _ in range(22):
            dx, dy = around((-0.08 * nth, -0.24 * nth), spread, rng.uniform(0, math.tau))
            reach = rng.uniform(0.35 if nth else 0.85, 1)
            spot = x + dx * across * reach, y + dy * down * reach
            pygame.draw.circle(art, tone, spot, max(2, grain * rng.uniform(0.7, 1.3)))


def gear(radius: int, tones: Ramp, turns: float) -> Sprite:
    """A gear with six spokes, in the first three tones. `turns` counts sixths of a turn."""
    return _gear(radius, tones, int(turns * 2 * _GEAR_FRAMES) % (2 * _GEAR_FRAMES))


@lru_cache(maxsize=256)
def _gear(radius: int, tones: Ramp, frame: int) -> Sprite:
    art, teeth = clear(2 * radius + 3, 2 * radius + 3), 12 if radius < 30 else 18
    angle, rim = frame / (2 * _GEAR_FRAMES) * math.tau / 6, radius - max(2, radius // 6)
    for shift, tone in ((2, tones[0]), (0, tones[2]), (1, tones[1])):
        hub = radius + shift, radius + shift
        edge = [
            around(hub, radius if n % 4 < 2 else rim, angle + n * math.tau / teeth / 4)
            for n in range(4 * teeth)
        ]
        pygame.draw.polygon(art, tone, edge)
    pygame.draw.circle(art, tones[0], hub, rim * 0.8)
    pygame.draw.circle(art, (0, 0, 0, 0), hub, rim * 0.8 - 1)
    for spoke in range(6):
        end = around(hub, rim * 0.85, angle + spoke * math.tau / 6)
        pygame.draw.line(art, tones[1], hub, end, max(1, radius // 7))
    pygame.draw.circle(art, tones[2], hub, radius / 4)
    pygame.draw.circle(art, tones[0], hub, radius / 9)
    return art
