"""Path fields: for every cell of a grid, the steps to the nearest of some goals.

One field leads any number of bodies. Make one with `begin`, `add_goal` and `flood`, and follow it
with `downhill`. A game numbers its fields from 0.
"""

from typing import Annotated, Any

import numpy as np

from suave_env.kit import UNCLEARED, Array, Record, rule
from suave_env.parts.tiles import MAX_CELLS, Grid, cell_count, has

MAX_FIELDS = 5
UNREACHED = 30_000
_STEPS_TO_BREAK_THROUGH = 4

Short = Annotated[int, np.int16]


class Paths(Record):
    """`memory` holds the search queue and then each field, so a small map touches little of it."""

    cells: int  # in each
    goal_count: int
    memory: Annotated[Array[Short], (1 + MAX_FIELDS) * MAX_CELLS, UNCLEARED]


@rule
def _at(paths: Paths, field: int, cell: int) -> Any:
    """A cell's index in `memory`. It is unsigned, so compiled code skips negative indexing."""
    return np.uint64((1 + field) * paths.cells + cell)


@rule
def steps_from(paths: Paths, field: int, cell: int) -> int:
    return int(paths.memory[_at(paths, field, cell)])


@rule
def begin(paths: Paths, field: int, grid: Grid) -> None:
    """Clear a field. After the grid changes size, every field must be cleared and filled again."""
    paths.cells, paths.goal_count = cell_count(grid), 0
    memory: Any = paths.memory
    steps = memory[(1 + field) * paths.cells :]
    for cell in range(paths.cells):
        steps[cell] = UNREACHED


@rule
def add_goal(paths: Paths, field: int, cell: int) -> None:
    if steps_from(paths, field, cell) != 0:
        paths.memory[_at(paths, field, cell)] = 0
        paths.memory[paths.goal_count] = cell
        paths.goal_count += 1


@rule
def flood(paths: Paths, field: int, grid: Grid, solid: int, breakable: int) -> None:
    """Fill a field by breadth-first search from its goals, going around `solid` tiles.

    The search passes through a `breakable` tile only when no open cell is left. Open cells are
    queued from the front of the queue, and breakable ones from the back.
    """
    queue: Any = paths.memory
    steps, tiles, stride = queue[(1 + field) * paths.cells :], grid.cells, grid.stride
    done, count, broken, met = 0, paths.goal_count, paths.cells - 1, paths.cells - 1
    while done < count or broken > met:
        if done < count:
            cell, done = int(queue[np.uint64(done)]), done + 1
        else:
            cell, broken = int(queue[broken]), broken - 1
        here = int(steps[np.uint64(cell)])
        for neighbour in (cell - 1, cell + 1, cell - stride, cell + stride):
            at: Any = np.uint64(neighbour)
            tile, before = int(tiles[at]), int(steps[at])
            if tile & breakable and tile & solid and before == UNREACHED:
                steps[at] = here + _STEPS_TO_BREAK_THROUGH
                queue[met], met = neighbour, met - 1
            else:  # without a branch, which the processor would guess wrong half the time
                is_new = int(before == UNREACHED) & int(tile & solid == 0)
                steps[at] = before + is_new * (here + 1 - UNREACHED)
                queue[np.uint64(count)], count = neighbour, count + is_new


@rule
def downhill(paths: Paths, field: int, grid: Grid, cell: int, solid: int) -> int:
    """The next cell toward the goal, or `cell` itself at a goal. No step cuts a solid corner."""
    best, least, stride = cell, steps_from(paths, field, cell), grid.stride
    for neighbour in (cell - 1, cell + 1, cell - stride, cell + stride):
        steps = steps_from(paths, field, neighbour)
        best, least = neighbour if steps < least else best, min(steps, least)
    if best == cell or has(grid, best, solid):
        return best
    straight, aside = best, stride if abs(best - cell) == 1 else 1
    for turn in (-aside, aside):
        is_open = not has(grid, cell + turn, solid) and not has(grid, straight + turn, solid)
        if is_open and steps_from(paths, field, straight + turn) < least:
            best, least = straight + turn, steps_from(paths, field, straight + turn)
    return best
