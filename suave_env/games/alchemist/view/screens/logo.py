"""The game's name in cast brass, beside its emblem: a flask that bubbles in a turning cog."""

import math
from functools import cache

import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import WHITE, dim, mix
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.raster import ZOOM, pixel_text, show_sprite
from suave_env.app.drawing.sprites import INK, Sprite, clear, outlined, silhouette
from suave_env.games.alchemist.view.looks import AQUA, BRASS, BRONZE, GOLD, TEAL

_SIDE = 72  # of the emblem, in pixels
_CENTRE = (_SIDE / 2, _SIDE / 2)
_TEETH = 12
_FRAMES, _FRAME_RATE = 24, 12  # in which the cog turns by one tooth
_LETTER_HEIGHT = 24
_BANDS = ((0.0, (255, 248, 214)), (0.14, GOLD), (0.46, mix(GOLD, BRASS, 0.5)), (0.62, BRASS))
_FLASK = ((32, 17), (39, 17), (39, 30), (49, 48), (47, 52), (24, 52), (22, 48), (32, 30))
_BREW = ((28, 39), (43, 39), (48, 48), (46, 51), (25, 51), (23, 48))
_BUBBLES = ((33, 0.0), (37, 0.35), (35, 0.7))  # column, and head start


def draw_logo(canvas: Canvas, name: str, at: Point, seconds: float) -> None:
    """`at` is the middle of its left edge."""
    (x, y), word = at, _word(name.upper())
    middle = x + _SIDE * ZOOM / 2, y
    canvas.glow(middle, 150, dim(TEAL, 0.35))
    show_sprite(canvas, _emblem(int(seconds * _FRAME_RATE) % _FRAMES), middle, ZOOM)
    show_sprite(canvas, word, (x + (_SIDE + 6 + word.width / 2) * ZOOM, y - 2), ZOOM)


@cache
def _word(name: str) -> Sprite:
    thin = pixel_text(name, _LETTER_HEIGHT, WHITE, 0.5)
    tall = pygame.transform.scale_by(thin.subsurface(thin.get_bounding_rect()), (1, 1.5))
    face = clear(tall.width + 2, tall.height)
    face.fblits([(tall, (0, 0)), (tall, (2, 0))])
    metal = clear(*face.size)
    for share, colour in _BANDS:
        metal.fill(colour, (0, round(share * face.height), *face.size))
    face.blit(metal, special_flags=pygame.BLEND_RGB_MULT)
    word = clear(face.width, face.height + 3)
    word.fblits([*((silhouette(face, BRONZE), (0, depth)) for depth in (3, 2, 1)), (face, (0, 0))])
    return outlined(outlined(word), TEAL)


@cache
def _emblem(frame: int) -> Sprite:
    emblem, phase = clear(_SIDE, _SIDE), frame / _FRAMES
    rim = [
        around(_CENTRE, radius, (tooth + phase + share) * math.tau / _TEETH)
        for tooth in range(_TEETH)
        for share, radius in ((0.0, 30), (0.1, 35), (0.45, 35), (0.55, 30))
    ]
    pygame.draw.polygon(emblem, BRASS, rim)
    for radius, colour in ((29, GOLD), (28, BRASS), (26, BRONZE), (24, INK), (23, (14, 44, 56))):
        pygame.draw.circle(emblem, colour, _CENTRE, radius)
    pygame.draw.polygon(emblem, (34, 84, 100), _FLASK)
    pygame.draw.polygon(emblem, TEAL, _BREW)
    pygame.draw.line(emblem, mix(AQUA, WHITE, 0.5), *_BREW[:2])
    for column, start in _BUBBLES:
        emblem.fill(GOLD, (column, round(48 - 28 * ((phase + start) % 1)), 2, 2))
    pygame.draw.polygon(emblem, mix(AQUA, WHITE, 0.7), _FLASK, 1)
    emblem.fill(BRASS, (30, 15, 12, 3))
    return outlined(emblem)
