"""Tile maps, and collisions with them. A tile is one unit square, and holds a game's bit flags.

A ring of border cells surrounds the map, so reading a neighbour needs no bounds check. The game
fills that ring with a tile that stops everything.
"""

from typing import Annotated, Any

import numpy as np

from suave_env import kit
from suave_env.kit import SLACK, Array, Record, polar, rule

MAX_SIDE = kit.MAX_MAP_SIDE
MAX_CELLS = (MAX_SIDE + 2) * (MAX_SIDE + 2)
NO_CELL = -1
SMALLEST_RADIUS, LARGEST_RADIUS = 0.25, 0.49
"""Of a body. It fits through any gap of one tile."""
LONGEST_STRIDE = 0.24
"""The longest move in one tick. It is below any radius, so no centre enters a solid tile."""

Tile = Annotated[int, np.int8]


class Grid(Record):
    width: int
    height: int
    stride: int  # from a cell to the one below it
    cells: Annotated[Array[Tile], MAX_CELLS, kit.UNCLEARED]


@rule
def lay_out(grid: Grid, width: int, height: int, tile: int) -> None:
    """Give the map its size, and fill it and its ring with one tile."""
    grid.width, grid.height, grid.stride = width, height, width + 2
    cells = grid.cells
    for cell in range(cell_count(grid)):
        cells[cell] = tile


@rule
def map_size(world: Any, params: Any) -> tuple[float, float]:
    """The `size` of a game whose world has a `grid`."""
    return float(world.grid.width), float(world.grid.height)


@rule
def cell_count(grid: Grid) -> int:
    return grid.stride * (grid.height + 2)


@rule
def cell_of(grid: Grid, column: int, row: int) -> int:
    """The cell at a column and row. A position off the map gives a cell of the ring."""
    return (min(max(row, -1), grid.height) + 1) * grid.stride + min(max(column, -1), grid.width) + 1


@rule
def cell_at(grid: Grid, x: float, y: float) -> int:
    return cell_of(grid, int(x + 1.0) - 1, int(y + 1.0) - 1)


@rule
def centre_of(grid: Grid, cell: int) -> tuple[float, float]:
    row = cell // grid.stride
    return cell - row * grid.stride - 0.5, row - 0.5


@rule
def tile_of(grid: Grid, cell: int) -> int:
    unsigned: Any = np.uint64(cell)  # so the compiled code need not allow for a negative index
    return int(grid.cells[unsigned])


@rule
def has(grid: Grid, cell: int, flags: int) -> bool:
    return tile_of(grid, cell) & flags != 0


@rule
def slide(grid: Grid, x: float, y: float, radius: float, solid: int) -> tuple[float, float, int]:
    """Where a disc that has just moved to (x, y) comes to rest, and the flags of what it touches.

    It slides along the tiles with a flag of `solid`, and round their corners.
    """
    column, row = int(x), int(y)
    side_x, side_y = (1 if x - column > 0.5 else -1), (1 if y - row > 0.5 else -1)
    edge_x, edge_y = column + 0.5 + 0.5 * side_x, row + 0.5 + 0.5 * side_y
    cell, across = (row + 1) * grid.stride + column + 1, side_y * grid.stride
    beside, beyond = tile_of(grid, cell + side_x), tile_of(grid, cell + across)
    touched = 0
    if beside & solid and abs(x - edge_x) < radius + SLACK:
        x, touched = edge_x - side_x * radius, touched | beside
    if beyond & solid and abs(y - edge_y) < radius + SLACK:
        y, touched = edge_y - side_y * radius, touched | beyond
    if not (beside | beyond) & solid and has(grid, cell + across + side_x, solid):
        distance, out_x, out_y = polar(x - edge_x, y - edge_y)
        if distance < radius + SLACK:
            x, y = edge_x + out_x * radius, edge_y + out_y * radius
            touched = tile_of(grid, cell + across + side_x)
    return x, y, touched


@rule
def stride(
    grid: Grid, x: float, y: float, dx: float, dy: float, radius: float, solid: int
) -> tuple[float, float, int]:
    """Move a disc by (dx, dy), limited to `LONGEST_STRIDE`, and then `slide` it out of tiles."""
    if dx * dx + dy * dy > LONGEST_STRIDE * LONGEST_STRIDE:
        _, dx, dy = polar(dx, dy)
        dx, dy = dx * LONGEST_STRIDE, dy * LONGEST_STRIDE
    return slide(grid, x + dx, y + dy, radius, solid)


@rule
def trace(grid: Grid, x: float, y: float, dx: float, dy: float, solid: int) -> tuple[float, int]:
    """The share of a straight path that is free, and the cell that ends it, or `NO_CELL`.

    It must start on the map, or lead onto it: only the ring keeps it within the grid.
    A path that ends on a tile's very edge meets it, since the move itself may round into it.
    """
    cell = cell_at(grid, x, y)
    next_x, each_x = _crossings(x, dx)
    next_y, each_y = _crossings(y, dy)
    while min(next_x, next_y) <= 1.0 + SLACK:
        share = min(next_x, next_y, 1.0)
        if next_x <= next_y:
            cell, next_x = cell + (1 if dx > 0.0 else -1), next_x + each_x
        else:
            cell, next_y = cell + (grid.stride if dy > 0.0 else -grid.stride), next_y + each_y
        if has(grid, cell, solid):
            return share, cell
    return 1.0, NO_CELL


@rule
def _crossings(start: float, change: float) -> tuple[float, float]:
    """At what share of a path it first crosses a line of the grid, and the share between lines."""
    if abs(change) < SLACK:
        return 2.0, 2.0
    into_tile, each = start - (int(start + 1.0) - 1), 1.0 / abs(change)
    return (1.0 - into_tile if change > 0.0 else into_tile) * each, each


def rows_of(grid: Grid) -> Any:
    """The tiles as an array by row and column, without the ring."""
    cells: Any = grid.cells
    return cells[: cell_count(grid)].reshape(-1, grid.stride)[1:-1, 1:-1]


def on_map(
    grid: Grid, x: float, y: float, key: kit.Key, solid: int = 0, side: float = 1.0
) -> tuple[float, float]:
    """Refuse a scene's point that is off the map, or on a `solid` tile. `side` is a tile's."""
    for axis, value, extent in (("x", x, grid.width * side), ("y", y, grid.height * side)):
        if not 0 <= value < extent:
            wanted = f"on the map: 0 or more, and under {extent:g}"
            raise kit.not_allowed((*key, axis), value, wanted)
    if has(grid, cell_at(grid, x / side, y / side), solid):
        raise kit.ConfigKeyError(key, f"({x:g}, {y:g}) is inside a tile that blocks it")
    return x, y
