"""What an agent sees: the entries of the observation, and the rules that fill them in.

Amounts without an upper end are scaled to x / (x + half), so `half` reads as 0.5. Directions
and distances are from where the player will be when a command pressed now arrives.
"""

from typing import Annotated

from suave_env import kit
from suave_env.games.oblivion import arena
from suave_env.games.oblivion.arena import BLOCK, HEIGHT, TILE, WIDTH
from suave_env.games.oblivion.rules.enemies import PROJECTILE_RADIUS, find_boss, range_of
from suave_env.games.oblivion.rules.player import can_use
from suave_env.games.oblivion.settings import ABILITIES, ANY_DISTANCE, SLOTS, EnemyKind, Params
from suave_env.games.oblivion.world import TO_PLAYER, Enemy, Player, Projectile, World
from suave_env.kit import RANKS, Signal, flag, index_at, length, polar, ranked, rule, softsign
from suave_env.parts.compass import DIRECTIONS, MOVE_NAMES, Heading, head_for
from suave_env.parts.paths import downhill, steps_from
from suave_env.parts.prediction import (
    Prediction,
    add_crowding,
    danger_of,
    expected_offset,
    projectile_offset,
)
from suave_env.parts.tiles import NO_CELL, centre_of

HALF_HP = 100.0
HALF_DAMAGE = 30.0
HALF_COUNT = 4.0
HALF_DISTANCE = 12.0
HALF_SPEED = 0.25  # units per tick
HALF_TICKS = 30.0
HALF_COOLDOWN_TICKS = 180.0
HALF_TICKS_LEFT = 7200.0
PROJECTILES_SEEN = 2

SCORES_PER_UNIT = 16.0
FULL_ROOM = 12.0

_CROWD_REACH = 10.0
_CROWD_STEP = 4.0  # how far a move is taken to lead
_MARGIN = 1.2  # outside a blow or a projectile, over which its danger fades
_PROJECTILE_TICKS = 40.0  # how long a move is taken to be held
_PROJECTILE_REACH = 22.0

_OUT_OF_SIGHT = 15.0  # units by which such an enemy counts as farther off
_FIRST_STEP = 2  # tiles


class AbilitySeen(kit.Record):
    cooldown: Signal
    ready: Annotated[kit.Array[Signal], ABILITIES]  # 1 for the one in this slot, if it can be used


class PlayerSeen(kit.Record):
    hp: Signal
    hp_share: Signal
    energy_share: Signal
    speed: Signal
    power: Signal
    attack_time: Signal  # from one attack to the next
    range: Signal
    swings: Signal  # 1 with a sword
    cooldown: Signal
    shield: Signal  # its time left
    x: Signal  # -1 and 1 are the arena's edges
    y: Signal
    heading_x: Signal  # the last move, which enemies that aim ahead go by
    heading_y: Signal
    abilities: Annotated[kit.Array[AbilitySeen], SLOTS]


class LevelSeen(kit.Record):
    time_left: Signal
    enemies: Signal
    waiting: Signal
    in_blast: Signal  # the enemies that a blast would reach
    boss_hp_share: Signal
    ring_soon: Signal  # rises to 1 as the boss's next ring nears


class TargetSeen(Heading):
    """The nearest enemy, one in the line of fire before others, and where to aim to meet it."""

    in_reach: Signal  # in the line of fire, and within the weapon's range
    hp: Signal
    way_x: Signal  # which way to walk to reach it, round any obstacle
    way_y: Signal


class MoveSeen(kit.Record):
    """What holding one move for a moment would lead to."""

    room: Signal  # 1 if nothing is in the way for 12 units
    blows: Signal  # how surely and how hard those now marked would hit
    orbs: Signal  # 1 if one is about to hit
    crowd: Signal  # how near it leads to enemies


class EnemySeen(Heading):
    """`distance` is to its edge."""

    hp: Signal
    power: Signal
    range: Signal
    speed: Signal
    vx: Signal
    vy: Signal
    winding_up: Signal
    resting: Signal  # until it may wind up again


class BlowSeen(Heading):
    depth: Signal  # how far inside its disc the player is; negative outside
    soon: Signal
    power: Signal


class ProjectileSeen(Heading):
    vx: Signal
    vy: Signal


class Observation(kit.BaseObservation):
    hero: PlayerSeen
    level: LevelSeen
    target: TargetSeen
    moves: Annotated[kit.Array[MoveSeen], MOVE_NAMES]
    enemies: Annotated[kit.Array[EnemySeen], RANKS]
    blows: Annotated[kit.Array[BlowSeen], RANKS]
    orbs: Annotated[kit.Array[ProjectileSeen], PROJECTILES_SEEN]


@rule
def predict(world: World, inputs: kit.InputQueue) -> Prediction:
    player = world.player
    x, y = player.x, player.y
    for ahead in range(inputs.delay_ticks):
        dx, dy = kit.pending_move(inputs, world.tick, ahead)
        x, y = arena.walked(world.grid, x, y, dx * player.speed, dy * player.speed, player.radius)
    return Prediction(inputs.delay_ticks, x, y)


@rule
def enemy_offset(enemy: Enemy, ahead: Prediction) -> tuple[float, float]:
    """The offset from the player's predicted position to the enemy's."""
    return expected_offset(enemy, enemy.x - ahead.x, enemy.y - ahead.y, ahead.ticks)


@rule
def observe_room(world: World, ahead: Prediction, seen: Observation) -> None:
    probe = FULL_ROOM + world.player.radius
    for index in range(1, len(DIRECTIONS)):
        x, y = DIRECTIONS[index]
        free = probe * arena.free_share(world.grid, ahead.x, ahead.y, x * probe, y * probe)
        clearance = world.player.radius / max(abs(x), abs(y))
        seen.moves[index].room = 1.0 if free == probe else max(0.0, free - clearance) / FULL_ROOM


@rule
def observe_blows(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    """Show the nearest marked blows that a command given now is in time to dodge."""
    nearest = kit.EMPTY_RANKING
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if enemy.windup_ticks > ahead.ticks and not enemy.frozen:
            dx, dy = enemy.blow.x - ahead.x, enemy.blow.y - ahead.y
            nearest = ranked(nearest, i, SCORES_PER_UNIT * length(dx, dy))
            walk = world.player.speed * (enemy.windup_ticks - ahead.ticks)
            add_blow_danger(dx, dy, walk, params.enemies[enemy.kind], seen)
    for rank in range(RANKS):
        if index_at(nearest, rank) >= 0:
            observe_blow(world.enemies[index_at(nearest, rank)], ahead, params, seen.blows[rank])


@rule
def add_blow_danger(dx: float, dy: float, walk: float, kind: EnemyKind, seen: Observation) -> None:
    """Add a blow to each move's danger. `walk` is how far the player can get before it lands."""
    weight = 0.3 + 0.7 * softsign(kind.power, HALF_DAMAGE)
    for index in range(len(DIRECTIONS)):
        (x, y), move = DIRECTIONS[index], seen.moves[index]
        step = min(walk, float(move.room) * FULL_ROOM)
        outside = length(dx - x * step, dy - y * step) - kind.blow_radius
        danger = weight * kit.clamp(1.0 - outside * (1.0 / _MARGIN), 0.0, 1.0)
        move.blows = float(move.blows) + (1.0 - float(move.blows)) * danger


@rule
def observe_blow(enemy: Enemy, ahead: Prediction, params: Params, seen: BlowSeen) -> None:
    dx, dy, kind = enemy.blow.x - ahead.x, enemy.blow.y - ahead.y, params.enemies[enemy.kind]
    head_for(seen, dx, dy, HALF_DISTANCE)
    seen.depth = softsign(kind.blow_radius - length(dx, dy), 2.0 * _MARGIN)
    seen.soon = 1.0 - softsign(enemy.windup_ticks - ahead.ticks, HALF_TICKS)
    seen.power = softsign(kind.power, HALF_DAMAGE)


@rule
def observe_projectiles(world: World, ahead: Prediction, seen: Observation) -> None:
    """Show the most threatening of the nearby projectiles, and each move's danger."""
    worst = kit.EMPTY_RANKING
    for i in range(world.projectile_count):
        projectile = world.projectiles[i]
        dx, dy = projectile_offset(projectile, ahead)
        if dx * dx + dy * dy < _PROJECTILE_REACH * _PROJECTILE_REACH:
            miss, ticks = kit.closest_pass(dx, dy, projectile.vx, projectile.vy, 1e3)
            worst = ranked(worst, i, SCORES_PER_UNIT * miss + ticks)
            add_projectile_danger(projectile, dx, dy, world.player, seen)
    for rank in range(PROJECTILES_SEEN):
        if index_at(worst, rank) >= 0:
            projectile, entry = world.projectiles[index_at(worst, rank)], seen.orbs[rank]
            dx, dy = projectile_offset(projectile, ahead)
            head_for(entry, dx, dy, HALF_DISTANCE)
            entry.vx = softsign(projectile.vx, HALF_SPEED)
            entry.vy = softsign(projectile.vy, HALF_SPEED)


@rule
def add_projectile_danger(
    projectile: Projectile, dx: float, dy: float, player: Player, seen: Observation
) -> None:
    touching = player.radius + PROJECTILE_RADIUS
    for index in range(len(DIRECTIONS)):
        (x, y), move = DIRECTIONS[index], seen.moves[index]
        speed = player.speed * float(move.room)
        vx, vy = projectile.vx - x * speed, projectile.vy - y * speed
        danger = danger_of(dx, dy, vx, vy, touching, _MARGIN, _PROJECTILE_TICKS)
        move.orbs = max(float(move.orbs), danger)


@rule
def observe_enemies(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    nearest, in_blast = kit.EMPTY_RANKING, 0
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        dx, dy = enemy_offset(enemy, ahead)
        gap = length(dx, dy) - enemy.radius
        nearest = ranked(nearest, i, SCORES_PER_UNIT * max(0.0, gap))
        in_blast += int(gap <= params.abilities.blast.radius)
        if gap < _CROWD_REACH + _CROWD_STEP:
            add_crowding(seen.moves, dx, dy, FULL_ROOM, _CROWD_STEP, _CROWD_REACH, 0.5)
    seen.level.in_blast = softsign(in_blast, HALF_COUNT)
    for rank in range(RANKS):
        if index_at(nearest, rank) >= 0:
            observe_enemy(world.enemies[index_at(nearest, rank)], ahead, params, seen.enemies[rank])


@rule
def observe_enemy(enemy: Enemy, ahead: Prediction, params: Params, seen: EnemySeen) -> None:
    dx, dy = enemy_offset(enemy, ahead)
    distance, seen.x, seen.y = polar(dx, dy)
    seen.present, seen.distance = 1.0, softsign(distance - enemy.radius, HALF_DISTANCE)
    seen.hp = softsign(enemy.hp, HALF_HP)
    if not enemy.frozen:
        seen.power = softsign(params.enemies[enemy.kind].power, HALF_DAMAGE)
        seen.range = softsign(range_of(enemy, params), HALF_DISTANCE)
        seen.speed = softsign(enemy.speed, HALF_SPEED)
        seen.vx, seen.vy = softsign(enemy.moved_x, HALF_SPEED), softsign(enemy.moved_y, HALF_SPEED)
        seen.winding_up = flag(enemy.windup_ticks > ahead.ticks)
        ticks = max(enemy.rest_ticks, enemy.emerge_ticks)
        seen.resting = softsign(max(0, ticks - ahead.ticks), HALF_TICKS)


@rule
def observe_target(world: World, ahead: Prediction, params: Params, seen: TargetSeen) -> None:
    chosen, least, in_sight = -1, ANY_DISTANCE, False
    for i in range(world.enemy_count):
        dx, dy = enemy_offset(world.enemies[i], ahead)
        distance, x, y = polar(dx, dy)
        gap = max(0.0, distance - world.enemies[i].radius)
        if gap < least:
            is_seen = arena.free_share(world.grid, ahead.x, ahead.y, x * gap, y * gap) == 1.0
            gap += 0.0 if is_seen else _OUT_OF_SIGHT
            if gap < least:
                chosen, least, in_sight = i, gap, is_seen
    if chosen < 0:
        return
    target, speed = world.enemies[chosen], params.weapon.speed
    dx, dy = enemy_offset(target, ahead)
    gap = max(0.0, length(dx, dy) - target.radius)
    flight = gap / speed if speed > 0.0 else 0.0
    _, seen.x, seen.y = polar(dx + target.moved_x * flight, dy + target.moved_y * flight)
    seen.present, seen.distance = 1.0, softsign(gap, HALF_DISTANCE)
    seen.in_reach = flag(in_sight and gap <= params.player_class.max_range)
    seen.hp = softsign(target.hp, HALF_HP)
    if not in_sight and world.player_cell != NO_CELL:
        x, y = first_step_to(world, target)
        dx, dy = x - ahead.x, y - ahead.y
    _, seen.way_x, seen.way_y = polar(dx, dy)


@rule
def first_step_to(world: World, enemy: Enemy) -> tuple[float, float]:
    """Where to walk first to reach an enemy: near the end of its own path to the player."""
    grid, cell = world.grid, arena.cell_under(world.grid, enemy.x, enemy.y)
    while steps_from(world.paths, TO_PLAYER, cell) > _FIRST_STEP:
        cell, before = downhill(world.paths, TO_PLAYER, grid, cell, BLOCK), cell
        if cell == before:
            break
    x, y = centre_of(grid, cell)
    return x * TILE, y * TILE


@rule
def observe(world: World, params: Params, seen: Observation, inputs: kit.InputQueue) -> None:
    ahead = predict(world, inputs)
    kit.wipe(seen)
    observe_player(world.player, ahead, params, seen.hero)
    observe_level(world, ahead, seen.level)
    observe_room(world, ahead, seen)
    observe_enemies(world, ahead, params, seen)
    observe_target(world, ahead, params, seen.target)
    observe_blows(world, ahead, params, seen)
    observe_projectiles(world, ahead, seen)


@rule
def observe_player(player: Player, ahead: Prediction, params: Params, seen: PlayerSeen) -> None:
    seen.hp, seen.hp_share = softsign(player.hp, HALF_HP), player.hp / player.max_hp
    seen.energy_share = player.energy / params.player_class.energy
    seen.speed = softsign(player.speed, HALF_SPEED)
    seen.power = softsign(player.damage, HALF_DAMAGE)
    seen.attack_time = softsign(player.attack_ticks, HALF_TICKS)
    seen.range = softsign(params.player_class.max_range, HALF_DISTANCE)
    seen.swings = flag(params.weapon.speed == 0.0)
    seen.cooldown = softsign(max(0, player.cooldown_ticks - ahead.ticks), HALF_TICKS)
    seen.shield = softsign(max(0, player.shield_ticks - ahead.ticks), HALF_TICKS)
    seen.x, seen.y = 2.0 * ahead.x / WIDTH - 1.0, 2.0 * ahead.y / HEIGHT - 1.0
    seen.heading_x = softsign(player.moved_x, HALF_SPEED)
    seen.heading_y = softsign(player.moved_y, HALF_SPEED)
    for slot in range(len(SLOTS)):
        ability, ticks = seen.abilities[slot], max(0, player.ability_ticks[slot] - ahead.ticks)
        ability.cooldown = softsign(ticks, HALF_COOLDOWN_TICKS)
        is_ready = can_use(player, slot, ahead.ticks, params)
        ability.ready[params.hero.abilities.ids[slot]] = flag(is_ready)


@rule
def observe_level(world: World, ahead: Prediction, seen: LevelSeen) -> None:
    seen.time_left = softsign(world.ticks_left, HALF_TICKS_LEFT)
    seen.enemies = softsign(world.enemy_count, HALF_COUNT)
    seen.waiting = softsign(world.waiting + int(world.boss_waiting), HALF_COUNT)
    boss = find_boss(world)
    if boss >= 0:
        seen.boss_hp_share = world.enemies[boss].hp / world.enemies[boss].max_hp
        seen.ring_soon = 1.0 - softsign(max(0, world.ring_ticks - ahead.ticks), HALF_TICKS)
