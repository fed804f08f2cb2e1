"""The four regions: their backdrops, tiles, fixtures and weather.

A `corner` is the pixel of the screen at which the map's top left lies.
"""

import math
from functools import cache
from typing import Any

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.particles import specks
from suave_env.app.drawing.raster import SCREEN, Raster
from suave_env.envs.world_view import WorldView
from suave_env.games.alchemist.rules.goals import is_gateway_open, is_unmet
from suave_env.games.alchemist.terrain import Mark
from suave_env.games.alchemist.view.scenery.landscape import Progress, landscape_of
from suave_env.games.alchemist.view.scenery.regions import (
    SCREEN_HEIGHT,
    SCREEN_WIDTH,
    TILE,
    Weather,
    region_of,
)
from suave_env.games.alchemist.view.scenery.vistas import draw_layers

__all__ = [
    "TILE",
    "draw_backdrop",
    "draw_behind",
    "draw_in_front",
    "draw_vista",
    "goals_left",
    "spare_screen",
]

_BACKDROP_LIGHT = 0.6


def draw_vista(screen: Raster, level: int, scroll_x: float, now: float) -> None:
    """A level's backdrop alone."""
    draw_layers(screen, region_of(level), scroll_x, 0, now)


def draw_behind(screen: Raster, world_view: WorldView, corner: tuple[int, int], now: float) -> None:
    """The backdrop, the tiles and the fixtures, but not the player's blocks."""
    config: Any = world_view.stage.config
    level = world_view.stage.level
    drawn = config.maps[config.levels[level].segments[world_view.world.segment]]
    landscape_of(drawn, region_of(level)).draw(screen, corner, _progress(world_view), now)


def draw_in_front(
    screen: Raster, world_view: WorldView, corner: tuple[int, int], now: float
) -> None:
    draw_weather(screen, region_of(world_view.stage.level).weather, corner, now)


@cache
def spare_screen() -> Raster:
    """For the menus to draw scenery on, which is packed anew for each surface that it meets."""
    return Raster.of_size(*SCREEN)


def goals_left(world_view: WorldView) -> list[int]:
    """The marks of the segment's unmet goals."""
    layout = world_view.params.layouts[world_view.world.segment]
    marks = layout.goals["mark"][: layout.goal_count].tolist()
    return [mark for goal, mark in enumerate(marks) if is_unmet(world_view.world, goal)]


def _progress(world_view: WorldView) -> Progress:
    world, left = world_view.world, goals_left(world_view)
    layout = world_view.params.layouts[world.segment]
    return Progress(
        switched=Mark.SWITCH not in left,
        cleared=all(mark < Mark.ENEMY for mark in left),
        gateway_open=not left or bool(is_gateway_open(world, layout)),
    )


def draw_weather(screen: Raster, weather: Weather, corner: tuple[int, int], now: float) -> None:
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
