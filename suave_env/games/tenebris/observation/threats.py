"""What an agent sees of enemies and projectiles, and what each move would make of them."""

from suave_env.games.tenebris.observation.entries import (
    HALF_DAMAGE,
    HALF_DISTANCE,
    HALF_ENEMY_HP,
    HALF_SPEED,
    HALF_TICKS,
    EnemySeen,
    Observation,
    Prediction,
    ProjectileSeen,
    TargetSeen,
    WaySeen,
    enemy_offset,
    point,
)
from suave_env.games.tenebris.observation.ground import PROBE, PROBES
from suave_env.games.tenebris.rules.damage import can_be_hurt
from suave_env.games.tenebris.rules.projectiles import PROJECTILE_RADIUS
from suave_env.games.tenebris.settings import Params
from suave_env.games.tenebris.terrain import STOPS_SHOTS
from suave_env.games.tenebris.world import Enemy, Projectile, Role, World
from suave_env.kit import (
    EMPTY_RANKING,
    RANKS,
    SLACK,
    closest_pass,
    closest_time,
    flag,
    index_at,
    length,
    ranked,
    rule,
    softsign,
)
from suave_env.parts.compass import DIRECTIONS
from suave_env.parts.prediction import danger_of, more_crowded, projectile_offset
from suave_env.parts.tiles import NO_CELL, trace

_CROWD_REACH = 2.5
_CROWD_STEP = 1.2  # how far a move is taken to lead
_PROJECTILE_TICKS = 30.0  # how long a move is taken to be held
_PROJECTILE_MARGIN = 0.4
_PROJECTILE_REACH = 7.0
_SCORES_PER_TILE = 64.0
_FAR = 1e9


@rule
def observe_enemies(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    nearest = EMPTY_RANKING
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        dx, dy = enemy_offset(enemy, ahead)
        gap = length(dx, dy) - enemy.radius
        nearest = ranked(nearest, i, _SCORES_PER_TILE * max(0.0, gap))
        if (
            enemy.hunting
            and gap < _CROWD_REACH + _CROWD_STEP
            and params.monsters[enemy.kind].projectile_speed == 0.0
        ):
            observe_crowd(dx, dy, seen)
    for rank in range(RANKS):
        if index_at(nearest, rank) >= 0:
            observe_enemy(
                world, world.enemies[index_at(nearest, rank)], ahead, params, seen.enemies[rank]
            )


@rule
def observe_crowd(dx: float, dy: float, seen: Observation) -> None:
    for index in range(len(DIRECTIONS)):
        (x, y), move = DIRECTIONS[index], seen.moves[index]
        step = min(_CROWD_STEP, float(move.room) * PROBE * PROBES)
        x, y = dx - x * step, dy - y * step
        move.crowd = more_crowded(float(move.crowd), x, y, _CROWD_REACH, 0.8)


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
    seen.in_sight, seen.can_be_hurt = (
        flag(is_in_sight(world, ahead, dx, dy)),
        flag(can_be_hurt(enemy)),
    )
    seen.hp = softsign(enemy.hp, HALF_ENEMY_HP)
    if enemy.role == Role.MONSTER and not enemy.frozen:
        kind = params.monsters[enemy.kind]
        seen.damage, seen.range = (
            softsign(kind.damage, HALF_DAMAGE),
            softsign(kind.range, HALF_DISTANCE),
        )
        seen.speed = softsign(kind.speed, HALF_SPEED)
        seen.vx, seen.vy = softsign(enemy.moved_x, HALF_SPEED), softsign(enemy.moved_y, HALF_SPEED)
        seen.strikes_soon = (
            1.0 - softsign(enemy.windup_ticks, HALF_TICKS) if enemy.windup_ticks else 0.0
        )
        seen.resting = softsign(max(0, enemy.rest_ticks - ahead.ticks), HALF_TICKS)


@rule
def observe_target(
    world: World, ahead: Prediction, errand: WaySeen, params: Params, seen: TargetSeen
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
    target, speed = world.enemies[chosen], params.weapons.by_number[ahead.weapon].speed
    flight = max(0.0, least) / speed if speed > 0.0 else 0.0
    point(seen, aim_x + target.moved_x * flight, aim_y + target.moved_y * flight)
    seen.distance, seen.hp = softsign(least, HALF_DISTANCE), softsign(target.hp, HALF_ENEMY_HP)
    company = 0.0
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if i != chosen and can_be_hurt(enemy):
            apart = length(enemy.x - target.x, enemy.y - target.y)
            company += max(0.0, 1.0 - apart / max(params.weapons.explosion.reach, SLACK))
    seen.company = softsign(company, 1.0)


@rule
def observe_projectiles(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    """Those within reach, the nearest in aim and time first."""
    worst, touching = EMPTY_RANKING, world.player.radius + PROJECTILE_RADIUS
    for i in range(world.projectile_count):
        projectile = world.projectiles[i]
        dx, dy = projectile_offset(projectile, ahead)
        if dx * dx + dy * dy < _PROJECTILE_REACH * _PROJECTILE_REACH:
            miss, ticks = closest_pass(dx, dy, projectile.vx, projectile.vy, 1e3)
            worst = ranked(worst, i, _SCORES_PER_TILE * miss + ticks)
            observe_danger(projectile, dx, dy, touching, params, seen)
    for rank in range(RANKS):
        if index_at(worst, rank) >= 0:
            observe_projectile(
                world.projectiles[index_at(worst, rank)], ahead, touching, seen.bolts[rank]
            )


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
    ticks = closest_time(dx, dy, projectile.vx, projectile.vy)
    point(seen, dx, dy)
    seen.vx, seen.vy = softsign(projectile.vx, HALF_SPEED), softsign(projectile.vy, HALF_SPEED)
    seen.miss_by = softsign(
        length(dx + projectile.vx * ticks, dy + projectile.vy * ticks) - touching, 1.0
    )
