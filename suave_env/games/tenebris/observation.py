"""What an agent sees: the entries of the observation, and the rules that fill them in.

An amount without an upper end reads as x / (x + half), so `half` reads as 0.5. Directions and
distances are from where the player will be when a command pressed now arrives (`prediction.py`).
"""

import math
from typing import Annotated

from suave_env import kit
from suave_env.games.tenebris.rules.damage import can_be_hurt
from suave_env.games.tenebris.rules.enemies import boss_hp
from suave_env.games.tenebris.rules.movement import core_of
from suave_env.games.tenebris.rules.projectiles import PROJECTILE_RADIUS
from suave_env.games.tenebris.rules.weapons import can_afford, weapon_after
from suave_env.games.tenebris.settings import EACH_ARENA, WEAPONS, Params
from suave_env.games.tenebris.terrain import (
    BREAKS,
    FLOOR,
    HURTS,
    LIT,
    STOPS_BODIES,
    STOPS_SHOTS,
    Room,
)
from suave_env.games.tenebris.world import (
    NO_WEAPON,
    TO_ENERGY,
    TO_EXIT,
    TO_MONSTER,
    TO_WEAPON,
    WAYS,
    Enemy,
    Projectile,
    Role,
    World,
)
from suave_env.kit import RANKS, Signal, flag, index_at, length, ranked, rule, softsign
from suave_env.parts.compass import DIRECTIONS, MOVE_NAMES, Heading, head_for
from suave_env.parts.paths import UNREACHED, downhill, steps_from
from suave_env.parts.prediction import (
    Prediction,
    add_crowding,
    danger_of,
    expected_offset,
    projectile_offset,
)
from suave_env.parts.tiles import (
    NO_CELL,
    Grid,
    cell_at,
    cell_of,
    centre_of,
    has,
    slide,
    tile_of,
    trace,
)

HALF_HP = 100.0
HALF_ENERGY = 50.0
HALF_ENEMY_HP = 30.0
HALF_DAMAGE = 30.0
HALF_COUNT = 4.0
HALF_DISTANCE = 4.0
HALF_STEPS = 10.0
HALF_SPEED = 0.08  # tiles per tick
HALF_TICKS = 30.0
HALF_TICKS_LEFT = 7200.0

WINDOW = 5
"""The side of the square of tiles around the player."""

_PROBE = 0.8  # tiles between the points at which a move is tried
_PROBES = 3
_ESCAPE_WITHIN = 5
_ONE_STEP = 0.4  # tiles, a little more than he walks in four ticks
_LOW_ENERGY = 30.0
_CROWD_REACH = 2.5
_CROWD_STEP = 1.2  # how far a move is taken to lead
_PROJECTILE_TICKS = 30.0  # how long a move is taken to be held
_PROJECTILE_MARGIN = 0.4
_PROJECTILE_REACH = 7.0
_SCORES_PER_TILE = 64.0
_FAR = 1e9


class WeaponSeen(kit.Record):
    level: Signal  # as a share of the top level; 0 until it is found
    chosen: Signal
    cooldown: Signal
    ready: Signal  # he has it, it has cooled down, and he can pay for it


class PlayerSeen(kit.Record):
    hp: Signal
    hp_share: Signal
    energy: Signal
    energy_share: Signal
    regen: Signal
    speed: Signal
    grace: Signal
    held: Signal
    in_tile_x: Signal  # -1 and 1 are his tile's edges
    in_tile_y: Signal
    x: Signal  # -1 and 1 are the map's edges
    y: Signal
    ray_left: Signal  # the share of its time
    weapons: Annotated[kit.Array[WeaponSeen], WEAPONS]


class LevelSeen(kit.Record):
    time_left: Signal
    arenas_left: Signal
    enemies_left: Signal
    hunters: Signal
    exit_open: Signal
    boss_hp_share: Signal
    room_ends_soon: Signal  # rises to 1 as a storm or a duel nears its end
    refills: Signal  # HP is full again in the next arena


class WaySeen(Heading):
    """The first step of a path, and the path's length."""

    blocked: Signal  # that step is a tile to break


class TargetSeen(Heading):
    """The nearest enemy that can be hurt and is in the line of fire, and where to aim to meet it.

    Without one, it is the tile that blocks the errand.
    """

    hp: Signal
    company: Signal  # how much a burst on it would also do to others


class PickupSeen(Heading):
    amount: Signal  # an orb's energy, or which weapon: 1/3, 2/3 or 1


class PickupsSeen(kit.Record):
    energy: PickupSeen
    weapon: PickupSeen


class OmenSeen(kit.Record):
    soon: Signal  # rises to 1 as the lit tiles' strike nears; 0 if none is lit
    damage: Signal
    escape: Heading  # to the nearest dark tile, while he stands on a lit one


class MoveSeen(kit.Record):
    """What holding one move for a moment would lead to."""

    room: Signal  # 1 if nothing is in the way for 2.4 tiles
    spikes: Signal  # 1 if he would touch them at once, and 0.5 after a tile
    lit: Signal  # the tile that it leads to
    bolts: Signal  # 1 if one is about to hit
    crowd: Signal  # how near it leads to the enemies that strike by hand


class EnemySeen(Heading):
    """`distance` is to its edge."""

    in_sight: Signal
    can_be_hurt: Signal  # not a shielded boss, nor a clone, which casts no shadow
    hp: Signal
    damage: Signal
    range: Signal
    speed: Signal
    vx: Signal
    vy: Signal
    strikes_soon: Signal  # rises to 1 through its wind-up
    resting: Signal


class ProjectileSeen(Heading):
    vx: Signal
    vy: Signal
    miss_by: Signal  # edge to edge, if the player stands still; negative hits


class TileSeen(kit.Record):
    blocks: Signal  # 1 a wall, 0.75 breakable, 0.5 only bodies, 0 floor, -1 spikes
    lit: Signal


class Observation(kit.BaseObservation):
    hero: PlayerSeen
    level: LevelSeen
    target: TargetSeen
    omen: OmenSeen
    pickups: PickupsSeen
    errand: WaySeen  # one of `ways`: what he should see to next, if anything
    ways: Annotated[kit.Array[WaySeen], WAYS]
    moves: Annotated[kit.Array[MoveSeen], MOVE_NAMES]
    enemies: Annotated[kit.Array[EnemySeen], RANKS]
    bolts: Annotated[kit.Array[ProjectileSeen], RANKS]
    tiles: Annotated[kit.Array[TileSeen], WINDOW * WINDOW]  # row by row


@rule
def point(seen: Heading, dx: float, dy: float) -> None:
    head_for(seen, dx, dy, HALF_DISTANCE)


@rule
def predict(world: World, inputs: kit.InputQueue, params: Params) -> tuple[Prediction, int]:
    """The player's predicted position, and the weapon that will be chosen by then."""
    player = world.player
    x, y, weapon, buttons = player.x, player.y, player.weapon, player.buttons
    for ahead in range(inputs.delay_ticks):
        command = kit.pending(inputs, world.tick, ahead)
        weapon, buttons = weapon_after(player, weapon, command.buttons, buttons), command.buttons
        if ahead >= player.held_ticks:
            move_x, move_y = kit.pending_move(inputs, world.tick, ahead)
            x, y = x + move_x * params.hero.speed, y + move_y * params.hero.speed
            x, y, _ = slide(world.grid, x, y, player.radius, STOPS_BODIES)
    return Prediction(inputs.delay_ticks, x, y), weapon


@rule
def enemy_offset(enemy: Enemy, ahead: Prediction) -> tuple[float, float]:
    """The offset from the player's predicted position to the enemy's."""
    x, y = core_of(enemy, ahead.x)
    return expected_offset(enemy, x - ahead.x, y - ahead.y, ahead.ticks)


@rule
def observe(world: World, params: Params, seen: Observation, inputs: kit.InputQueue) -> None:
    ahead, weapon = predict(world, inputs, params)
    kit.wipe(seen)
    observe_player(world, ahead, weapon, params, seen.hero)
    observe_level(world, params, seen.level)
    observe_tiles(world.grid, ahead, seen)
    observe_ways(world, ahead, seen)
    observe_errand(world, seen)
    observe_pickups(world, ahead, seen.pickups)
    observe_omen(world, ahead, seen.omen)
    observe_moves(world.grid, ahead, seen)
    observe_spikes(world.grid, ahead, world.player.radius, seen)
    observe_enemies(world, ahead, params, seen)
    observe_target(world, ahead, weapon, seen.errand, params, seen.target)
    observe_projectiles(world, ahead, params, seen)


@rule
def observe_player(
    world: World, ahead: Prediction, chosen: int, params: Params, seen: PlayerSeen
) -> None:
    player = world.player
    seen.hp, seen.hp_share = softsign(player.hp, HALF_HP), player.hp / player.max_hp
    seen.energy = softsign(player.energy, HALF_ENERGY)
    seen.energy_share = player.energy / player.max_energy
    seen.regen = softsign(player.regen * kit.TICKS_PER_SECOND, HALF_COUNT)
    seen.speed = softsign(params.hero.speed, HALF_SPEED)
    seen.grace = softsign(max(0, player.grace_ticks - ahead.ticks), HALF_TICKS)
    seen.held = softsign(max(0, player.held_ticks - ahead.ticks), HALF_TICKS)
    seen.in_tile_x = 2.0 * (ahead.x - int(ahead.x)) - 1.0
    seen.in_tile_y = 2.0 * (ahead.y - int(ahead.y)) - 1.0
    seen.x, seen.y = 2.0 * ahead.x / world.grid.width - 1.0, 2.0 * ahead.y / world.grid.height - 1.0
    seen.ray_left = 1.0 - player.ray_spent_ticks / params.weapons.ray.duration
    for index in range(len(WEAPONS)):
        weapon, cooldown = seen.weapons[index], max(0, player.cooldown_ticks[index] - ahead.ticks)
        weapon.level = player.levels[index] / params.upgrades.highest_level
        weapon.chosen = flag(index == chosen)
        weapon.cooldown = softsign(cooldown, HALF_TICKS)
        is_owned = player.levels[index] > 0
        weapon.ready = flag(is_owned and cooldown == 0 and can_afford(player, index, params))


@rule
def observe_level(world: World, params: Params, seen: LevelSeen) -> None:
    hunters = 0
    for i in range(world.enemy_count):
        hunters += int(world.enemies[i].hunting)
    hp, full_hp = boss_hp(world, params)
    is_timed = world.room == Room.STORM or (world.room == Room.DUEL and world.rooms_left != 0)
    seen.time_left = softsign(world.ticks_left, HALF_TICKS_LEFT)
    seen.arenas_left = softsign(params.level.arenas.length - world.arena, HALF_COUNT)
    seen.enemies_left = softsign(world.enemy_count, HALF_COUNT)
    seen.hunters = softsign(hunters, HALF_COUNT)
    seen.exit_open = flag(world.exit_open)
    seen.boss_hp_share = hp / max(full_hp, kit.SLACK)
    if is_timed:
        seen.room_ends_soon = 1.0 - softsign(world.fight.room_ticks, 10.0 * HALF_TICKS)
    if world.room == Room.ARENA:
        seen.refills = flag(params.chosen_difficulty.refill.id == EACH_ARENA)


@rule
def observe_tiles(grid: Grid, ahead: Prediction, seen: Observation) -> None:
    left, top = int(ahead.x) - WINDOW // 2, int(ahead.y) - WINDOW // 2
    for row in range(WINDOW):
        for column in range(WINDOW):
            tile = tile_of(grid, cell_of(grid, left + column, top + row))
            blocks = 0.5 * (tile & STOPS_BODIES) + 0.25 * (tile & STOPS_SHOTS)
            blocks -= 0.25 * flag(tile & BREAKS != 0) + 2.0 * flag(tile & HURTS != 0)
            seen.tiles[row * WINDOW + column].blocks = blocks
            seen.tiles[row * WINDOW + column].lit = flag(tile & LIT != 0)


@rule
def observe_ways(world: World, ahead: Prediction, seen: Observation) -> None:
    grid, cell = world.grid, cell_at(world.grid, ahead.x, ahead.y)
    for index in range(len(WAYS)):
        steps, way = steps_from(world.paths, index, cell), seen.ways[index]
        if steps != UNREACHED:
            step = downhill(world.paths, index, grid, cell, STOPS_BODIES)
            x, y = centre_of(grid, step)
            point(way, x - ahead.x, y - ahead.y)
            way.distance = softsign(steps, HALF_STEPS)
            way.blocked = flag(has(grid, step, BREAKS))


@rule
def observe_errand(world: World, seen: Observation) -> None:
    """Pick his next goal: energy if he is low, else a weapon, a sleeping enemy or the exit."""
    ways, is_calm = seen.ways, seen.level.hunters == 0.0
    if ways[TO_ENERGY].present > 0.0 and world.player.energy < _LOW_ENERGY:
        way = TO_ENERGY
    elif is_calm and ways[TO_WEAPON].present > 0.0:
        way = TO_WEAPON
    elif world.exit_open:
        way = TO_EXIT
    elif is_calm:
        way = TO_MONSTER
    else:
        return
    errand, chosen = seen.errand, ways[way]
    errand.present, errand.x, errand.y = chosen.present, chosen.x, chosen.y
    errand.distance, errand.blocked = chosen.distance, chosen.blocked


@rule
def observe_pickups(world: World, ahead: Prediction, seen: PickupsSeen) -> None:
    """Show the nearest orb and the nearest weapon, in a straight line."""
    orb = weapon = kit.EMPTY_RANKING
    for i in range(world.pickup_count):
        pickup = world.pickups[i]
        dx, dy = pickup.x - ahead.x, pickup.y - ahead.y
        if pickup.weapon == NO_WEAPON:
            orb = ranked(orb, i, 16.0 * (dx * dx + dy * dy))
        else:
            weapon = ranked(weapon, i, 16.0 * (dx * dx + dy * dy))
    if index_at(orb, 0) >= 0:
        pickup = world.pickups[index_at(orb, 0)]
        point(seen.energy, pickup.x - ahead.x, pickup.y - ahead.y)
        seen.energy.amount = softsign(pickup.energy, HALF_ENERGY)
    if index_at(weapon, 0) >= 0:
        pickup = world.pickups[index_at(weapon, 0)]
        point(seen.weapon, pickup.x - ahead.x, pickup.y - ahead.y)
        seen.weapon.amount = (pickup.weapon + 1) / len(WEAPONS)


@rule
def observe_omen(world: World, ahead: Prediction, seen: OmenSeen) -> None:
    omen, grid = world.omen, world.grid
    if omen.ticks == 0:
        return
    seen.soon = 1.0 - softsign(max(0, omen.ticks - ahead.ticks), HALF_TICKS)
    seen.damage = softsign(omen.damage, HALF_DAMAGE)
    if not has(grid, cell_at(grid, ahead.x, ahead.y), LIT):
        return
    nearest, best_x, best_y = _FAR, 0.0, 0.0
    for row in range(int(ahead.y) - _ESCAPE_WITHIN, int(ahead.y) + _ESCAPE_WITHIN + 1):
        for column in range(int(ahead.x) - _ESCAPE_WITHIN, int(ahead.x) + _ESCAPE_WITHIN + 1):
            dx, dy = column + 0.5 - ahead.x, row + 0.5 - ahead.y
            if dx * dx + dy * dy < nearest and tile_of(grid, cell_of(grid, column, row)) == FLOOR:
                nearest, best_x, best_y = dx * dx + dy * dy, dx, dy
    if nearest < _FAR:
        point(seen.escape, best_x, best_y)


@rule
def observe_moves(grid: Grid, ahead: Prediction, seen: Observation) -> None:
    seen.moves[0].lit = flag(has(grid, cell_at(grid, ahead.x, ahead.y), LIT))
    for index in range(1, len(DIRECTIONS)):
        (x, y), move = DIRECTIONS[index], seen.moves[index]
        move.lit = seen.moves[0].lit
        for probe in range(1, _PROBES + 1):
            cell = cell_at(grid, ahead.x + x * _PROBE * probe, ahead.y + y * _PROBE * probe)
            tile = tile_of(grid, cell)
            if tile & STOPS_BODIES:
                break
            move.room = probe / _PROBES
            if probe == 1:
                move.lit = flag(tile & LIT != 0)


@rule
def observe_spikes(grid: Grid, ahead: Prediction, radius: float, seen: Observation) -> None:
    any_near = False
    for index in range(WINDOW * WINDOW):
        any_near |= seen.tiles[index].blocks < 0.0
    for index in range(1, len(DIRECTIONS) if any_near else 0):
        x, y = DIRECTIONS[index]
        if covers_spikes(grid, ahead.x + x * _ONE_STEP, ahead.y + y * _ONE_STEP, radius):
            seen.moves[index].spikes = 1.0
        elif covers_spikes(grid, ahead.x + x, ahead.y + y, radius):
            seen.moves[index].spikes = 0.5


@rule
def covers_spikes(grid: Grid, x: float, y: float, radius: float) -> bool:
    tiles = 0
    for corner_x in (x - radius, x + radius):
        for corner_y in (y - radius, y + radius):
            tiles |= tile_of(grid, cell_at(grid, corner_x, corner_y))
    return tiles & HURTS != 0


@rule
def observe_enemies(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    nearest = kit.EMPTY_RANKING
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        dx, dy = enemy_offset(enemy, ahead)
        gap = length(dx, dy) - enemy.radius
        nearest = ranked(nearest, i, _SCORES_PER_TILE * max(0.0, gap))
        is_near = enemy.hunting and gap < _CROWD_REACH + _CROWD_STEP
        if is_near and params.monsters[enemy.kind].projectile_speed == 0.0:
            add_crowding(seen.moves, dx, dy, _PROBE * _PROBES, _CROWD_STEP, _CROWD_REACH, 0.8)
    for rank in range(RANKS):
        if index_at(nearest, rank) >= 0:
            enemy = world.enemies[index_at(nearest, rank)]
            observe_enemy(world, enemy, ahead, params, seen.enemies[rank])


@rule
def is_in_sight(world: World, ahead: Prediction, dx: float, dy: float) -> bool:
    return trace(world.grid, ahead.x, ahead.y, dx, dy, STOPS_SHOTS)[1] == NO_CELL


@rule
def observe_enemy(
    world: World, enemy: Enemy, ahead: Prediction, params: Params, seen: EnemySeen
) -> None:
    dx, dy = enemy_offset(enemy, ahead)
    point(seen, dx, dy)
    seen.distance = softsign(length(dx, dy) - enemy.radius, HALF_DISTANCE)
    seen.in_sight = flag(is_in_sight(world, ahead, dx, dy))
    seen.can_be_hurt = flag(can_be_hurt(enemy))
    seen.hp = softsign(enemy.hp, HALF_ENEMY_HP)
    if enemy.role == Role.MONSTER and not enemy.frozen:
        kind = params.monsters[enemy.kind]
        seen.damage = softsign(kind.damage, HALF_DAMAGE)
        seen.range = softsign(kind.range, HALF_DISTANCE)
        seen.speed = softsign(kind.speed, HALF_SPEED)
        seen.vx, seen.vy = softsign(enemy.moved_x, HALF_SPEED), softsign(enemy.moved_y, HALF_SPEED)
        if enemy.windup_ticks > 0:
            seen.strikes_soon = 1.0 - softsign(enemy.windup_ticks, HALF_TICKS)
        seen.resting = softsign(max(0, enemy.rest_ticks - ahead.ticks), HALF_TICKS)


@rule
def observe_target(
    world: World, ahead: Prediction, weapon: int, errand: WaySeen, params: Params, seen: TargetSeen
) -> None:
    chosen, least, aim_x, aim_y = -1, _FAR, 0.0, 0.0
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        dx, dy = enemy_offset(enemy, ahead)
        gap = length(dx, dy) - enemy.radius
        if gap < least and can_be_hurt(enemy) and is_in_sight(world, ahead, dx, dy):
            chosen, least, aim_x, aim_y = i, gap, dx, dy
    if chosen < 0:
        if errand.blocked > 0.0:
            point(seen, float(errand.x), float(errand.y))
        return
    target, speed = world.enemies[chosen], params.weapons.by_number[weapon].speed
    flight = max(0.0, least) / speed if speed > 0.0 else 0.0
    point(seen, aim_x + target.moved_x * flight, aim_y + target.moved_y * flight)
    seen.distance, seen.hp = softsign(least, HALF_DISTANCE), softsign(target.hp, HALF_ENEMY_HP)
    company = 0.0
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if i != chosen and can_be_hurt(enemy):
            apart = length(enemy.x - target.x, enemy.y - target.y)
            company += max(0.0, 1.0 - apart / max(params.weapons.explosion.reach, kit.SLACK))
    seen.company = softsign(company, 1.0)


@rule
def observe_projectiles(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    """Show the most threatening of the nearby projectiles, and each move's danger."""
    worst, touching = kit.EMPTY_RANKING, world.player.radius + PROJECTILE_RADIUS
    for i in range(world.projectile_count):
        projectile = world.projectiles[i]
        dx, dy = projectile_offset(projectile, ahead)
        if dx * dx + dy * dy < _PROJECTILE_REACH * _PROJECTILE_REACH:
            miss, ticks = kit.closest_pass(dx, dy, projectile.vx, projectile.vy, 1e3)
            worst = ranked(worst, i, _SCORES_PER_TILE * miss + ticks)
            observe_danger(projectile, dx, dy, touching, params, seen)
    for rank in range(RANKS):
        if index_at(worst, rank) >= 0:
            projectile = world.projectiles[index_at(worst, rank)]
            observe_projectile(projectile, ahead, touching, seen.bolts[rank])


@rule
def observe_danger(
    projectile: Projectile, dx: float, dy: float, touching: float, params: Params, seen: Observation
) -> None:
    for index in range(len(DIRECTIONS)):
        (x, y), move = DIRECTIONS[index], seen.moves[index]
        speed = params.hero.speed * float(move.room)
        vx, vy = projectile.vx - x * speed, projectile.vy - y * speed
        danger = danger_of(dx, dy, vx, vy, touching, _PROJECTILE_MARGIN, _PROJECTILE_TICKS)
        move.bolts = max(float(move.bolts), danger)


@rule
def observe_projectile(
    projectile: Projectile, ahead: Prediction, touching: float, seen: ProjectileSeen
) -> None:
    dx, dy = projectile_offset(projectile, ahead)
    miss, _ = kit.closest_pass(dx, dy, projectile.vx, projectile.vy, math.inf)
    point(seen, dx, dy)
    seen.vx, seen.vy = softsign(projectile.vx, HALF_SPEED), softsign(projectile.vy, HALF_SPEED)
    seen.miss_by = softsign(miss - touching, 1.0)
