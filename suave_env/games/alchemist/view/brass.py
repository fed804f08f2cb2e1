"""What Alchemist's menus are built of: dark glass in riveted brass, and the game's logo."""

import math
from functools import cache, lru_cache

import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Area, Point, around
from suave_env.app.drawing.raster import ZOOM, pixel_text, show_sprite
from suave_env.app.drawing.sprites import INK, Sprite, clear, outlined, silhouette
from suave_env.app.screens.menus import MenuScreen
from suave_env.games.alchemist.view.looks import AQUA, BRASS, BRONZE, GOLD, TEAL

DUSK: Colour = (52, 70, 90)
"""A tint that turns a level into a ground that words can be read on."""

_GLASS = (8, 18, 28, 236)

_SIDE = 72  # of the emblem, in pixels
_CENTRE = (_SIDE / 2, _SIDE / 2)
_TEETH = 12
_FRAMES, _FRAME_RATE = 24, 12  # in which the cog turns by one tooth
_LETTER_HEIGHT = 24
_BANDS = ((0.0, (255, 248, 214)), (0.14, GOLD), (0.46, mix(GOLD, BRASS, 0.5)), (0.62, BRASS))
_FLASK = ((32, 17), (39, 17), (39, 30), (49, 48), (47, 52), (24, 52), (22, 48), (32, 30))
_BREW = ((28, 39), (43, 39), (48, 48), (46, 51), (25, 51), (23, 48))
_BUBBLES = ((33, 0.0), (37, 0.35), (35, 0.7))  # column, and head start


def draw_plate(canvas: Canvas, area: Area) -> None:
    x, y, width, height = area
    plate = _plate(round(width / ZOOM), round(height / ZOOM))
    show_sprite(canvas, plate, (x + width / 2, y + height / 2), ZOOM)


def draw_menu_plate(canvas: Canvas, menu: MenuScreen) -> None:
    """Draw the plate behind a menu's column of choices."""
    draw_plate(canvas, menu.column(padding=15))


def draw_route(canvas: Canvas, at: Point, width: float, reached: int, count: int) -> None:
    """A cable with a lamp for each checkpoint, of which the first `reached` are lit."""
    step = width / count
    for index in range(count):
        x, is_lit = at[0] + step * (index - (count - 1) / 2), index < reached
        if index:
            canvas.box(x - step + 16, at[1] - 2, step - 32, 4, AQUA if is_lit else BRONZE)
        show_sprite(canvas, _lamp(AQUA if is_lit else dim(AQUA, 0.2)), (x, at[1]), ZOOM)


@lru_cache(maxsize=16)
def _plate(width: int, height: int) -> Sprite:
    plate = clear(width, height)
    whole = plate.get_rect()
    pygame.draw.rect(plate, _GLASS, whole, border_radius=4)
    for inset, colour in enumerate((INK, BRASS, BRONZE)):
        pygame.draw.rect(plate, colour, whole.inflate(-2 * inset, -2 * inset), 1, 4 - inset)
    plate.fill(GOLD, (8, 1, width // 3, 1))
    for x in (0, width - 7):
        for y in (0, height - 7):
            pygame.draw.rect(plate, INK, (x, y, 7, 7), border_radius=2)
            plate.fill(BRASS, (x + 1, y + 1, 5, 5))
            plate.fill(BRONZE, (x + 3, y + 3, 2, 2))
            plate.fill(GOLD, (x + 2, y + 2, 2, 2))
    return plate


@lru_cache(maxsize=2)
def _lamp(light: Colour) -> Sprite:
    lamp = clear(14, 14)
    for radius, colour in ((7, BRASS), (5, BRONZE), (4, light)):
        pygame.draw.circle(lamp, colour, (7, 7), radius)
    lamp.fill(mix(light, WHITE, 0.6), (5, 5, 2, 2))
    return outlined(lamp)


def draw_logo(canvas: Canvas, name: str, at: Point, seconds: float) -> None:
    """Draw the logo, with the middle of its left edge at `at`."""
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
