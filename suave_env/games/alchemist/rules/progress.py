"""Starting a level, and going from segment to segment. Each begins at a checkpoint."""

from suave_env.games.alchemist.layouts import Goal, Params, Placement
from suave_env.games.alchemist.rules.behaviours import enter_state
from suave_env.games.alchemist.rules.enemies import add_enemy
from suave_env.games.alchemist.rules.goals import is_gateway_open, meet_goal, update_goal
from suave_env.games.alchemist.terrain import Mark, feet_on, side_of
from suave_env.games.alchemist.world import ALOFT, NO_GOAL, Event, Motion, World
from suave_env.kit import emit, rule, wipe
from suave_env.parts.tiles import Grid, cell_count

_GATEWAY_ACROSS, _GATEWAY_UP = 0.7, 2.0
_GUARD_ACROSS = 2.0


@rule
def reset(world: World, params: Params) -> None:
    player, level = world.player, params.level
    player.hp, player.max_hp, player.mana = level.carry.hp, level.carry.max_hp, level.mana
    player.upgrades = level.carry.upgrades
    player.dash_cooldown_ticks = params.dash.cooldown[player.upgrades.dash]
    world.earns = level.earns
    enter_segment(world, level.start - 1, params)


@rule
def open_gateway(world: World, params: Params) -> None:
    """Reward progress along the route, and announce the gateway when it is the last goal left."""
    layout, goal_before = params.layouts[world.segment], world.goal
    world.earned.progress += update_goal(world, layout)
    if goal_before != world.goal == layout.gateway and is_gateway_open(world, layout):
        gateway = layout.goals[layout.gateway]
        emit(world, Event.OPEN, gateway.x, gateway.y, 0.0)


@rule
def enter_gateway(world: World, params: Params) -> None:
    layout, player = params.layouts[world.segment], world.player
    if is_gateway_open(world, layout):
        gateway = layout.goals[layout.gateway]
        across, up = abs(player.x - gateway.x), gateway.y - player.y
        needed = params.sockets[world.segment] * params.guard.fitting
        is_level, is_fitting = 0.0 <= up < _GATEWAY_UP, world.fitting_ticks < needed
        if is_level and is_fitting and across < _GUARD_ACROSS:
            fit_batteries(world, gateway, params)
        is_through = world.fitting_ticks >= needed if needed > 0 else across < _GATEWAY_ACROSS
        if is_level and is_through:
            meet_goal(world, layout.gateway)
            world.unmet = 0


@rule
def fit_batteries(world: World, guard: Goal, params: Params) -> None:
    """Put the batteries into the guard one by one. Stepping away keeps the progress."""
    world.fitting_ticks += 1
    if world.fitting_ticks % params.guard.fitting == 0:
        emit(world, Event.SOCKET, guard.x, guard.y, world.fitting_ticks // params.guard.fitting)


@rule
def pass_checkpoint(world: World, params: Params) -> None:
    if world.unmet == 0:
        world.stats.rooms_cleared += 1
        if world.segment + 1 < params.level.segments.length:
            enter_segment(world, world.segment + 1, params)
            emit(world, Event.CHECKPOINT, world.player.x, world.player.y, world.segment + 1)


@rule
def enter_segment(world: World, segment: int, params: Params) -> None:
    layout, grid = params.layouts[segment], world.grid
    world.segment, world.unmet, world.goal = segment, (1 << layout.goal_count) - 1, NO_GOAL
    grid.width, grid.height, grid.stride = layout.grid.width, layout.grid.height, layout.grid.stride
    for cell in range(cell_count(grid)):
        grid.cells[cell] = layout.grid.cells[cell]
    stand_on(world.player, grid, layout.start)
    world.checkpoint_hp, world.checkpoint_max_hp = world.player.hp, world.player.max_hp
    world.player.facing = side_of(0.5 * grid.width - world.player.x)
    world.enemy_count = world.item_count = world.spawned = 0
    world.shot_count = world.projectile_count = world.block_count = 0
    world.deer_hp, world.horde_ticks = params.horde.deer_hp, params.horde.interval
    world.wave = world.to_come = world.fitting_ticks = 0
    wipe(world.king)
    for i in range(layout.placement_count):
        place(world, layout.placements[i], params)
    update_goal(world, layout)


@rule
def place(world: World, placement: Placement, params: Params) -> None:
    mark = placement.mark
    if mark >= Mark.ENEMY:
        enemy = add_enemy(world, mark - Mark.ENEMY.value, placement.x, placement.y, params)
        enemy.goal = placement.goal
        if params.enemies[enemy.kind].is_king:
            enter_state(world, ALOFT, params.enemies[enemy.kind])
    elif mark == Mark.BATTERY or mark == Mark.POTION or mark == Mark.HEART:
        item = world.items[world.item_count]
        item.x, item.y, item.mark, item.goal = placement.x, placement.y, mark, placement.goal
        world.item_count += 1


@rule
def stand_on(player: Motion, grid: Grid, cell: int) -> None:
    (player.x, player.y), player.footing = feet_on(grid, cell), cell
    player.vx = player.vy = 0.0
    player.grounded, player.jumping, player.on_block = True, False, False
    player.roll_ticks = player.dash_ticks = player.buffer_ticks = player.blocks_in_row = 0
