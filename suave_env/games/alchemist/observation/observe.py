"""Filling in the observation: the hero and his way here, and his enemies in the file beside."""

from suave_env.games.alchemist.controls import BUTTONS
from suave_env.games.alchemist.layouts import NO_WAY, Layout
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
    HeroSeen,
    Observation,
    Offset,
    WaySeen,
    offset,
)
from suave_env.games.alchemist.observation.threats import (
    observe_foes,
    observe_goal,
    observe_missiles,
)
from suave_env.games.alchemist.params import Params
from suave_env.games.alchemist.reward import goals_left
from suave_env.games.alchemist.rules.collision import hits_wall, is_in_hazard
from suave_env.games.alchemist.rules.foes import AWAKE_ACROSS
from suave_env.games.alchemist.rules.goals import step_from
from suave_env.games.alchemist.rules.moves import (
    CONJURED,
    can_dash,
    can_roll,
    has_mana,
    is_free,
    move,
)
from suave_env.games.alchemist.rules.progress import stand_on
from suave_env.games.alchemist.terrain import HURTS, PLANK, SOLID, WARD, Mark, feet_on
from suave_env.games.alchemist.way.piloting import BLOCK_LEAP, JUMP
from suave_env.games.alchemist.world import (
    BLOCK_POWER,
    DASH,
    HEIGHT,
    POWERS,
    SHOT,
    TOP_UPGRADE,
    Hero,
    World,
)
from suave_env.kit import InputQueue, flag, pending, rule, softsign, wipe
from suave_env.parts.tiles import Grid, cell_of, tile_of


@rule
def observe(world: World, inputs: InputQueue, params: Params, seen: Observation) -> None:
    makes_block, layout = predict(world, inputs, params), params.layouts[world.segment]
    hero, ticks = world.ghost, inputs.delay_ticks
    wipe(seen)
    observe_hero(hero, ticks, makes_block, params, seen.hero)
    observe_level(world, params, seen)
    observe_tiles(world.grid, hero, seen)
    observe_way(world, hero, layout, seen.way)
    observe_goal(world, hero, ticks, params, seen.goal)
    observe_find(world, hero, seen.find)
    observe_foes(world, hero, ticks, params, seen)
    observe_missiles(world, hero, ticks, seen)


@rule
def predict(world: World, inputs: InputQueue, params: Params) -> bool:
    """Play the commands on their way with the ghost. Returns whether one makes a block."""
    world.ghost, makes_block = world.hero, False
    ghost = world.ghost
    for ahead in range(inputs.delay_ticks):
        done = move(ghost, pending(inputs, world.tick, ahead), world.grid, params.feel)
        makes_block |= done & CONJURED != 0
        if is_in_hazard(ghost, world.grid):
            stand_on(ghost, world.grid, ghost.footing)
            if hits_wall(world.grid, ghost.x, ghost.y):  # a block, which only a real fall removes
                break
    return makes_block


@rule
def observe_hero(hero: Hero, ticks: int, makes_block: bool, params: Params, seen: HeroSeen) -> None:
    seen.hp, seen.hp_share = softsign(hero.hp, HALF_HP), hero.hp / hero.max_hp
    seen.mana, seen.facing = softsign(hero.mana, HALF_COUNT), hero.facing
    seen.vx, seen.vy = softsign(hero.vx, HALF_SPEED), softsign(hero.vy, HALF_SPEED)
    seen.in_tile_x = 2.0 * (hero.x - int(hero.x)) - 1.0
    seen.in_tile_y = 2.0 * (hero.y - int(hero.y)) - 1.0
    seen.grounded, seen.on_block = flag(hero.grounded), flag(hero.on_block)
    seen.can_jump, seen.busy = flag(hero.grounded or hero.coyote_ticks > 0), flag(not is_free(hero))
    seen.grace = softsign(max(0, hero.grace_ticks - ticks), HALF_TICKS)
    if hero.aiming:
        seen.aiming, seen.aim_x, seen.aim_y = 1.0, hero.aim_x, hero.aim_y
    for button in range(len(BUTTONS)):
        seen.holds[button] = hero.buttons >> button & 1
    for power in range(len(POWERS)):
        seen.upgrades[power] = hero.upgrades[power] / TOP_UPGRADE
    feel = params.feel
    seen.ready[0], seen.ready[1] = flag(hero.jab_ticks <= ticks + 1), flag(can_roll(hero, feel))
    seen.ready[READY_POWERS + SHOT] = flag(feel.can_shoot and has_mana(hero))
    seen.ready[READY_POWERS + BLOCK_POWER] = flag(
        feel.can_block and has_mana(hero) and not makes_block
    )
    seen.ready[READY_POWERS + DASH] = flag(can_dash(hero, feel))


@rule
def observe_level(world: World, params: Params, seen: Observation) -> None:
    layout, hero = params.layouts[world.segment], world.ghost
    seen.hero.blocks = softsign(world.block_count, 1.0)
    seen.level.time_left = softsign(world.ticks_left, HALF_TICKS_LEFT)
    seen.level.segments_left = softsign(params.segment_count - 1 - world.segment, HALF_COUNT)
    seen.level.goals_left = softsign(goals_left(world), HALF_COUNT)
    if layout.has_deer:
        seen.level.deer_hp_share = world.deer_hp / params.deer_hp
        offset(seen.deer, layout.deer.x - hero.x, layout.deer.y - hero.y)


@rule
def observe_tiles(grid: Grid, hero: Hero, seen: Observation) -> None:
    left, top = int(hero.x) - WINDOW_ACROSS // 2, int(hero.y - 0.5 * HEIGHT) - WINDOW_DOWN // 2
    for row in range(WINDOW_DOWN):
        for column in range(WINDOW_ACROSS):
            tile = tile_of(grid, cell_of(grid, left + column, top + row))
            shares = (tile & SOLID) / SOLID + 0.5 * (tile & PLANK) / PLANK
            shares -= (tile & HURTS) / HURTS + 0.25 * (tile & WARD) / WARD
            seen.tiles[row * WINDOW_ACROSS + column] = shares


@rule
def observe_way(world: World, hero: Hero, layout: Layout, seen: WaySeen) -> None:
    step = step_from(hero.footing, world.goal, layout)
    if step.steps == NO_WAY:
        return
    take_off_x, _ = feet_on(world.grid, int(step.take_off))
    landing_x, landing_y = feet_on(world.grid, int(step.landing))
    is_there = hero.footing == step.take_off
    is_on_block = is_there and hero.on_block and step.leap == BLOCK_LEAP
    seen.present, seen.steps = 1.0, softsign(float(step.steps), HALF_STEPS)
    seen.at_take_off = flag(is_there)
    seen.take_off_x = 0.0 if is_on_block else softsign(take_off_x - hero.x, HALF_OFFSET)
    seen.landing_x = softsign(landing_x - hero.x, HALF_OFFSET)
    seen.landing_y = softsign(landing_y - hero.y, HALF_OFFSET)
    seen.leap[JUMP if is_on_block else int(step.leap)] = 1.0


@rule
def observe_find(world: World, hero: Hero, seen: Offset) -> None:
    nearest = AWAKE_ACROSS
    for i in range(world.item_count):
        dx, dy = world.items[i].x - hero.x, world.items[i].y - hero.y
        if world.items[i].mark != Mark.BATTERY and abs(dx) + abs(dy) < nearest:
            nearest = abs(dx) + abs(dy)
            offset(seen, dx, dy)
