"""A page's picture: its cast on a walkway, close up, in front of a region."""

import math
from functools import cache, lru_cache

import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point, between
from suave_env.app.drawing.raster import CORNER, FEET, SCREEN, Raster
from suave_env.app.drawing.sprites import INK, Sprite, clear, facing, washed
from suave_env.games.alchemist.view.figures import figure
from suave_env.games.alchemist.view.looks import AQUA, BRASS, BRONZE, GOLD, MAGENTA, TEAL
from suave_env.games.alchemist.view.scenery import draw_vista
from suave_env.games.alchemist.view.story.script import Actor, Page

_ACROSS, _DOWN = SCREEN
_FLOOR = 250
_CLOSE_UP = 2
_DRIFT = 14  # pixels a second
_GLOOM: Colour = (150, 70, 150)
_AURAS = {"hero": TEAL, "king": MAGENTA}
_MOTES, _BEADS = 14, 22
_STONE: Colour = (44, 46, 66)
_BRICK = (16, 7)


def draw_stage(canvas: Canvas, page: Page, seconds: float) -> None:
    screen = Raster.of_size(_ACROSS, _DOWN)
    draw_vista(screen, page.vista, seconds * _DRIFT, seconds)
    screen.stamp(_walkway(), (0, _FLOOR), CORNER)
    if page.gloom:
        screen.tint(_GLOOM)
    for actor in page.cast:
        if actor.bound:
            _draw_thread(screen, _heart(page.cast[0], seconds), _heart(actor, seconds), seconds)
    for actor in page.cast:
        if actor.aura:
            _draw_aura(screen, _heart(actor, seconds), _AURAS[actor.aura], seconds)
        screen.stamp(_sprite(actor, seconds), _feet(actor, seconds), FEET)
    screen.show_on(canvas)


def _sprite(actor: Actor, seconds: float) -> Sprite:
    return _close_up(facing(figure(actor.figure, seconds), actor.left), actor.soul)


def _feet(actor: Actor, seconds: float) -> Point:
    bob = 3 * math.sin(2 * seconds + actor.x) if actor.lift else 0
    return actor.x, _FLOOR + _CLOSE_UP - actor.lift + bob


def _heart(actor: Actor, seconds: float) -> Point:
    x, y = _feet(actor, seconds)
    return x, y - _sprite(actor, 0).height / 2


def _draw_aura(screen: Raster, at: Point, colour: Colour, seconds: float) -> None:
    screen.glow(at, 70, dim(colour, 0.3))
    for mote in range(_MOTES):
        risen = (seconds * 0.4 + mote / _MOTES) % 1
        x, side = at[0] + 36 * math.sin(mote * 2.4 + risen), 1 + (risen < 0.6)
        screen.fill(x, at[1] + 24 - 80 * risen, side, side, mix(colour, WHITE, 0.6 * (1 - risen)))


def _draw_thread(screen: Raster, start: Point, end: Point, seconds: float) -> None:
    """Two strands of beads, which run toward `start`."""
    for bead in range(_BEADS):
        share = (bead - seconds * 6) % _BEADS / _BEADS
        x, y = between(start, end, share)
        swing = 9 * math.sin(share * math.pi) * math.sin(share * 9 + seconds * 3)
        screen.fill(x, y + swing, 3, 3, MAGENTA)
        screen.fill(x, y - swing, 2, 2, mix(MAGENTA, WHITE, 0.6))


@lru_cache(maxsize=128)
def _close_up(sprite: Sprite, is_soul: bool) -> Sprite:
    large = pygame.transform.scale_by(washed(sprite, AQUA, 130) if is_soul else sprite, _CLOSE_UP)
    large.set_alpha(200 if is_soul else 255)
    return large


@cache
def _walkway() -> Sprite:
    """Masonry under a riveted brass edge."""
    wall, (width, height) = clear(_ACROSS // _CLOSE_UP, (_DOWN - _FLOOR) // _CLOSE_UP), _BRICK
    wall.fill(INK)
    for row, y in enumerate(range(4, wall.height, height)):
        for x in range(-(row % 2) * width // 2, wall.width, width):
            shade = dim(_STONE, 1 - 0.09 * row - 0.06 * (x * 7 % 3))
            wall.fill(shade, wall.get_rect().clip(x, y, width - 1, height - 1))
            wall.fill(mix(shade, WHITE, 0.08), wall.get_rect().clip(x, y, width - 1, 1))
    for y, colour in enumerate((GOLD, BRASS, BRONZE)):
        wall.fill(colour, (0, y, wall.width, 1))
    for x in range(width // 2, wall.width, width):
        wall.fill(BRONZE, (x, 1, 1, 1))
    return pygame.transform.scale_by(wall, _CLOSE_UP)
