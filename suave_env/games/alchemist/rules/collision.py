"""The hero's box against the tiles."""

import math

from suave_env.games.alchemist.feel import Feel
from suave_env.games.alchemist.terrain import HURTS, MADE, OPENS, SOLID
from suave_env.games.alchemist.world import HALF_WIDTH, HEIGHT, Motion
from suave_env.kit import clamp, rule
from suave_env.parts.tiles import NO_CELL, Grid, cell_at, has, tile_of

_HAIR = 1e-6  # keeps an edge that touches a tile out of it


@rule
def hits_wall(grid: Grid, x: float, y: float) -> bool:
    """Whether his box would overlap a solid tile, with his feet at (x, y)."""
    left, right = x - HALF_WIDTH + _HAIR, x + HALF_WIDTH - _HAIR
    top, bottom = y - HEIGHT + _HAIR, y - _HAIR
    above = tile_of(grid, cell_at(grid, left, top)) | tile_of(grid, cell_at(grid, right, top))
    below = tile_of(grid, cell_at(grid, left, bottom)) | tile_of(grid, cell_at(grid, right, bottom))
    return (above | below) & SOLID != 0


@rule
def move_across(hero: Motion, grid: Grid, feel: Feel) -> None:
    """If his feet just catch a ledge, he steps up on it."""
    x = hero.x + hero.vx
    if hero.vx == 0.0 or not hits_wall(grid, x, hero.y):
        hero.x = x
        return
    ledge = float(math.floor(hero.y - _HAIR))
    if hero.y - ledge <= feel.ledge_help and not hits_wall(grid, x, ledge):
        hero.x, hero.y = x, ledge
    elif hero.vx > 0.0:
        hero.x, hero.vx = math.floor(x + HALF_WIDTH) - HALF_WIDTH, 0.0
    else:
        hero.x, hero.vx = math.ceil(x - HALF_WIDTH) + HALF_WIDTH, 0.0


@rule
def move_up(hero: Motion, dy: float, grid: Grid, feel: Feel) -> None:
    """If his head just catches a corner, he slips round it."""
    y, column = hero.y + dy, math.floor(hero.x)
    clear_x = clamp(hero.x, column + HALF_WIDTH, column + 1.0 - HALF_WIDTH)
    hero.grounded = False
    if not hits_wall(grid, hero.x, y):
        hero.y = y
    elif abs(clear_x - hero.x) <= feel.ledge_help and not hits_wall(grid, clear_x, y):
        hero.x, hero.y = clear_x, y
    else:
        hero.y, hero.vy = math.ceil(y - HEIGHT) + HEIGHT, 0.0


@rule
def move_down(hero: Motion, dy: float, holds: int, grid: Grid) -> None:
    """He lands on a tile with a flag of `holds`, if his feet cross its top."""
    floor = math.ceil(hero.y - _HAIR)
    support = support_at(grid, hero.x, floor, holds) if hero.y + dy >= floor - _HAIR else NO_CELL
    hero.grounded = support != NO_CELL
    if not hero.grounded:
        hero.y += dy
        return
    hero.y, hero.vy, hero.on_block = float(floor), 0.0, has(grid, support, MADE)
    if not has(grid, support, MADE | OPENS) and not has(grid, support - grid.stride, HURTS):
        hero.footing = support - grid.stride


@rule
def support_at(grid: Grid, x: float, row: int, holds: int) -> int:
    """The tile of this row that bears him: the one under his middle, or else under an edge."""
    for offset in (0.0, _HAIR - HALF_WIDTH, HALF_WIDTH - _HAIR):
        cell = cell_at(grid, x + offset, row + 0.5)
        if has(grid, cell, holds):
            return cell
    return NO_CELL


@rule
def is_in_hazard(hero: Motion, grid: Grid) -> bool:
    return has(grid, cell_at(grid, hero.x, hero.y - 0.5 * HEIGHT), HURTS)
