"""Bodies slide along tiles and round each other, and path fields show them the way."""

from suave_env.games.tenebris.settings import Params
from suave_env.games.tenebris.terrain import BREAKS, HOLDS_ENERGY, HURTS, STOPS_BODIES
from suave_env.games.tenebris.world import (
    NO_WEAPON,
    TO_ENERGY,
    TO_EXIT,
    TO_MONSTER,
    TO_PLAYER,
    TO_WEAPON,
    WAYS,
    Body,
    Enemy,
    Pickup,
    Role,
    World,
)
from suave_env.kit import Spot, clamp, rule
from suave_env.parts.bodies import around, move_to
from suave_env.parts.paths import add_goal, begin, flood
from suave_env.parts.tiles import NO_CELL, Grid, cell_at, cell_count, has, stride

EVERY_WAY = (1 << len(WAYS)) - 1

_TRACK_EVERY_TICKS = 12  # about a tile of his walk; a flood costs more than all else in a tick


@rule
def core_of(enemy: Enemy, x: float) -> tuple[float, float]:
    """The centre of an enemy. For a wide one, it is the point of its middle line nearest to `x`."""
    return clamp(x, enemy.x - enemy.half_width, enemy.x + enemy.half_width), enemy.y


@rule
def cell_under(world: World, spot: Spot) -> int:
    return cell_at(world.grid, spot.x, spot.y)


@rule
def around_enemies(
    world: World, body: Body, dx: float, dy: float, give: float
) -> tuple[float, float]:
    for i in range(world.enemy_count):
        dx, dy = around(body, world.enemies[i], dx, dy, give)
    return dx, dy


@rule
def walk(grid: Grid, body: Body, dx: float, dy: float, params: Params) -> bool:
    """Move as far as the tiles allow. Returns whether spikes hurt the body."""
    x, y, touched = stride(grid, body.x, body.y, dx, dy, body.radius, STOPS_BODIES)
    move_to(body, x, y)
    body.spiked_ticks = max(0, body.spiked_ticks - 1)
    if touched & HURTS and body.spiked_ticks == 0:
        body.spiked_ticks = params.tiles.spike_interval
        return True
    return False


@rule
def mark_stale(world: World, way: int) -> None:
    world.stale_ways |= 1 << way


@rule
def is_tracking_due(world: World) -> bool:
    return world.tick % _TRACK_EVERY_TICKS == 0 and (world.enemy_count > 0 or world.is_low)


@rule
def track_player(world: World) -> None:
    cell = cell_under(world, world.player)
    if cell != world.player_cell and (is_tracking_due(world) or world.player_cell == NO_CELL):
        world.player_cell = cell
        begin(world.paths, TO_PLAYER, world.grid)
        add_goal(world.paths, TO_PLAYER, cell)
        flood(world.paths, TO_PLAYER, world.grid, STOPS_BODIES, 0)


@rule
def update_paths(world: World) -> None:
    """Search each stale way again. It goes through breakable tiles only if no open path exists."""
    for way in range(len(WAYS)):
        if world.stale_ways & (1 << way):
            begin(world.paths, way, world.grid)
            add_goals(world, way)
            flood(world.paths, way, world.grid, STOPS_BODIES, BREAKS)
    world.stale_ways = 0


@rule
def add_goals(world: World, way: int) -> None:
    if way == TO_EXIT:
        if world.has_exit:
            add_goal(world.paths, way, cell_under(world, world.exit))
    elif way == TO_MONSTER:  # those that hunt will come by themselves
        for i in range(world.enemy_count):
            enemy = world.enemies[i]
            if enemy.role == Role.BULB or (enemy.role == Role.MONSTER and not enemy.hunting):
                add_goal(world.paths, way, cell_under(world, enemy))
    else:
        for i in range(world.pickup_count):
            pickup = world.pickups[i]
            cell = cell_under(world, pickup)
            if way_to(pickup) == way and not (pickup.homing or has(world.grid, cell, STOPS_BODIES)):
                add_goal(world.paths, way, cell)
    if way == TO_ENERGY and not world.is_low:  # a crate takes a shot, which he may not have
        for cell in range(cell_count(world.grid)):
            if has(world.grid, cell, HOLDS_ENERGY):
                add_goal(world.paths, way, cell)


@rule
def way_to(pickup: Pickup) -> int:
    return TO_ENERGY if pickup.weapon == NO_WEAPON else TO_WEAPON
