"""What Alchemist's menus are built of: dark glass in riveted brass."""

from functools import lru_cache

import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.raster import ZOOM, show_sprite
from suave_env.app.drawing.sprites import INK, Sprite, clear, outlined
from suave_env.app.screens.menus import MenuScreen
from suave_env.app.window import Area
from suave_env.games.alchemist.view.looks import AQUA, BRASS, BRONZE, GOLD

_GLASS = (8, 18, 28, 236)
_NIGHT: Colour = (52, 70, 90)


def draw_night(canvas: Canvas) -> None:
    """Turn a level into a ground that words can be read on."""
    canvas.tint(_NIGHT)


def draw_plate(canvas: Canvas, area: Area) -> None:
    x, y, width, height = area
    plate = _plate(round(width / ZOOM), round(height / ZOOM))
    show_sprite(canvas, plate, (x + width / 2, y + height / 2), ZOOM)


def draw_menu_plate(canvas: Canvas, menu: MenuScreen) -> None:
    """Behind a column of choices."""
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
