"""Path fields: for every cell of a grid, the steps to the nearest of some goals.

One field leads any number of bodies. Make one with `begin`, `add_goal` and `flood`, and follow it
with `downhill`.
"""

from typing import Annotated

import numpy as np

from suave_env.kit import UNCLEARED, Array, Record, rule
from suave_env.parts.tiles import MAX_CELLS, Grid, cell_count, has

UNREACHED = 30_000
_STEPS_TO_BREAK_THROUGH = 4

Short = Annotated[int, np.int16]


class PathField(Record):
    steps: Annotated[Array[Short], MAX_CELLS, UNCLEARED]


class Frontier(Record):
    """Room to work in, which the fields of one world share."""

    count: int
    cells: Annotated[Array[Short], MAX_CELLS, UNCLEARED]
    breakables: Annotated[Array[Short], MAX_CELLS, UNCLEARED]


@rule
def begin(field: PathField, frontier: Frontier, grid: Grid) -> None:
    steps = field.steps
    for cell in range(cell_count(grid)):
        steps[cell] = UNREACHED
    frontier.count = 0


@rule
def add_goal(field: PathField, frontier: Frontier, cell: int) -> None:
    if field.steps[cell] != 0:
        field.steps[cell] = 0
        frontier.cells[frontier.count] = cell
        frontier.count += 1


@rule
def flood(field: PathField, frontier: Frontier, grid: Grid, solid: int, breakable: int) -> None:
    """Spread around the `solid` tiles. Only where that ends, go on through a `breakable` one."""
    steps, queue, tiles, stride = field.steps, frontier.cells, grid.cells, grid.stride
    done, count, broken, met = 0, frontier.count, 0, 0
    while done < count or broken < met:
        if done < count:
            cell, done = int(queue[done]), done + 1
        else:
            cell, broken = int(frontier.breakables[broken]), broken + 1
        for neighbour in (cell - 1, cell + 1, cell - stride, cell + stride):
            if steps[neighbour] != UNREACHED:
                continue
            if not tiles[neighbour] & solid:
                steps[neighbour] = int(steps[cell]) + 1
                queue[count], count = neighbour, count + 1
            elif tiles[neighbour] & breakable:
                steps[neighbour] = int(steps[cell]) + _STEPS_TO_BREAK_THROUGH
                frontier.breakables[met], met = neighbour, met + 1


@rule
def steps_from(field: PathField, cell: int) -> int:
    return int(field.steps[cell])


@rule
def downhill(field: PathField, grid: Grid, cell: int, solid: int) -> int:
    """The neighbour to make for, or `cell` itself at a goal. No step cuts a solid corner."""
    best, stride = cell, grid.stride
    for neighbour in (cell - 1, cell + 1, cell - stride, cell + stride):
        if field.steps[neighbour] < field.steps[best]:
            best = neighbour
    if best == cell or has(grid, best, solid):
        return best
    straight, aside = best, stride if abs(best - cell) == 1 else 1
    for turn in (-aside, aside):
        is_open = not has(grid, cell + turn, solid) and not has(grid, straight + turn, solid)
        if is_open and field.steps[straight + turn] < field.steps[best]:
            best = straight + turn
    return best
