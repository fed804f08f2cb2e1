"""From segment to segment. Each begins at a checkpoint."""

from suave_env.games.alchemist.layouts import Placing
from suave_env.games.alchemist.params import REIGNS, Params
from suave_env.games.alchemist.rules.foes import add_foe
from suave_env.games.alchemist.rules.goals import follow_way, is_gateway_open, meet_goal
from suave_env.games.alchemist.rules.king import take_state
from suave_env.games.alchemist.terrain import Mark, feet_on
from suave_env.games.alchemist.way.piloting import side_of
from suave_env.games.alchemist.world import ALOFT, NO_GOAL, Event, Motion, World
from suave_env.kit import emit, rule, wipe
from suave_env.parts.tiles import Grid, cell_count

_GATEWAY_ACROSS, _GATEWAY_UP = 0.7, 2.0


@rule
def open_gateway(world: World, params: Params) -> None:
    """The way leads on to the first goal that is unmet. When that is the gateway, it opens."""
    layout, goal_before = params.layouts[world.segment], world.goal
    world.ledger.earned.progress += follow_way(world, layout)
    if goal_before != world.goal == layout.gateway and is_gateway_open(world, layout):
        gateway = layout.goals[layout.gateway]
        emit(world, Event.OPEN, gateway.x, gateway.y, 0.0)


@rule
def enter_gateway(world: World, params: Params) -> None:
    layout, hero = params.layouts[world.segment], world.hero
    if is_gateway_open(world, layout):
        gateway = layout.goals[layout.gateway]
        if abs(hero.x - gateway.x) < _GATEWAY_ACROSS and 0.0 <= gateway.y - hero.y < _GATEWAY_UP:
            meet_goal(world, layout.gateway)
            world.unmet = 0


@rule
def pass_checkpoint(world: World, params: Params) -> None:
    if world.unmet == 0:
        world.ledger.stats.rooms_cleared += 1
        if world.segment + 1 < params.segment_count:
            enter_segment(world, world.segment + 1, params)
            emit(world, Event.CHECKPOINT, world.hero.x, world.hero.y, world.segment + 1)


@rule
def enter_segment(world: World, segment: int, params: Params) -> None:
    layout, grid = params.layouts[segment], world.grid
    world.segment, world.unmet, world.goal = segment, (1 << layout.goal_count) - 1, NO_GOAL
    grid.width, grid.height, grid.stride = layout.grid.width, layout.grid.height, layout.grid.stride
    for cell in range(cell_count(grid)):
        grid.cells[cell] = layout.grid.cells[cell]
    stand_on(world.hero, grid, layout.start)
    world.hero.facing = side_of(0.5 * grid.width - world.hero.x)
    world.foe_count = world.item_count = world.spawned = 0
    world.shot_count = world.missile_count = world.block_count = 0
    world.deer_hp, world.horde_ticks = params.deer_hp, params.horde_ticks
    wipe(world.king)
    for i in range(layout.placing_count):
        place(world, layout.placings[i], params)
    follow_way(world, layout)


@rule
def place(world: World, placing: Placing, params: Params) -> None:
    mark = placing.mark
    if mark >= Mark.ENEMY:
        foe = add_foe(world, mark - Mark.ENEMY.value, placing.x, placing.y, params)
        foe.goal = placing.goal
        if params.kinds[foe.kind].moves == REIGNS:
            take_state(world, ALOFT, params.kinds[foe.kind])
    elif mark == Mark.BATTERY or mark == Mark.POTION or mark == Mark.HEART:
        item = world.items[world.item_count]
        item.x, item.y, item.mark, item.goal = placing.x, placing.y, mark, placing.goal
        world.item_count += 1


@rule
def stand_on(hero: Motion, grid: Grid, cell: int) -> None:
    (hero.x, hero.y), hero.footing = feet_on(grid, cell), cell
    hero.vx = hero.vy = 0.0
    hero.grounded, hero.jumping, hero.on_block = True, False, False
    hero.roll_ticks = hero.dash_ticks = hero.buffer_ticks = 0
