"""What an agent sees: the player, the nearest enemies, and the most threatening projectiles.

Amounts without an upper end are softened to x / (x + half), so `half` reads as 0.5. Offsets
and directions are from the player. Under human limits, the player and the projectiles are
carried forward to when a command pressed now will arrive (`foresight.py`).
"""

from typing import Annotated

from suave_env.engine.compiling import rule
from suave_env.engine.game import AnyObservation
from suave_env.engine.geometry import clamp, closest_time, length, polar
from suave_env.engine.limits import Hands, LimitsSeen
from suave_env.engine.ranking import EMPTY_RANKING, RANKS, index_at, ranked
from suave_env.engine.records import Array, Record, Signal
from suave_env.engine.signals import flag, soften
from suave_env.engine.wiping import wipe
from suave_env.games.suave.controls import CONTROLS
from suave_env.games.suave.foresight import Foresight, foresee
from suave_env.games.suave.params import Params
from suave_env.games.suave.rules.enemies import in_combat
from suave_env.games.suave.rules.projectiles import ring_radius
from suave_env.games.suave.rules.sword import swing_dmg
from suave_env.games.suave.world import Enemy, Player, Projectile, World

HALF_HP = 15.0
HALF_ENEMY_HP = 25.0
HALF_DMG = 3.0
HALF_COUNT = 4.0
HALF_DISTANCE = 200.0
HALF_GAP = 40.0
HALF_RADIUS = 16.0
HALF_SPEED = 5.0  # pixels per tick
HALF_TICKS = 20.0
HALF_TICKS_LEFT = 1800.0
FULL_MISS = 48.0  # the offset of a closest approach that reads as 1

_PIXELS_PER_TICK_OF_WARNING = 3.0  # how a threat's nearness in time weighs against its aim


class PlayerSeen(Record):
    x: Signal  # -1 and 1 are the walls
    y: Signal
    aim_x: Signal
    aim_y: Signal
    hp: Signal
    hp_share: Signal
    swing_dmg: Signal
    invincible: Signal
    swinging: Signal
    swing_cooldown: Signal
    parry_cooldown: Signal  # 1 when there is no parry
    dashing: Signal
    dash_cooldown: Signal  # 1 when there is no dash
    speed: Signal
    swing_period: Signal
    near_miss_gain: Signal  # the bonus per DMG; 0 when there are no near misses


class FightSeen(Record):
    time_left: Signal
    enemies_left: Signal
    enemies_in_combat: Signal
    enemy_hp_share: Signal
    projectiles: Signal
    crowd_x: Signal  # the mean direction of all enemies
    crowd_y: Signal


class EnemySeen(Record):
    present: Signal
    toward_x: Signal
    toward_y: Signal
    distance: Signal
    beyond_reach: Signal  # of a swing; negative within it
    beyond_range: Signal  # of its fire; negative within it
    hp: Signal
    swing_share: Signal  # of its HP that the next swing would take; 1 kills
    in_combat: Signal
    fire_soon: Signal  # rises to 1 as the shot nears
    fire_delay: Signal
    dmg: Signal
    speed: Signal
    projectile_speed: Signal
    projectile_radius: Signal


class ProjectileSeen(Record):
    present: Signal
    toward_x: Signal
    toward_y: Signal
    nearness: Signal  # 1 at the body's edge
    vx: Signal
    vy: Signal
    soon: Signal  # 1 at its closest approach
    miss_x: Signal  # where that will be, if the player stands still
    miss_y: Signal
    miss_by: Signal  # edge to edge; negative hits
    dmg: Signal
    can_pay: Signal


class SuaveLimitsSeen(LimitsSeen):
    press: Annotated[Array[Signal], CONTROLS.buttons]


class Observation(AnyObservation):
    limits: SuaveLimitsSeen
    player: PlayerSeen
    fight: FightSeen
    enemies: Annotated[Array[EnemySeen], RANKS]
    projectiles: Annotated[Array[ProjectileSeen], RANKS]


@rule
def observe(world: World, hands: Hands, config: Params, seen: Observation) -> None:
    ahead = foresee(world, hands, config)
    observe_player(world.player, ahead, config, seen.player)
    observe_fight(world, seen.fight)
    observe_enemies(world, ahead, config, seen)
    observe_projectiles(world, ahead, config, seen)


@rule
def observe_player(player: Player, ahead: Foresight, config: Params, seen: PlayerSeen) -> None:
    seen.x = 2.0 * ahead.x / config.width - 1.0
    seen.y = 2.0 * ahead.y / config.height - 1.0
    seen.aim_x, seen.aim_y = player.aim_x, player.aim_y
    seen.hp = soften(player.hp, HALF_HP)
    seen.hp_share = player.hp / config.player_hp
    seen.swing_dmg = soften(swing_dmg(player, config), HALF_ENEMY_HP)
    seen.invincible = soften(max(player.invincible_ticks, player.untouchable_ticks), HALF_TICKS)
    seen.swinging = flag(player.swing_ticks > 0)
    seen.swing_cooldown = soften(ahead.swing_cooldown_ticks, HALF_TICKS)
    seen.parry_cooldown = (
        soften(player.parry_cooldown_ticks, HALF_TICKS) if config.parry_enabled else 1.0
    )
    seen.dashing = flag(player.dash_ticks > 0)
    seen.dash_cooldown = (
        soften(ahead.dash_cooldown_ticks, HALF_TICKS) if config.dash_enabled else 1.0
    )
    seen.speed = soften(config.player_speed, HALF_SPEED)
    seen.swing_period = soften(config.swing_cooldown_ticks, HALF_TICKS)
    seen.near_miss_gain = (
        soften(config.bonus_per_dmg, HALF_DMG) if config.near_miss_enabled else 0.0
    )


@rule
def observe_fight(world: World, seen: FightSeen) -> None:
    seen.time_left = soften(world.ticks_left, HALF_TICKS_LEFT)
    seen.enemies_left = soften(world.enemy_count, HALF_COUNT)
    seen.enemies_in_combat = soften(world.enemies_in_combat, HALF_COUNT)
    seen.enemy_hp_share = 1.0 - world.stats.damage_dealt / world.total_enemy_hp
    seen.projectiles = soften(world.projectile_count, HALF_COUNT)


@rule
def observe_enemies(world: World, ahead: Foresight, config: Params, seen: Observation) -> None:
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
            observe_enemy(world.enemies[index], world.player, ahead, config, seen.enemies[rank])
        else:
            wipe(seen.enemies[rank])


@rule
def observe_enemy(
    enemy: Enemy, player: Player, ahead: Foresight, config: Params, seen: EnemySeen
) -> None:
    kind = config.kinds[enemy.kind]
    distance, seen.toward_x, seen.toward_y = polar(enemy.x - ahead.x, enemy.y - ahead.y)
    seen.present = 1.0
    seen.distance = soften(distance, HALF_DISTANCE)
    seen.beyond_reach = soften(distance - enemy.radius - config.swing_reach, HALF_GAP)
    seen.beyond_range = soften(distance - kind.range, HALF_DISTANCE)
    seen.hp = soften(enemy.hp, HALF_ENEMY_HP)
    seen.swing_share = min(1.0, swing_dmg(player, config) / enemy.hp)
    seen.in_combat = flag(in_combat(enemy))
    seen.fire_soon = 0.0 if enemy.frozen else 1.0 - soften(enemy.fire_in_ticks, HALF_TICKS)
    seen.fire_delay = soften(enemy.fire_delay_ticks, 3.0 * HALF_TICKS)
    seen.dmg = soften(enemy.dmg, HALF_DMG)
    seen.speed = 0.0 if enemy.frozen else soften(kind.speed, HALF_SPEED)
    seen.projectile_speed = soften(kind.projectile_speed, HALF_SPEED)
    seen.projectile_radius = soften(kind.projectile_radius, HALF_RADIUS)


@rule
def observe_projectiles(world: World, ahead: Foresight, config: Params, seen: Observation) -> None:
    """Those that are closing in or still in the ring, the nearest in aim and time first."""
    player = world.player
    worst = EMPTY_RANKING
    for i in range(world.projectile_count):
        shot = world.projectiles[i]
        ticks, miss_x, miss_y = closest_approach(shot, ahead)
        miss = length(miss_x, miss_y)
        if ticks > 0.0 or miss <= ring_radius(player, shot, config):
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
def offset_of(shot: Projectile, ahead: Foresight) -> tuple[float, float]:
    return shot.x + shot.vx * ahead.ticks - ahead.x, shot.y + shot.vy * ahead.ticks - ahead.y


@rule
def closest_approach(shot: Projectile, ahead: Foresight) -> tuple[float, float, float]:
    """In how many ticks a projectile is nearest to where the player stands, and its offset then."""
    dx, dy = offset_of(shot, ahead)
    ticks = closest_time(dx, dy, shot.vx, shot.vy)
    return ticks, dx + shot.vx * ticks, dy + shot.vy * ticks


@rule
def observe_projectile(
    shot: Projectile, player: Player, ahead: Foresight, seen: ProjectileSeen
) -> None:
    distance, seen.toward_x, seen.toward_y = polar(*offset_of(shot, ahead))
    ticks, miss_x, miss_y = closest_approach(shot, ahead)
    touching = player.radius + shot.radius
    slowness = 1.0 / (length(shot.vx, shot.vy) + HALF_SPEED)
    seen.present = 1.0
    seen.nearness = 1.0 - soften(max(0.0, distance - touching), 2.0 * HALF_GAP)
    seen.vx, seen.vy = shot.vx * slowness, shot.vy * slowness
    seen.soon = 1.0 - soften(ticks, HALF_TICKS)
    seen.miss_x = clamp(miss_x * (1.0 / FULL_MISS), -1.0, 1.0)
    seen.miss_y = clamp(miss_y * (1.0 / FULL_MISS), -1.0, 1.0)
    seen.miss_by = soften(length(miss_x, miss_y) - touching, HALF_RADIUS)
    seen.dmg = soften(shot.dmg, HALF_DMG)
    seen.can_pay = flag(not shot.settled)
