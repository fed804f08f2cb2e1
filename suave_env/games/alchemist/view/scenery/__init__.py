"""The four regions: their backdrops, tiles, fixtures and weather."""

from suave_env.app.drawing.raster import Raster
from suave_env.envs.moments import Moment

TILE = 24


def draw_vista(screen: Raster, level: int, scroll_x: float, now: float) -> None:
    screen.fill(0, 0, 640, 360, (50, 90, 90))


def draw_behind(screen: Raster, moment: Moment, corner: tuple[int, int], now: float) -> None:
    draw_vista(screen, moment.stage.level, -corner[0], now)
    grid = moment.world.grid
    for row in range(grid.height):
        for column in range(grid.width):
            if grid.cells[(row + 1) * grid.stride + column + 1] & 7:
                x, y = corner[0] + column * TILE, corner[1] + row * TILE
                screen.fill(x, y, TILE, TILE, (60, 44, 40))


def draw_in_front(screen: Raster, moment: Moment, corner: tuple[int, int], now: float) -> None:
    pass
