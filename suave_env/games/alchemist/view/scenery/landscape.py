"""One map in one region, with its weather. All that never moves is painted once.

A `corner` is the pixel of the screen at which the map's top left lies.
"""

import math
from functools import cache, lru_cache
from typing import NamedTuple, cast

import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import dim
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.particles import specks
from suave_env.app.drawing.raster import CORNER, FEET, SCREEN, Raster
from suave_env.app.drawing.sprites import Sprite
from suave_env.engine.config.maps import ColumnRow, TextMap
from suave_env.envs.world_view import WorldView
from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.rules.goals import is_gateway_open, is_unmet
from suave_env.games.alchemist.settings import Config
from suave_env.games.alchemist.terrain import Mark
from suave_env.games.alchemist.view.scenery import fixtures, furnishings
from suave_env.games.alchemist.view.scenery.brushes import UNUSED, sagging, slab
from suave_env.games.alchemist.view.scenery.ground import paint_rock, paint_wall
from suave_env.games.alchemist.view.scenery.plan import Plan
from suave_env.games.alchemist.view.scenery.regions import (
    AMBER,
    BRASS,
    MAGENTA,
    SCREEN_HEIGHT,
    SCREEN_WIDTH,
    TEAL,
    TILE,
    Ramp,
    Region,
    region_of,
)
from suave_env.games.alchemist.view.scenery.vistas import beach, castle, forest, volcano
from suave_env.games.alchemist.view.scenery.vistas.layers import HEADROOM, PERIOD, Vista
from suave_env.games.alchemist.world import World

_FRAME_RATE = 10
_GLOW = 0.26
_BACKDROP_LIGHT = 0.6

_PAINTERS = {
    "forest": forest.paint,
    "beach": beach.paint,
    "volcano": volcano.paint,
    "castle": castle.paint,
}
_RISE = 0.3


class Progress(NamedTuple):
    """What the player has done in a segment."""

    switched: bool = False
    cleared: bool = False  # of its vital enemies
    gateway_open: bool = False
    fitted: int = 0  # batteries, of the guard's `sockets`
    sockets: int = 4


class Landscape:
    def __init__(self, drawn: TextMap, region: Region) -> None:
        self._region, self._height = region, drawn.height * TILE
        self._plan = plan = Plan(drawn)
        self._still = _paint(plan, region)
        self._hazards = [(x, y, plan.at(x, y - 1) not in "~#") for x, y in plan.find("~")]
        self._wards = [
            (x, y, (plan.at(x - 1, y) not in ":#", plan.at(x + 1, y) not in ":#"))
            for x, y in plan.find(":")
        ]
        self._doors, self._switches = plan.find("D"), plan.find("S")
        self._standing = [(plan.at(*spot), spot) for spot in plan.find("@XUGP")]

    def draw(self, screen: Raster, corner: ColumnRow, progress: Progress, now: float) -> None:
        below = corner[1] + self._height - screen.surface.height
        draw_layers(screen, self._region, -corner[0], below, now)
        self.draw_map(screen, corner, progress, now)

    def draw_map(self, screen: Raster, corner: ColumnRow, progress: Progress, now: float) -> None:
        """Draw the map without its backdrop, on a screen of any size."""
        across, down = self._plan.margin
        origin = corner[0] - across * TILE, corner[1] - down * TILE
        screen.surface.blit(self._still, origin)
        frame = int(now * _FRAME_RATE) % fixtures.FRAMES
        self._draw_tiles(screen.surface, origin, frame)
        site = screen.moved(*origin)
        self._draw_doors(site, progress.switched, frame)
        for glyph, (column, row) in self._standing:
            feet = (column + 0.5) * TILE, (row + 1) * TILE + 1
            _draw_fixture(site, glyph, feet, progress, frame)

    def _draw_tiles(self, surface: Sprite, origin: ColumnRow, frame: int) -> None:
        (left, top), kind = origin, self._region.hazard
        columns = range(-left // TILE, (surface.width - left) // TILE + 1)
        rows = range(-top // TILE, (surface.height - top) // TILE + 2)
        for x, y, edges in self._wards:
            if x in columns and y in rows:
                sprite = fixtures.ward(edges, y % 2 == 0 and (x + y) % 4 == 0, frame)
                surface.blit(sprite, (left + x * TILE, top + y * TILE))
        for x, y, on_top in self._hazards:
            if x in columns and y in rows:
                sprite = fixtures.hazard(kind, on_top, x % 2 == 1, frame)
                surface.blit(sprite, (left + x * TILE, top + y * TILE - fixtures.HEADROOM))

    def _draw_doors(self, site: Raster, switched: bool, frame: int) -> None:
        tones = TEAL if switched else AMBER
        lintels = [(x, y) for x, y in self._doors if (x, y - 1) not in self._doors]
        for column, row in self._switches:
            at = (column + 0.5) * TILE, (row + 0.5) * TILE
            for x, y in lintels:
                _draw_cable(site, at, ((x + 0.5) * TILE, y * TILE - 4), switched, frame)
            site.glow(at, 26, dim(tones[2], _GLOW))
            site.stamp(fixtures.switch(switched, frame), at)
        for x, y in [] if switched else self._doors:
            site.stamp(fixtures.door(), (x * TILE, y * TILE), CORNER)
        for x, y in lintels:
            slab(site.surface, (*site.pixel(x * TILE - 3, y * TILE - 8), TILE + 6, 8), BRASS)
            site.fill(x * TILE + 5, y * TILE - 6, TILE - 10, 4, tones[0])
            site.fill(x * TILE + 6, y * TILE - 5, TILE - 12, 2, tones[3])


@lru_cache(maxsize=6)
def landscape_of(drawn: TextMap, region: Region) -> Landscape:
    return Landscape(drawn, region)


def _paint(plan: Plan, region: Region) -> Sprite:
    art = pygame.Surface(plan.size, depth=32)
    art.fill(UNUSED)
    art.blit(paint_wall(plan, region))
    if region.is_built:
        furnishings.furnish_hall(art, plan)
    else:
        furnishings.furnish_cave(art, plan, region)
    furnishings.draw_supports(art, plan, region)
    art.blit(paint_rock(plan, region))
    furnishings.draw_trimmings(art, plan, region)
    art.set_colorkey(UNUSED, pygame.RLEACCEL)
    return art


def _draw_cable(site: Raster, start: Point, end: Point, switched: bool, frame: int) -> None:
    """Until the switch is thrown, pulses of light run along it to the door."""
    steps = max(2, round(pygame.Vector2(start).distance_to(end) / 4))
    cable = sagging(site.pixel(*start), site.pixel(*end), 14, steps)
    tones = TEAL if switched else AMBER
    pygame.draw.lines(site.surface, tones[0], False, cable, 3)
    pygame.draw.lines(site.surface, tones[1], False, cable)
    for pulse in [] if switched else range(frame, steps, fixtures.FRAMES):
        pygame.draw.lines(site.surface, AMBER[3], False, cable[pulse : pulse + 4])


def _draw_fixture(site: Raster, glyph: str, feet: Point, progress: Progress, frame: int) -> None:
    x, y = feet
    light: Ramp | None
    if glyph == "@":
        x, sprite, light = x - 22, fixtures.checkpoint(frame), TEAL
    elif glyph == "P":
        sprite, light = fixtures.portal(frame), MAGENTA
    elif glyph == "G":
        sprite = fixtures.generator(progress.cleared, frame)
        light = TEAL if progress.cleared else None
    elif glyph == "U":
        is_ready = progress.gateway_open and progress.fitted >= progress.sockets
        sprite = fixtures.guard(is_ready, progress.fitted, progress.sockets, frame)
        light = TEAL if is_ready else None
    else:
        sprite = fixtures.gateway(progress.gateway_open, frame)
        light = TEAL if progress.gateway_open else None
    if light:
        site.glow((x, y - 28), sprite.width, dim(light[2], _GLOW))
    site.stamp(sprite, (x, y), FEET)


def draw_vista(screen: Raster, level: int, scroll_x: float, now: float) -> None:
    """A level's backdrop alone."""
    draw_layers(screen, region_of(level), scroll_x, 0, now)


def draw_behind(screen: Raster, world_view: WorldView, corner: tuple[int, int], now: float) -> None:
    """The backdrop, the tiles and the fixtures, but not the player's blocks."""
    landscape = landscape_of(current_map(world_view), region_of(world_view.stage.level))
    landscape.draw(screen, corner, _progress(world_view), now)


def current_map(world_view: WorldView) -> TextMap:
    config = cast(Config, world_view.stage.config)
    return config.maps[config.level.segments[world_view.world.segment]]


@cache
def spare_screen() -> Raster:
    """One shared surface for the menus' scenery. SDL re-encodes a sprite for each new target."""
    return Raster.of_size(*SCREEN)


def goals_left(world_view: WorldView) -> list[int]:
    """The marks of the segment's unmet goals."""
    layout = world_view.params.layouts[world_view.world.segment]
    marks = layout.goals["mark"][: layout.goal_count].tolist()
    return [mark for goal, mark in enumerate(marks) if is_unmet(world_view.world, goal)]


def batteries_fitted(world: World, params: Params) -> int:
    """How many batteries are in the guard. If fitting takes no time, all go in on arrival."""
    if world.unmet == 0:
        return int(params.sockets[world.segment])
    return int(world.fitting_ticks // max(1, params.guard.fitting))


def _progress(world_view: WorldView) -> Progress:
    world, left = world_view.world, goals_left(world_view)
    layout = world_view.params.layouts[world.segment]
    return Progress(
        switched=Mark.SWITCH not in left,
        cleared=all(mark < Mark.ENEMY for mark in left),
        gateway_open=not left or bool(is_gateway_open(world, layout)),
        fitted=batteries_fitted(world, world_view.params),
        sockets=int(world_view.params.sockets[world.segment]),
    )


def draw_weather(screen: Raster, level: int, corner: tuple[int, int], now: float) -> None:
    weather = region_of(level).weather
    across, down = weather.drift
    for nth, (x, y, nearness) in enumerate(specks(weather.count, 0.8, 1.4)):
        x += (corner[0] + across * now) * nearness + 7 * math.sin(now * nearness + nth)
        y += (corner[1] + down * now) * nearness
        size, colour = 1 + (nearness > 1.15), weather.colours[nth % len(weather.colours)]
        screen.fill(x % SCREEN_WIDTH, y % SCREEN_HEIGHT, size, 1 + nth % size, colour)


def draw_backdrop(canvas: Canvas, level: int) -> None:
    """What lies behind the menus: a level's vista, dimmed."""
    screen = spare_screen()
    draw_vista(screen, level, 0, 0)
    screen.shade(_BACKDROP_LIGHT)
    screen.show_on(canvas)


def draw_layers(screen: Raster, region: Region, across: float, up: float, now: float) -> None:
    """Draw the backdrop for a camera `across` from the map's left and `up` from its bottom."""
    sky, layers = _vista(region.key)
    surface = screen.surface
    surface.blit(sky, (0, 0))
    for layer in layers:
        left = -(round(across * layer.nearness + now * layer.wind) % PERIOD)
        top = round(min(HEADROOM, max(0, up) * layer.nearness * _RISE)) - HEADROOM
        surface.fblits([(layer.art, (left, top)), (layer.art, (left + PERIOD, top))])
        for animation, (x, y) in layer.props:
            sprite = animation(now)
            start = (left + x + sprite.width // 2) % PERIOD - sprite.width
            surface.blit(sprite, (start, top + y - sprite.height // 2))


@cache
def _vista(key: str) -> Vista:
    return _PAINTERS[key]()
