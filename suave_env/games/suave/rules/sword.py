"""The swing, which strikes enemies and parries projectiles."""

import math

from suave_env.games.suave.controls import ATTACK
from suave_env.games.suave.rules.projectiles import heal
from suave_env.games.suave.rules.reinforcements import end_phase
from suave_env.games.suave.settings import Params
from suave_env.games.suave.world import NO_KIND, Enemy, Event, Player, Projectile, World
from suave_env.kit import SLACK, Command, emit, length, rule, take_out, to_ticks

_PARRY_STRIDE = 8.0  # a projectile faster than this many pixels a tick is tested along its path
_OUT_OF_ARC = 1e9


@rule
def swing_sword(world: World, command: Command, params: Params) -> None:
    player = world.player
    if wants_swing(player, command, params) and player.swing_cooldown_ticks == 0:
        start_swing(world, params)
    if player.swing_ticks > 0:
        strike_enemies(world, params)
        parry_nearest(world, params)


@rule
def wants_swing(player: Player, command: Command, params: Params) -> bool:
    """Whether attack is held, or was clicked just before the cooldown ended."""
    held = command.buttons & ATTACK != 0
    if held and not player.attack_held and player.swing_cooldown_ticks <= params.swing.buffer:
        player.click_kept = True
    player.attack_held = held
    return held or player.click_kept


@rule
def start_swing(world: World, params: Params) -> None:
    player = world.player
    player.swing_x, player.swing_y = player.aim_x, player.aim_y
    player.swing_ticks = params.swing.active
    player.swing_cooldown_ticks = params.swing.cooldown
    player.swing_has_parried = player.click_kept = False
    for i in range(world.enemy_count):
        world.enemies[i].struck = False
    world.stats.swings += 1
    emit(world, Event.SWING, player.x, player.y, swing_damage(player, params))


@rule
def swing_damage(player: Player, params: Params) -> int:
    return params.swing.dmg + player.bonus


@rule
def in_arc(player: Player, dx: float, dy: float, radius: float, params: Params) -> bool:
    """Reach measures to the target's edge, and the arc tests its centre."""
    reach = params.swing.reach + radius + SLACK
    if dx * dx + dy * dy > reach * reach:
        return False
    ahead = dx * player.swing_x + dy * player.swing_y
    return ahead >= params.swing.half_arc_cosine * length(dx, dy) - SLACK


@rule
def hp_taken(enemy: Enemy, damage: int, params: Params) -> int:
    """The HP that a swing takes from an enemy. Armour reduces any swing that does not kill."""
    if enemy.arrives_in_ticks > 0:
        return 0
    if damage >= enemy.hp:
        return enemy.hp
    return int(damage * (1.0 - params.enemies[enemy.kind].armour) + SLACK)


@rule
def strike_enemies(world: World, params: Params) -> None:
    player = world.player
    damage = swing_damage(player, params)
    for i in range(world.enemy_count - 1, -1, -1):
        enemy = world.enemies[i]
        dx, dy = enemy.x - player.x, enemy.y - player.y
        is_there = enemy.arrives_in_ticks == 0
        if not enemy.struck and in_arc(player, dx, dy, enemy.radius, params) and is_there:
            strike(world, enemy, damage, params)
            if enemy.hp == 0 and params.enemies[enemy.kind].next_phase.id != NO_KIND:
                end_phase(world, enemy, params)
            elif enemy.hp == 0:
                kill(world, i)


@rule
def strike(world: World, enemy: Enemy, damage: int, params: Params) -> None:
    removed = hp_taken(enemy, damage, params)
    enemy.hp -= removed
    enemy.struck = True
    # The enemies' turn in this tick takes one off.
    enemy.alert_ticks = params.behaviour.calm_after + 1
    world.stats.damage_dealt += removed
    world.earned.damage += removed
    if params.enemies[enemy.kind].armour > 0.0 and enemy.hp > 0:
        emit(world, Event.BLOCK, enemy.x, enemy.y, removed)
    else:
        emit(world, Event.STRIKE, enemy.x, enemy.y, damage)


@rule
def kill(world: World, index: int) -> None:
    enemy = world.enemies[index]
    world.stats.kills += 1
    emit(world, Event.KILL, enemy.x, enemy.y, enemy.max_hp)
    world.enemy_count = take_out(world.enemies, world.enemy_count, index)
    for i in range(world.enemy_count):
        world.enemies[i].clearance = 0.0  # it was measured for the old order of moving


@rule
def parry_nearest(world: World, params: Params) -> None:
    player = world.player
    if not params.parry.enabled or player.swing_has_parried or player.parry_cooldown_ticks > 0:
        return
    nearest, least = -1, _OUT_OF_ARC
    for i in range(world.projectile_count):
        distance = distance_in_arc(player, world.projectiles[i], params)
        if distance < least:
            nearest, least = i, distance
    if nearest >= 0:
        parry(world, world.projectiles[nearest], params)
        world.projectile_count = take_out(world.projectiles, world.projectile_count, nearest)


@rule
def distance_in_arc(player: Player, shot: Projectile, params: Params) -> float:
    """How far off a projectile is, if it is in the arc or would leap over it in this tick."""
    dx, dy = shot.x - player.x, shot.y - player.y
    strides = max(1, math.ceil(length(shot.vx, shot.vy) / _PARRY_STRIDE - SLACK))
    for stride in range(strides):
        x, y = dx + shot.vx * stride / strides, dy + shot.vy * stride / strides
        if in_arc(player, x, y, shot.radius, params):
            return length(dx, dy)
        if length(x, y) <= player.radius + shot.radius:
            break  # it reaches the body before the blade
    return _OUT_OF_ARC


@rule
def parry(world: World, shot: Projectile, params: Params) -> None:
    player = world.player
    healing = math.ceil(params.parry.heal_per_dmg * shot.damage - SLACK)
    healed = heal(world, healing, params)
    player.parry_cooldown_ticks = to_ticks(params.parry.cooldown_per_dmg * shot.damage)
    player.swing_has_parried = True
    world.stats.parries += 1
    emit(world, Event.PARRY, shot.x, shot.y, healed)
