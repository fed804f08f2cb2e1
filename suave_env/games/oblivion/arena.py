"""The arena: a floor of tiles, with blocks that stop bodies and shots. Places are in units."""

import numpy as np

from suave_env.kit import SLACK, Rng, Spot, clamp, randint, rule
from suave_env.parts.tiles import (
    NO_CELL,
    Grid,
    cell_at,
    cell_of,
    has,
    lay_out,
    rows_of,
    stride,
    trace,
)

TILE = 4.0
COLUMNS, ROWS = 26, 14
WIDTH, HEIGHT = COLUMNS * TILE, ROWS * TILE
FLOOR, BLOCK = 0, 1

_SHAPES = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3))
_LANE = 2  # tiles that stay free along each edge
_CLEARING = 2  # and to each side of the centre
_TRIES = 8


@rule
def place_obstacles(grid: Grid, rng: Rng, count: int) -> None:
    """Place obstacles at random. No two touch, even by a corner, so all floor can be reached."""
    clear_arena(grid)
    for _ in range(count):
        for _ in range(_TRIES):
            across, down = _SHAPES[randint(rng, 0, len(_SHAPES) - 1)]
            left = randint(rng, _LANE, COLUMNS - _LANE - across)
            top = randint(rng, _LANE, ROWS - _LANE - down)
            if has_room_for(grid, left, top, left + across, top + down):
                fill_tiles(grid, left, top, left + across, top + down, BLOCK)
                break


@rule
def clear_arena(grid: Grid) -> None:
    lay_out(grid, COLUMNS, ROWS, BLOCK)
    fill_tiles(grid, 0, 0, COLUMNS, ROWS, FLOOR)


@rule
def fill_tiles(grid: Grid, left: int, top: int, right: int, bottom: int, tile: int) -> None:
    for row in range(top, bottom):
        for column in range(left, right):
            grid.cells[cell_of(grid, column, row)] = tile


@rule
def has_room_for(grid: Grid, left: int, top: int, right: int, bottom: int) -> bool:
    is_beside = right <= COLUMNS // 2 - _CLEARING or left >= COLUMNS // 2 + _CLEARING
    is_free = is_beside or bottom <= ROWS // 2 - _CLEARING or top >= ROWS // 2 + _CLEARING
    for row in range(top - 1, bottom + 1):
        for column in range(left - 1, right + 1):
            is_free &= not has(grid, cell_of(grid, column, row), BLOCK)
    return is_free


def obstacles_in(grid: Grid) -> list[list[int]]:
    """The column and row of each blocked tile."""
    places: list[list[int]] = np.argwhere(rows_of(grid) == BLOCK)[:, ::-1].tolist()
    return places


@rule
def cell_under(grid: Grid, x: float, y: float) -> int:
    return cell_at(grid, x / TILE, y / TILE)


@rule
def free_share(grid: Grid, x: float, y: float, dx: float, dy: float) -> float:
    """How much of a straight path lies before the first block or edge. Only a free one gives 1."""
    share, cell = trace(grid, x / TILE, y / TILE, dx / TILE, dy / TILE, BLOCK)
    return 1.0 if cell == NO_CELL else min(share, 1.0 - SLACK)


@rule
def is_clear(grid: Grid, start: Spot, dx: float, dy: float) -> bool:
    return free_share(grid, start.x, start.y, dx, dy) == 1.0


@rule
def walked(
    grid: Grid, x: float, y: float, dx: float, dy: float, radius: float
) -> tuple[float, float]:
    """Where a body ends that makes this move, sliding along what it meets."""
    x, y, _ = stride(grid, x / TILE, y / TILE, dx / TILE, dy / TILE, radius / TILE, BLOCK)
    return x * TILE, y * TILE


@rule
def within_edges(x: float, y: float, radius: float) -> tuple[float, float]:
    return clamp(x, radius, WIDTH - radius), clamp(y, radius, HEIGHT - radius)
