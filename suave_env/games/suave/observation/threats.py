"""The nearest enemies, and the most threatening projectiles."""

from suave_env.games.suave.observation.entries import (
    FULL_MISS,
    HALF_DAMAGE,
    HALF_DISTANCE,
    HALF_ENEMY_HP,
    HALF_GAP,
    HALF_RADIUS,
    HALF_SPEED,
    HALF_TICKS,
    EnemySeen,
    Observation,
    ProjectileSeen,
)
from suave_env.games.suave.observation.prediction import Prediction
from suave_env.games.suave.rules.enemies import in_combat
from suave_env.games.suave.rules.projectiles import ring_radius
from suave_env.games.suave.rules.sword import swing_damage
from suave_env.games.suave.settings import Params
from suave_env.games.suave.world import Enemy, Player, Projectile, World
from suave_env.kit import (
    EMPTY_RANKING,
    RANKS,
    clamp,
    closest_time,
    flag,
    index_at,
    length,
    polar,
    ranked,
    rule,
    softsign,
    wipe,
)
from suave_env.parts.prediction import projectile_offset

_PIXELS_PER_TICK_OF_WARNING = 3.0  # how a threat's nearness in time weighs against its aim


@rule
def observe_enemies(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    nearest = EMPTY_RANKING
    crowd_x = crowd_y = 0.0
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        distance, x, y = polar(enemy.x - ahead.x, enemy.y - ahead.y)
        nearest = ranked(nearest, i, distance - enemy.radius)
        crowd_x += x
        crowd_y += y
    seen.fight.crowd_x = crowd_x / max(1, world.enemy_count)
    seen.fight.crowd_y = crowd_y / max(1, world.enemy_count)
    for rank in range(RANKS):
        index = index_at(nearest, rank)
        if index >= 0:
            observe_enemy(world.enemies[index], world.player, ahead, params, seen.enemies[rank])
        else:
            wipe(seen.enemies[rank])


@rule
def observe_enemy(
    enemy: Enemy, player: Player, ahead: Prediction, params: Params, seen: EnemySeen
) -> None:
    kind = params.enemies[enemy.kind]
    distance, seen.toward_x, seen.toward_y = polar(enemy.x - ahead.x, enemy.y - ahead.y)
    seen.present = 1.0
    seen.distance = softsign(distance, HALF_DISTANCE)
    seen.beyond_reach = softsign(distance - enemy.radius - params.swing.reach, HALF_GAP)
    seen.beyond_range = softsign(distance - kind.range, HALF_DISTANCE)
    seen.hp = softsign(enemy.hp, HALF_ENEMY_HP)
    seen.swing_share = min(1.0, swing_damage(player, params) / enemy.hp)
    seen.in_combat = flag(in_combat(enemy))
    seen.fire_soon = 0.0 if enemy.frozen else 1.0 - softsign(enemy.fire_in_ticks, HALF_TICKS)
    seen.fire_delay = softsign(enemy.fire_delay_ticks, 3.0 * HALF_TICKS)
    seen.dmg = softsign(enemy.damage, HALF_DAMAGE)
    seen.speed = 0.0 if enemy.frozen else softsign(kind.speed, HALF_SPEED)
    seen.projectile_speed = softsign(kind.projectile_speed, HALF_SPEED)
    seen.projectile_radius = softsign(kind.projectile_radius, HALF_RADIUS)


@rule
def observe_projectiles(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    """Those that are closing in or still in the ring, the nearest in aim and time first."""
    player = world.player
    worst = EMPTY_RANKING
    for i in range(world.projectile_count):
        shot = world.projectiles[i]
        ticks, miss_x, miss_y = closest_approach(shot, ahead)
        miss = length(miss_x, miss_y)
        if ticks > 0.0 or miss <= ring_radius(player, shot, params):
            # The cap keeps a barely moving projectile's score within an integer.
            worst = ranked(
                worst, i, miss - shot.radius + min(ticks, 1e6) * _PIXELS_PER_TICK_OF_WARNING
            )
    for rank in range(RANKS):
        index = index_at(worst, rank)
        if index >= 0:
            observe_projectile(world.projectiles[index], player, ahead, seen.projectiles[rank])
        else:
            wipe(seen.projectiles[rank])


@rule
def closest_approach(shot: Projectile, ahead: Prediction) -> tuple[float, float, float]:
    """In how many ticks a projectile is nearest to where the player stands, and its offset then."""
    dx, dy = projectile_offset(shot, ahead)
    ticks = closest_time(dx, dy, shot.vx, shot.vy)
    return ticks, dx + shot.vx * ticks, dy + shot.vy * ticks


@rule
def observe_projectile(
    shot: Projectile, player: Player, ahead: Prediction, seen: ProjectileSeen
) -> None:
    distance, seen.toward_x, seen.toward_y = polar(*projectile_offset(shot, ahead))
    ticks, miss_x, miss_y = closest_approach(shot, ahead)
    touching = player.radius + shot.radius
    slowness = 1.0 / (length(shot.vx, shot.vy) + HALF_SPEED)
    seen.present = 1.0
    seen.nearness = 1.0 - softsign(max(0.0, distance - touching), 2.0 * HALF_GAP)
    seen.vx, seen.vy = shot.vx * slowness, shot.vy * slowness
    seen.soon = 1.0 - softsign(ticks, HALF_TICKS)
    seen.miss_x = clamp(miss_x * (1.0 / FULL_MISS), -1.0, 1.0)
    seen.miss_y = clamp(miss_y * (1.0 / FULL_MISS), -1.0, 1.0)
    seen.miss_by = softsign(length(miss_x, miss_y) - touching, HALF_RADIUS)
    seen.dmg = softsign(shot.damage, HALF_DAMAGE)
    seen.can_pay = flag(shot.can_pay)
