"""What an agent sees: the entries of the observation, and the rules that fill them in.

Amounts without an upper end are scaled to x / (x + half), so `half` reads as 0.5. Offsets
and directions are from the player. Under human limits, the player and the projectiles are
carried forward to when a command pressed now will arrive (`prediction.py`).
"""

from typing import Annotated

from suave_env import kit
from suave_env.games.suave.controls import ATTACK, DASH
from suave_env.games.suave.rules.enemies import in_combat
from suave_env.games.suave.rules.projectiles import ring_radius
from suave_env.games.suave.rules.sword import hp_taken, swing_damage
from suave_env.games.suave.settings import Params
from suave_env.games.suave.world import Enemy, Player, Projectile, World
from suave_env.kit import RANKS, Signal, flag, index_at, length, polar, ranked, rule, softsign
from suave_env.parts.prediction import Prediction, projectile_offset

HALF_HP = 15.0
HALF_ENEMY_HP = 25.0
HALF_DAMAGE = 3.0
HALF_COUNT = 4.0
HALF_DISTANCE = 200.0
HALF_GAP = 40.0
HALF_RADIUS = 16.0
HALF_SPEED = 5.0  # pixels per tick
HALF_TICKS = 20.0
HALF_TICKS_LEFT = 1800.0
FULL_MISS = 48.0  # the offset of a closest approach that reads as 1

_PIXELS_PER_TICK_OF_WARNING = 3.0  # how a threat's nearness in time weighs against its aim


class PlayerSeen(kit.Record):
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


class FightSeen(kit.Record):
    time_left: Signal
    enemies_left: Signal
    enemies_in_combat: Signal
    enemy_hp_share: Signal
    projectiles: Signal
    crowd_x: Signal  # the mean direction of all enemies
    crowd_y: Signal


class EnemySeen(kit.Record):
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


class ProjectileSeen(kit.Record):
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


class Observation(kit.BaseObservation):
    player: PlayerSeen
    fight: FightSeen
    enemies: Annotated[kit.Array[EnemySeen], RANKS]
    projectiles: Annotated[kit.Array[ProjectileSeen], RANKS]


@rule
def predict(world: World, inputs: kit.InputQueue, params: Params) -> tuple[Prediction, int, int]:
    """The player's predicted position, and the ticks then left on the swing and dash cooldowns."""
    player = world.player
    x, y, dash_x, dash_y = player.x, player.y, player.dash_x, player.dash_y
    swing_cooldown, dash_cooldown = player.swing_cooldown_ticks, player.dash_cooldown_ticks
    dashing = player.dash_ticks
    for ahead in range(inputs.delay_ticks):
        command = kit.pending(inputs, world.tick, ahead)
        move_x, move_y = kit.pending_move(inputs, world.tick, ahead)
        swing_cooldown, dash_cooldown = max(0, swing_cooldown - 1), max(0, dash_cooldown - 1)
        dashing -= 1
        if swing_cooldown == 0 and command.buttons & ATTACK:
            swing_cooldown = params.swing.cooldown
        if dash_cooldown == 0 and command.buttons & DASH and params.dash.enabled:
            dashing, dash_cooldown = params.dash.duration, params.dash.cooldown
            tilt, dash_x, dash_y = polar(move_x, move_y)
            if tilt == 0.0:
                _, dash_x, dash_y = polar(float(command.aim_x), float(command.aim_y))
        x += dash_x * params.dash.speed if dashing > 0 else move_x * params.player.speed
        y += dash_y * params.dash.speed if dashing > 0 else move_y * params.player.speed
        x = kit.clamp(x, player.radius, params.arena.width - player.radius)
        y = kit.clamp(y, player.radius, params.arena.height - player.radius)
    return Prediction(inputs.delay_ticks, x, y), swing_cooldown, dash_cooldown


@rule
def observe_enemies(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    nearest = kit.EMPTY_RANKING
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
            kit.wipe(seen.enemies[rank])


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
    seen.swing_share = hp_taken(enemy, swing_damage(player, params), params) / enemy.hp
    seen.in_combat = flag(in_combat(enemy))
    fire_in_ticks = enemy.arrives_in_ticks + enemy.fire_in_ticks
    seen.fire_soon = 0.0 if enemy.frozen else 1.0 - softsign(fire_in_ticks, HALF_TICKS)
    seen.fire_delay = softsign(enemy.fire_delay_ticks, 3.0 * HALF_TICKS)
    seen.dmg = softsign(enemy.damage, HALF_DAMAGE)
    seen.speed = 0.0 if enemy.frozen else softsign(kind.speed, HALF_SPEED)
    seen.projectile_speed = softsign(kind.projectile_speed, HALF_SPEED)
    seen.projectile_radius = softsign(kind.projectile_radius, HALF_RADIUS)


@rule
def observe_projectiles(world: World, ahead: Prediction, params: Params, seen: Observation) -> None:
    """Show the most threatening projectiles, among those closing in or in the graze ring."""
    player = world.player
    worst = kit.EMPTY_RANKING
    for i in range(world.projectile_count):
        shot = world.projectiles[i]
        ticks, miss_x, miss_y = closest_approach(shot, ahead)
        miss = length(miss_x, miss_y)
        if ticks > 0.0 or miss <= ring_radius(player, shot, params):
            # The cap keeps a barely moving projectile's score within an integer.
            warning = min(ticks, 1e6) * _PIXELS_PER_TICK_OF_WARNING
            worst = ranked(worst, i, miss - shot.radius + warning)
    for rank in range(RANKS):
        index = index_at(worst, rank)
        if index >= 0:
            observe_projectile(world.projectiles[index], player, ahead, seen.projectiles[rank])
        else:
            kit.wipe(seen.projectiles[rank])


@rule
def closest_approach(shot: Projectile, ahead: Prediction) -> tuple[float, float, float]:
    """In how many ticks a projectile is nearest to where the player stands, and its offset then."""
    dx, dy = projectile_offset(shot, ahead)
    ticks = kit.closest_time(dx, dy, shot.vx, shot.vy)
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
    seen.miss_x = kit.clamp(miss_x * (1.0 / FULL_MISS), -1.0, 1.0)
    seen.miss_y = kit.clamp(miss_y * (1.0 / FULL_MISS), -1.0, 1.0)
    seen.miss_by = softsign(length(miss_x, miss_y) - touching, HALF_RADIUS)
    seen.dmg = softsign(shot.damage, HALF_DAMAGE)
    seen.can_pay = flag(shot.can_pay)


@rule
def observe(world: World, params: Params, seen: Observation, inputs: kit.InputQueue) -> None:
    ahead, swing_cooldown, dash_cooldown = predict(world, inputs, params)
    observe_player(world.player, ahead, params, seen.player)
    seen.player.swing_cooldown = softsign(swing_cooldown, HALF_TICKS)
    seen.player.dash_cooldown = softsign(dash_cooldown, HALF_TICKS) if params.dash.enabled else 1.0
    observe_fight(world, seen.fight)
    observe_enemies(world, ahead, params, seen)
    observe_projectiles(world, ahead, params, seen)


@rule
def observe_player(player: Player, ahead: Prediction, params: Params, seen: PlayerSeen) -> None:
    seen.x = 2.0 * ahead.x / params.arena.width - 1.0
    seen.y = 2.0 * ahead.y / params.arena.height - 1.0
    seen.aim_x, seen.aim_y = player.aim_x, player.aim_y
    seen.hp = softsign(player.hp, HALF_HP)
    seen.hp_share = player.hp / params.player.hp
    seen.swing_dmg = softsign(swing_damage(player, params), HALF_ENEMY_HP)
    seen.invincible = softsign(max(player.invincible_ticks, player.untouchable_ticks), HALF_TICKS)
    seen.swinging = flag(player.swing_ticks > 0)
    seen.parry_cooldown = (
        softsign(player.parry_cooldown_ticks, HALF_TICKS) if params.parry.enabled else 1.0
    )
    seen.dashing = flag(player.dash_ticks > 0)
    seen.speed = softsign(params.player.speed, HALF_SPEED)
    seen.swing_period = softsign(params.swing.cooldown, HALF_TICKS)
    seen.near_miss_gain = (
        softsign(params.near_miss.bonus_per_dmg, HALF_DAMAGE) if params.near_miss.enabled else 0.0
    )


@rule
def observe_fight(world: World, seen: FightSeen) -> None:
    seen.time_left = softsign(world.ticks_left, HALF_TICKS_LEFT)
    seen.enemies_left = softsign(world.enemy_count, HALF_COUNT)
    seen.enemies_in_combat = softsign(world.enemies_in_combat, HALF_COUNT)
    seen.enemy_hp_share = 1.0 - world.stats.damage_dealt / world.total_enemy_hp
    seen.projectiles = softsign(world.projectile_count, HALF_COUNT)
