"""What an agent sees of blows and projectiles, and what each move would make of them."""

from suave_env.games.oblivion.arena import free_share
from suave_env.games.oblivion.observation.entries import (
    HALF_DAMAGE,
    HALF_DISTANCE,
    HALF_SPEED,
    HALF_TICKS,
    PROJECTILES_SEEN,
    BlowSeen,
    Observation,
)
from suave_env.games.oblivion.observation.prediction import Prediction
from suave_env.games.oblivion.rules.boss import PROJECTILE_RADIUS
from suave_env.games.oblivion.settings import EnemyKind, Params
from suave_env.games.oblivion.world import Enemy, Player, Projectile, World
from suave_env.kit import (
    EMPTY_RANKING,
    RANKS,
    clamp,
    closest_pass,
    index_at,
    length,
    ranked,
    rule,
    softsign,
)
from suave_env.parts.compass import DIRECTIONS, head_for
from suave_env.parts.prediction import danger_of, more_crowded, projectile_offset

SCORES_PER_UNIT = 16.0
FULL_ROOM = 12.0

_CROWD_REACH = 10.0
_CROWD_STEP = 4.0  # how far a move is taken to lead
_MARGIN = 1.2  # outside a blow or a projectile, over which its danger fades
_PROJECTILE_TICKS = 40.0  # how long a move is taken to be held
_PROJECTILE_REACH = 22.0


@rule
def observe_room(world: World, ahead: Prediction, seen: Observation) -> None:
    probe = FULL_ROOM + world.player.radius
    for index in range(1, len(DIRECTIONS)):
        x, y = DIRECTIONS[index]
        free = probe * free_share(world.grid, ahead.x, ahead.y, x * probe, y * probe)
        clearance = world.player.radius / max(abs(x), abs(y))
        seen.moves[index].room = 1.0 if free == probe else max(0.0, free - clearance) / FULL_ROOM


@rule
def add_crowding(dx: float, dy: float, gap: float, seen: Observation) -> None:
    for index in range(len(DIRECTIONS) if gap < _CROWD_REACH + _CROWD_STEP else 0):
        (x, y), move = DIRECTIONS[index], seen.moves[index]
        step = min(_CROWD_STEP, float(move.room) * FULL_ROOM)
        x, y = dx - x * step, dy - y * step
        move.crowd = more_crowded(float(move.crowd), x, y, _CROWD_REACH, 0.5)


@rule
def observe_blows(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    """Those that a command pressed now is in time for, the nearest first."""
    nearest = EMPTY_RANKING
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
    """`walk` is how far the player can get before it lands."""
    weight = 0.3 + 0.7 * softsign(kind.power, HALF_DAMAGE)
    for index in range(len(DIRECTIONS)):
        (x, y), move = DIRECTIONS[index], seen.moves[index]
        step = min(walk, float(move.room) * FULL_ROOM)
        outside = length(dx - x * step, dy - y * step) - kind.blow_radius
        danger = weight * clamp(1.0 - outside * (1.0 / _MARGIN), 0.0, 1.0)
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
    """Those within reach, the nearest in aim and time first."""
    worst = EMPTY_RANKING
    for i in range(world.projectile_count):
        projectile = world.projectiles[i]
        dx, dy = projectile_offset(projectile, ahead)
        if dx * dx + dy * dy < _PROJECTILE_REACH * _PROJECTILE_REACH:
            miss, ticks = closest_pass(dx, dy, projectile.vx, projectile.vy, 1e3)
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
