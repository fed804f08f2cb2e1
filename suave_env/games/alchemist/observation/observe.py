"""Filling in the observation: the player, the map and the route. `threats.py` adds the rest."""

from suave_env.games.alchemist.controls import BUTTONS
from suave_env.games.alchemist.layouts import NO_WAY, Layout, Params
from suave_env.games.alchemist.navigation.pilot import BLOCK_LEAP, JUMP
from suave_env.games.alchemist.observation.entries import (
    HALF_COUNT,
    HALF_HP,
    HALF_OFFSET,
    HALF_SPEED,
    HALF_STEPS,
    HALF_TICKS,
    HALF_TICKS_LEFT,
    READY_POWERS,
    WINDOW_ACROSS,
    WINDOW_DOWN,
    Observation,
    Offset,
    PlayerSeen,
    WaySeen,
    offset,
)
from suave_env.games.alchemist.observation.threats import (
    observe_enemies,
    observe_goal,
    observe_projectiles,
)
from suave_env.games.alchemist.rules.collision import hits_wall, is_in_hazard
from suave_env.games.alchemist.rules.enemies import AWAKE_ACROSS
from suave_env.games.alchemist.rules.goals import goals_left, step_from
from suave_env.games.alchemist.rules.movement import (
    WANTS_BLOCK,
    can_dash,
    can_roll,
    has_mana,
    is_free,
    move,
)
from suave_env.games.alchemist.rules.progress import stand_on
from suave_env.games.alchemist.settings import TOP_UPGRADE
from suave_env.games.alchemist.terrain import HURTS, PLANK, SOLID, WARD, Mark, feet_on
from suave_env.games.alchemist.world import BLOCK_POWER, DASH, HEIGHT, SHOT, Player, World
from suave_env.kit import InputQueue, flag, pending, rule, softsign, wipe
from suave_env.parts.tiles import Grid, cell_of, tile_of


@rule
def observe(world: World, params: Params, seen: Observation, inputs: InputQueue) -> None:
    makes_block, layout = predict(world, inputs, params), params.layouts[world.segment]
    player, ticks = world.ghost, inputs.delay_ticks
    wipe(seen)
    observe_player(player, ticks, makes_block, params, seen.hero)
    observe_level(world, params, seen)
    observe_tiles(world.grid, player, seen)
    observe_way(world, player, layout, seen.way)
    observe_goal(world, player, ticks, params, seen.goal)
    observe_item(world, player, seen.find)
    observe_enemies(world, player, ticks, params, seen)
    observe_projectiles(world, player, ticks, seen)


@rule
def predict(world: World, inputs: InputQueue, params: Params) -> bool:
    """Move `world.ghost` by the delayed commands. Returns whether one of them makes a block."""
    world.ghost, makes_block = world.player, False
    ghost = world.ghost
    for ahead in range(inputs.delay_ticks):
        done = move(ghost, pending(inputs, world.tick, ahead), world.grid, params)
        makes_block |= done & WANTS_BLOCK != 0
        if is_in_hazard(ghost, world.grid):
            stand_on(ghost, world.grid, ghost.footing)
            if hits_wall(world.grid, ghost.x, ghost.y):  # a block, which only a real fall removes
                break
    return makes_block


@rule
def observe_player(
    player: Player, ticks: int, makes_block: bool, params: Params, seen: PlayerSeen
) -> None:
    seen.hp, seen.hp_share = softsign(player.hp, HALF_HP), player.hp / player.max_hp
    seen.mana, seen.facing = softsign(player.mana, HALF_COUNT), player.facing
    seen.vx, seen.vy = softsign(player.vx, HALF_SPEED), softsign(player.vy, HALF_SPEED)
    seen.in_tile_x = 2.0 * (player.x - int(player.x)) - 1.0
    seen.in_tile_y = 2.0 * (player.y - int(player.y)) - 1.0
    seen.grounded, seen.on_block = flag(player.grounded), flag(player.on_block)
    seen.can_jump = flag(player.grounded or player.coyote_ticks > 0)
    seen.busy = flag(not is_free(player))
    seen.grace = softsign(max(0, player.grace_ticks - ticks), HALF_TICKS)
    if player.aiming:
        seen.aiming, seen.aim_x, seen.aim_y = 1.0, player.aim_x, player.aim_y
    for button in range(len(BUTTONS)):
        seen.holds[button] = player.buttons >> button & 1
    seen.upgrades[SHOT] = player.upgrades.shot / TOP_UPGRADE
    seen.upgrades[BLOCK_POWER] = player.upgrades.block / TOP_UPGRADE
    seen.upgrades[DASH] = player.upgrades.dash / TOP_UPGRADE
    seen.ready[0] = flag(player.jab_in_ticks <= ticks + 1)
    seen.ready[1] = flag(can_roll(player, params))
    seen.ready[READY_POWERS + SHOT] = flag(params.shot.enabled and has_mana(player))
    seen.ready[READY_POWERS + BLOCK_POWER] = flag(
        params.block.enabled and has_mana(player) and not makes_block
    )
    seen.ready[READY_POWERS + DASH] = flag(can_dash(player, params))


@rule
def observe_level(world: World, params: Params, seen: Observation) -> None:
    layout, player = params.layouts[world.segment], world.ghost
    seen.hero.blocks = softsign(world.block_count, 1.0)
    seen.level.time_left = softsign(world.ticks_left, HALF_TICKS_LEFT)
    seen.level.segments_left = softsign(
        params.level.segments.length - 1 - world.segment, HALF_COUNT
    )
    seen.level.goals_left = softsign(goals_left(world), HALF_COUNT)
    if layout.has_deer:
        seen.level.deer_hp_share = world.deer_hp / params.horde.deer_hp
        offset(seen.deer, layout.deer.x - player.x, layout.deer.y - player.y)


@rule
def observe_tiles(grid: Grid, player: Player, seen: Observation) -> None:
    left, top = int(player.x) - WINDOW_ACROSS // 2, int(player.y - 0.5 * HEIGHT) - WINDOW_DOWN // 2
    for row in range(WINDOW_DOWN):
        for column in range(WINDOW_ACROSS):
            tile = tile_of(grid, cell_of(grid, left + column, top + row))
            shares = (tile & SOLID) / SOLID + 0.5 * (tile & PLANK) / PLANK
            shares -= (tile & HURTS) / HURTS + 0.25 * (tile & WARD) / WARD
            seen.tiles[row * WINDOW_ACROSS + column] = shares


@rule
def observe_way(world: World, player: Player, layout: Layout, seen: WaySeen) -> None:
    step = step_from(player.footing, world.goal, layout)
    if step.steps == NO_WAY:
        return
    take_off_x, _ = feet_on(world.grid, int(step.take_off))
    landing_x, landing_y = feet_on(world.grid, int(step.landing))
    is_there = player.footing == step.take_off
    is_on_block = is_there and player.on_block and step.leap == BLOCK_LEAP
    seen.present, seen.steps = 1.0, softsign(float(step.steps), HALF_STEPS)
    seen.at_take_off = flag(is_there)
    seen.take_off_x = 0.0 if is_on_block else softsign(take_off_x - player.x, HALF_OFFSET)
    seen.landing_x = softsign(landing_x - player.x, HALF_OFFSET)
    seen.landing_y = softsign(landing_y - player.y, HALF_OFFSET)
    seen.leap[JUMP if is_on_block else int(step.leap)] = 1.0


@rule
def observe_item(world: World, player: Player, seen: Offset) -> None:
    nearest = AWAKE_ACROSS
    for i in range(world.item_count):
        dx, dy = world.items[i].x - player.x, world.items[i].y - player.y
        if world.items[i].mark != Mark.BATTERY and abs(dx) + abs(dy) < nearest:
            nearest = abs(dx) + abs(dy)
            offset(seen, dx, dy)
