"""What an agent sees: the entries of the observation, and the rules that fill them in.

Amounts without an upper end are scaled to x / (|x| + half), so `half` reads as 0.5. Under human
limits, the player and all offsets are as they will be when a command pressed now arrives.
"""

from typing import Annotated

from suave_env import kit
from suave_env.games.alchemist.controls import BUTTONS
from suave_env.games.alchemist.layouts import NO_WAY, Params
from suave_env.games.alchemist.navigation.pilot import BLOCK_LEAP, JUMP, LEAPS, NO_LEAP
from suave_env.games.alchemist.rules import movement
from suave_env.games.alchemist.rules.blocks import has_block_left
from suave_env.games.alchemist.rules.enemies import AWAKE_ACROSS, AWAKE_DOWN, is_winding_up
from suave_env.games.alchemist.rules.goals import (
    NO_ENEMY,
    goals_left,
    is_besieged,
    next_step,
    worst_threat,
)
from suave_env.games.alchemist.rules.progress import stand_on
from suave_env.games.alchemist.settings import TOP_UPGRADE
from suave_env.games.alchemist.terrain import HURTS, PLANK, SOLID, STOPS_SHOTS, WARD, Mark, feet_on
from suave_env.games.alchemist.world import (
    BLOCK_POWER,
    DASH,
    HALF_WIDTH,
    HEIGHT,
    JAB,
    NO_GOAL,
    POWERS,
    SHOT,
    WEAKNESS,
    Enemy,
    Player,
    Projectile,
    World,
)
from suave_env.kit import Signal, flag, index_at, length, polar, ranked, rule, softsign
from suave_env.parts.tiles import NO_CELL, Grid, cell_of, tile_of, trace

HALF_HP = 30.0
HALF_DAMAGE = 10.0
HALF_COUNT = 2.0
HALF_OFFSET = 2.5
HALF_STEPS = 30.0
HALF_SPEED = 0.12  # tiles per tick
HALF_TICKS = 20.0
HALF_TICKS_LEFT = 7200.0

WINDOW_ACROSS, WINDOW_DOWN = 9, 7
"""Of the tiles around the player."""
ENEMIES_SEEN, PROJECTILES_SEEN = 3, 2
READY_POWERS = 2
"""Where the powers begin in `hero.ready`, after the jab and the roll."""

_SCORES_PER_TILE = 32.0
_UPRIGHT_WEIGHT = 1.5  # a tile up or down counts for more than one across
_IN_LINE = 0.7  # tiles to either side
_WELL_IN_REACH = 0.6  # of a jab's


class Offset(kit.Record):
    """The offset from the player's centre to the centre of something else."""

    present: Signal
    x: Signal
    y: Signal


class PlayerSeen(kit.Record):
    hp: Signal
    hp_share: Signal
    mana: Signal
    vx: Signal
    vy: Signal
    facing: Signal
    in_tile_x: Signal  # -1 and 1 are his tile's edges
    in_tile_y: Signal
    grounded: Signal
    can_jump: Signal
    on_block: Signal
    blocks: Signal  # that he has made
    aiming: Signal
    aim_x: Signal
    aim_y: Signal
    busy: Signal  # rolling, dashing or thrown back
    grace: Signal
    holds: Annotated[kit.Array[Signal], BUTTONS]  # most act only as they go down
    ready: Annotated[kit.Array[Signal], BUTTONS[1:]]
    upgrades: Annotated[kit.Array[Signal], POWERS]


class LevelSeen(kit.Record):
    time_left: Signal
    segments_left: Signal
    goals_left: Signal
    deer_hp_share: Signal


class WaySeen(kit.Record):
    """The next leg: walk to the take-off, and leap from there to the landing."""

    present: Signal
    steps: Signal  # to the goal
    at_take_off: Signal
    take_off_x: Signal
    landing_x: Signal
    landing_y: Signal
    leap: Annotated[kit.Array[Signal], LEAPS]


class GoalSeen(Offset):
    """The current goal. `needs` is the power that it takes now. With none, reaching it will do."""

    needs: Annotated[kit.Array[Signal], (*POWERS, "jab")]
    vx: Signal
    hp_share: Signal
    moves_soon: Signal  # the king
    in_line: Signal  # a shot in the nearest of the eight directions would hit it


class EnemySeen(Offset):
    gap: Signal  # across, between its side and his
    vx: Signal
    vy: Signal
    hp: Signal
    touch: Signal
    shielded: Signal  # toward him
    fires_soon: Signal  # rises to 1 through its wind-up


class ProjectileSeen(Offset):
    vx: Signal
    vy: Signal
    falls: Signal
    miss_by: Signal  # if he stood still
    soon: Signal


class Observation(kit.BaseObservation):
    hero: PlayerSeen
    level: LevelSeen
    way: WaySeen
    goal: GoalSeen
    deer: Offset
    find: Offset  # the nearest potion or heart
    enemies: Annotated[kit.Array[EnemySeen], ENEMIES_SEEN]
    missiles: Annotated[kit.Array[ProjectileSeen], PROJECTILES_SEEN]
    # Row by row: 1 solid, 0.5 a plank, 0 air, -0.25 a ward, -1 a hazard.
    tiles: Annotated[kit.Array[Signal], WINDOW_ACROSS * WINDOW_DOWN]


@rule
def offset(seen: Offset, dx: float, dy: float) -> None:
    seen.present, seen.x, seen.y = 1.0, softsign(dx, HALF_OFFSET), softsign(dy, HALF_OFFSET)


@rule
def enemy_offset(enemy: Enemy, player: Player, ticks: int, params: Params) -> tuple[float, float]:
    y = enemy.y - 0.5 * params.enemies[enemy.kind].height + enemy.vy * ticks
    return enemy.x + enemy.vx * ticks - player.x, y - player.y + 0.5 * HEIGHT


@rule
def observe_goal(
    world: World, player: Player, threat: int, ticks: int, params: Params, seen: GoalSeen
) -> None:
    """Show the current goal. During a wave, the enemy `threat` is shown in its place."""
    goal = params.layouts[world.segment].goals[world.goal]
    dx, dy, vx = goal.x - player.x, goal.y - 0.5 - player.y + 0.5 * HEIGHT, 0.0
    seen.needs[SHOT] = flag(goal.mark == Mark.SWITCH and threat == NO_ENEMY)
    for i in range(world.enemy_count if goal.mark == Mark.ENEMY or threat != NO_ENEMY else 0):
        enemy = world.enemies[i]
        if i == threat or (threat == NO_ENEMY and enemy.goal == world.goal):
            (dx, dy), vx = enemy_offset(enemy, player, ticks, params), enemy.vx
            seen.vx, seen.hp_share = softsign(enemy.vx, HALF_SPEED), enemy.hp / enemy.max_hp
            is_king = params.enemies[enemy.kind].is_king
            seen.needs[WEAKNESS[world.king.state] if is_king else JAB] = 1.0
            if is_king and not (world.king.gliding or world.king.rushing):
                seen.moves_soon = 1.0 - softsign(max(0, world.king.ticks - ticks), HALF_TICKS)
    offset(seen, dx, dy)
    dx += vx * length(dx, dy) / params.shot.speed
    key_x, key_y = kit.keyed(dx, dy)
    _, x, y = polar(key_x, key_y)
    is_near = length(dx, dy) < params.shot.range[player.upgrades.shot]
    if is_near and abs(x * dy - y * dx) < _IN_LINE and seen.needs[SHOT] > 0.0:
        cell = trace(world.grid, player.x, player.y - 0.5 * HEIGHT, dx, dy, STOPS_SHOTS | HURTS)[1]
        seen.in_line = flag(cell == NO_CELL)


@rule
def observe_enemies(
    world: World, player: Player, ticks: int, params: Params, seen: Observation
) -> None:
    """Show the nearest enemies on or near the screen, except harmless ones that cannot be hurt."""
    nearest, has_shields = kit.EMPTY_RANKING, is_besieged(world, params)
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        dx, dy = enemy.x - player.x, enemy.y - player.y
        is_inert = has_shields and enemy.goal != NO_GOAL and params.enemies[enemy.kind].is_harmless
        if abs(dx) < AWAKE_ACROSS and abs(dy) < AWAKE_DOWN and not is_inert:
            nearest = ranked(nearest, i, _SCORES_PER_TILE * (abs(dx) + _UPRIGHT_WEIGHT * abs(dy)))
    for rank in range(ENEMIES_SEEN):
        if index_at(nearest, rank) >= 0:
            enemy = world.enemies[index_at(nearest, rank)]
            observe_enemy(enemy, player, ticks, params, seen.enemies[rank])


@rule
def observe_enemy(
    enemy: Enemy, player: Player, ticks: int, params: Params, seen: EnemySeen
) -> None:
    (dx, dy), kind = enemy_offset(enemy, player, ticks, params), params.enemies[enemy.kind]
    offset(seen, dx, dy)
    seen.gap = softsign(abs(dx) - kind.half_width - HALF_WIDTH, HALF_OFFSET)
    seen.vx, seen.vy = softsign(enemy.vx, HALF_SPEED), softsign(enemy.vy, HALF_SPEED)
    seen.hp, seen.touch = softsign(enemy.hp, HALF_HP), softsign(kind.touch, HALF_DAMAGE)
    seen.shielded = flag(kind.shield and dx * enemy.facing < 0.0)
    if is_winding_up(enemy, kind):
        seen.fires_soon = 1.0 - softsign(max(0, enemy.fire_ticks - ticks), HALF_TICKS)


@rule
def observe_projectiles(world: World, player: Player, ticks: int, seen: Observation) -> None:
    """Show the most threatening projectiles on or near the screen."""
    worst = kit.EMPTY_RANKING
    for i in range(world.projectile_count):
        projectile = world.projectiles[i]
        dx, dy = projectile_offset(projectile, player, ticks)
        miss, when = kit.closest_pass(dx, dy, projectile.vx, projectile.vy, 1e3)
        if abs(dx) < AWAKE_ACROSS and abs(dy) < AWAKE_DOWN:
            worst = ranked(worst, i, _SCORES_PER_TILE * miss + when)
    for rank in range(PROJECTILES_SEEN):
        if index_at(worst, rank) >= 0:
            projectile, entry = world.projectiles[index_at(worst, rank)], seen.missiles[rank]
            dx, dy = projectile_offset(projectile, player, ticks)
            miss, when = kit.closest_pass(dx, dy, projectile.vx, projectile.vy, 1e3)
            offset(entry, dx, dy)
            entry.vx = softsign(projectile.vx, HALF_SPEED)
            entry.vy = softsign(projectile.vy, HALF_SPEED)
            entry.falls, entry.miss_by = flag(projectile.falls), softsign(miss, 1.0)
            entry.soon = 1.0 - softsign(when, HALF_TICKS) if when > 0.0 else 0.0


@rule
def projectile_offset(projectile: Projectile, player: Player, ticks: int) -> tuple[float, float]:
    x, y = projectile.x + projectile.vx * ticks, projectile.y + projectile.vy * ticks
    return x - player.x, y - player.y + 0.5 * HEIGHT


@rule
def observe(world: World, params: Params, seen: Observation, inputs: kit.InputQueue) -> None:
    makes_block = predict(world, inputs, params)
    player, ticks = world.ghost, inputs.delay_ticks
    kit.wipe(seen)
    observe_player(player, ticks, makes_block, params, seen.hero)
    observe_level(world, params, seen)
    observe_tiles(world.grid, player, seen)
    threat = worst_threat(world, params)
    if threat != NO_ENEMY and feet_on(world.grid, player.footing)[1] == world.enemies[threat].y:
        observe_chase(world.enemies[threat], player, ticks, params, seen.way)
    else:
        observe_way(world, player, params, seen.way)
    observe_goal(world, player, threat, ticks, params, seen.goal)
    observe_item(world, player, seen.find)
    observe_enemies(world, player, ticks, params, seen)
    observe_projectiles(world, player, ticks, seen)


@rule
def predict(world: World, inputs: kit.InputQueue, params: Params) -> bool:
    """Move `world.ghost` by the delayed commands. Returns whether one of them makes a block."""
    world.ghost, makes_block = world.player, False
    ghost = world.ghost
    for ahead in range(inputs.delay_ticks):
        done = movement.move(ghost, kit.pending(inputs, world.tick, ahead), world.grid, params)
        makes_block |= done & movement.WANTS_BLOCK != 0
        if movement.is_in_hazard(ghost, world.grid):
            stand_on(ghost, world.grid, ghost.footing)
            ghost.wary = params.hazards.wary
            if movement.hits_wall(world.grid, ghost.x, ghost.y):
                break  # at a block, which only a real fall removes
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
    seen.busy = flag(not movement.is_free(player))
    seen.grace = softsign(max(0, player.grace_ticks - ticks), HALF_TICKS)
    if player.aiming:
        seen.aiming, seen.aim_x, seen.aim_y = 1.0, player.aim_x, player.aim_y
    for button in range(len(BUTTONS)):
        seen.holds[button] = player.buttons >> button & 1
    seen.upgrades[SHOT] = player.upgrades.shot / TOP_UPGRADE
    seen.upgrades[BLOCK_POWER] = player.upgrades.block / TOP_UPGRADE
    seen.upgrades[DASH] = player.upgrades.dash / TOP_UPGRADE
    seen.ready[0] = flag(player.jab_in_ticks <= ticks + 1)
    seen.ready[1] = flag(movement.can_roll(player, params))
    seen.ready[READY_POWERS + SHOT] = flag(params.shot.enabled and movement.has_mana(player))
    can_block = params.block.enabled and movement.has_mana(player) and not makes_block
    seen.ready[READY_POWERS + BLOCK_POWER] = flag(can_block and has_block_left(player, params))
    seen.ready[READY_POWERS + DASH] = flag(movement.can_dash(player, params))


@rule
def observe_level(world: World, params: Params, seen: Observation) -> None:
    layout, player = params.layouts[world.segment], world.ghost
    seen.hero.blocks = softsign(world.block_count, 1.0)
    seen.level.time_left = softsign(world.ticks_left, HALF_TICKS_LEFT)
    segments_left = params.level.segments.length - 1 - world.segment
    seen.level.segments_left = softsign(segments_left, HALF_COUNT)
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
def observe_way(world: World, player: Player, params: Params, seen: WaySeen) -> None:
    step = next_step(world, player.footing, params)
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
def observe_chase(enemy: Enemy, player: Player, ticks: int, params: Params, seen: WaySeen) -> None:
    """Show a walk to an enemy on the player's own floor, which ends within a jab's reach of it."""
    dx = enemy.x + enemy.vx * ticks - player.x
    reach = params.enemies[enemy.kind].half_width + _WELL_IN_REACH * params.jab.reach
    left = dx - kit.clamp(dx, -reach, reach)
    seen.present, seen.steps = 1.0, softsign(abs(left), HALF_STEPS)
    seen.at_take_off, seen.leap[NO_LEAP] = flag(abs(left) < 0.5), 1.0
    seen.take_off_x = seen.landing_x = softsign(left, HALF_OFFSET)
    seen.landing_y = softsign(enemy.y - player.y, HALF_OFFSET)


@rule
def observe_item(world: World, player: Player, seen: Offset) -> None:
    nearest = AWAKE_ACROSS
    for i in range(world.item_count):
        dx, dy = world.items[i].x - player.x, world.items[i].y - player.y
        if world.items[i].mark != Mark.BATTERY and abs(dx) + abs(dy) < nearest:
            nearest = abs(dx) + abs(dy)
            offset(seen, dx, dy)
