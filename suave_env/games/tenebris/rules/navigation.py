"""Path fields: one leads enemies to the player, and the four `ways` lead him to his goals."""

from suave_env.games.tenebris.rules.bodies import cell_under
from suave_env.games.tenebris.terrain import BREAKS, HOLDS_ENERGY, STOPS_BODIES
from suave_env.games.tenebris.world import (
    NO_WEAPON,
    TO_ENERGY,
    TO_EXIT,
    TO_MONSTER,
    TO_WEAPON,
    WAYS,
    Pickup,
    Role,
    World,
)
from suave_env.kit import rule
from suave_env.parts.paths import add_goal, begin, flood
from suave_env.parts.tiles import NO_CELL, cell_count, has

EVERY_WAY = (1 << len(WAYS)) - 1

_TRACK_EVERY_TICKS = 12  # about a tile of his walk; a flood costs more than all else in a tick


@rule
def mark_stale(world: World, way: int) -> None:
    world.stale_ways |= 1 << way


@rule
def track_player(world: World) -> None:
    cell = cell_under(world, world.player)
    is_due = world.tick % _TRACK_EVERY_TICKS == 0 and world.enemy_count > 0
    if cell != world.player_cell and (is_due or world.player_cell == NO_CELL):
        world.player_cell = cell
        begin(world.to_player, world.frontier, world.grid)
        add_goal(world.to_player, world.frontier, cell)
        flood(world.to_player, world.frontier, world.grid, STOPS_BODIES, 0)


@rule
def update_paths(world: World) -> None:
    """Search each stale way again. It goes through breakable tiles only if no open path exists."""
    for way in range(len(WAYS)):
        if world.stale_ways & (1 << way):
            begin(world.ways[way], world.frontier, world.grid)
            add_goals(world, way)
            flood(world.ways[way], world.frontier, world.grid, STOPS_BODIES, BREAKS)
    world.stale_ways = 0


@rule
def add_goals(world: World, way: int) -> None:
    field, frontier = world.ways[way], world.frontier
    if way == TO_EXIT:
        if world.has_exit:
            add_goal(field, frontier, cell_under(world, world.exit))
    elif way == TO_MONSTER:  # those that hunt will come by themselves
        for i in range(world.enemy_count):
            enemy = world.enemies[i]
            if enemy.role == Role.BULB or (enemy.role == Role.MONSTER and not enemy.hunting):
                add_goal(field, frontier, cell_under(world, enemy))
    else:
        for i in range(world.pickup_count):
            pickup = world.pickups[i]
            cell = cell_under(world, pickup)
            if way_to(pickup) == way and not (pickup.homing or has(world.grid, cell, STOPS_BODIES)):
                add_goal(field, frontier, cell)
    if way == TO_ENERGY:
        for cell in range(cell_count(world.grid)):
            if has(world.grid, cell, HOLDS_ENERGY):
                add_goal(field, frontier, cell)


@rule
def way_to(pickup: Pickup) -> int:
    return TO_ENERGY if pickup.weapon == NO_WEAPON else TO_WEAPON
