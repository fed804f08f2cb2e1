"""The player's box against the tiles."""

import math

from suave_env.games.alchemist.settings import Config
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
def move_across(player: Motion, grid: Grid, params: Config) -> None:
    """If his feet just catch a ledge, he steps up on it."""
    x = player.x + player.vx
    if player.vx == 0.0 or not hits_wall(grid, x, player.y):
        player.x = x
        return
    ledge = float(math.floor(player.y - _HAIR))
    if player.y - ledge <= params.jump.ledge_help and not hits_wall(grid, x, ledge):
        player.x, player.y = x, ledge
    elif player.vx > 0.0:
        player.x, player.vx = math.floor(x + HALF_WIDTH) - HALF_WIDTH, 0.0
    else:
        player.x, player.vx = math.ceil(x - HALF_WIDTH) + HALF_WIDTH, 0.0


@rule
def move_up(player: Motion, dy: float, grid: Grid, params: Config) -> None:
    """If his head just catches a corner, he slips round it."""
    y, column = player.y + dy, math.floor(player.x)
    clear_x = clamp(player.x, column + HALF_WIDTH, column + 1.0 - HALF_WIDTH)
    player.grounded = False
    if not hits_wall(grid, player.x, y):
        player.y = y
    elif abs(clear_x - player.x) <= params.jump.ledge_help and not hits_wall(grid, clear_x, y):
        player.x, player.y = clear_x, y
    else:
        player.y, player.vy = math.ceil(y - HEIGHT) + HEIGHT, 0.0


@rule
def move_down(player: Motion, dy: float, holds: int, grid: Grid) -> None:
    """He lands on a tile with a flag of `holds`, if his feet cross its top."""
    floor = math.ceil(player.y - _HAIR)
    support = (
        support_at(grid, player.x, floor, holds) if player.y + dy >= floor - _HAIR else NO_CELL
    )
    player.grounded = support != NO_CELL
    if not player.grounded:
        player.y += dy
        return
    player.y, player.vy, player.on_block = float(floor), 0.0, has(grid, support, MADE)
    if not has(grid, support, MADE | OPENS) and not has(grid, support - grid.stride, HURTS):
        player.footing = support - grid.stride


@rule
def support_at(grid: Grid, x: float, row: int, holds: int) -> int:
    """The tile of this row that bears him: the one under his middle, or else under an edge."""
    for offset in (0.0, _HAIR - HALF_WIDTH, HALF_WIDTH - _HAIR):
        cell = cell_at(grid, x + offset, row + 0.5)
        if has(grid, cell, holds):
            return cell
    return NO_CELL


@rule
def is_in_hazard(player: Motion, grid: Grid) -> bool:
    return has(grid, cell_at(grid, player.x, player.y - 0.5 * HEIGHT), HURTS)
