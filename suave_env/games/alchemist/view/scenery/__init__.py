"""The four regions: their backdrops, tiles, fixtures and weather.

A `corner` is the pixel of the screen at which the map's top left lies.
"""

from typing import Any

from suave_env.app.drawing.raster import Raster
from suave_env.envs.moments import Moment
from suave_env.games.alchemist.rules.goals import is_gateway_open, is_unmet
from suave_env.games.alchemist.terrain import Mark
from suave_env.games.alchemist.view.scenery.landscape import Progress, landscape_of
from suave_env.games.alchemist.view.scenery.regions import TILE, region_of
from suave_env.games.alchemist.view.scenery.vistas import draw_layers
from suave_env.games.alchemist.view.scenery.weather import draw_weather

__all__ = ["TILE", "draw_behind", "draw_in_front", "draw_vista"]


def draw_vista(screen: Raster, level: int, scroll_x: float, now: float) -> None:
    """A level's backdrop alone."""
    draw_layers(screen, region_of(level), scroll_x, 0, now)


def draw_behind(screen: Raster, moment: Moment, corner: tuple[int, int], now: float) -> None:
    """The backdrop, the tiles and the fixtures, but not the hero's blocks."""
    config: Any = moment.stage.config
    level = moment.stage.level
    drawn = config.maps[config.levels[level].segments[moment.world.segment]]
    landscape_of(drawn, region_of(level)).draw(screen, corner, _progress(moment), now)


def draw_in_front(screen: Raster, moment: Moment, corner: tuple[int, int], now: float) -> None:
    draw_weather(screen, region_of(moment.stage.level).weather, corner, now)


def _progress(moment: Moment) -> Progress:
    world = moment.world
    layout = moment.params.layouts[world.segment]
    marks = layout.goals["mark"][: layout.goal_count].tolist()
    left = [mark for goal, mark in enumerate(marks) if is_unmet(world, goal)]
    return Progress(
        switched=Mark.SWITCH not in left,
        cleared=all(mark < Mark.ENEMY for mark in left),
        gateway_open=not left or bool(is_gateway_open(world, layout)),
    )
