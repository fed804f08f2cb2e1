"""Choosing a weapon, firing it, and paying for it in energy."""

from suave_env.games.tenebris.controls import (
    ATTACK,
    FIRST_WEAPON_BUTTON,
    NEXT_WEAPON,
    PREVIOUS_WEAPON,
)
from suave_env.games.tenebris.rules.damage import hurt_enemy, hurt_tile
from suave_env.games.tenebris.rules.projectiles import core_by_path, is_on_path, launch
from suave_env.games.tenebris.settings import WEAPONS, Params
from suave_env.games.tenebris.terrain import STOPS_SHOTS
from suave_env.games.tenebris.world import MAX_SHOTS, RAY, SIMPLE, Event, Player, World
from suave_env.kit import SLACK, Command, emit, rule
from suave_env.parts.tiles import trace

_RAY_REACH = 100.0  # farther than any map


@rule
def cost_of(player: Player, weapon: int, params: Params) -> float:
    saved = params.upgrades.saving * max(0, player.levels[weapon] - 1)
    return params.weapons.by_number[weapon].energy * max(0.0, 1.0 - saved)


@rule
def damage_factor(player: Player, weapon: int, params: Params) -> float:
    """A weapon's damage at its current level, as a multiple of its damage at level 1."""
    return 1.0 + params.upgrades.damage * max(0, player.levels[weapon] - 1)


@rule
def can_afford(player: Player, weapon: int, params: Params) -> bool:
    return player.energy >= cost_of(player, weapon, params) - SLACK


@rule
def choose_weapon(world: World, command: Command) -> None:
    player = world.player
    weapon = weapon_after(player, player.weapon, command.buttons, player.buttons)
    if weapon != player.weapon:
        player.weapon = weapon
        emit(world, Event.SWITCH, player.x, player.y, weapon)


@rule
def weapon_after(player: Player, weapon: int, buttons: int, buttons_before: int) -> int:
    """The owned weapon that these buttons choose. Next and previous act once for each press."""
    if buttons <= ATTACK:
        return weapon
    fresh, count = buttons & ~buttons_before, len(WEAPONS)
    turn = int(fresh & NEXT_WEAPON != 0) - int(fresh & PREVIOUS_WEAPON != 0)
    weapon = (weapon + turn) % count
    while player.levels[weapon] == 0:
        weapon = (weapon + turn) % count
    for each in range(count):
        if buttons & (FIRST_WEAPON_BUTTON << each) and player.levels[each] > 0:
            weapon = each
    return weapon


@rule
def fire_weapon(world: World, command: Command, params: Params) -> None:
    player, weapon = world.player, world.player.weapon
    player.beam = 0.0
    if command.buttons & ATTACK and player.cooldown_ticks[weapon] == 0:
        if not can_afford(player, weapon, params):
            if not player.buttons & ATTACK:
                emit(world, Event.EMPTY, player.x, player.y, weapon)
        elif weapon == RAY:
            burn_ray(world, params)
        elif world.shot_count < MAX_SHOTS:
            shoot(world, weapon, params)
    player.buttons = command.buttons


@rule
def pay_for(world: World, weapon: int, params: Params) -> float:
    """Spend the energy for one use of a weapon, and return its damage."""
    player = world.player
    cost = min(player.energy, cost_of(player, weapon, params))
    player.energy -= cost
    world.stats.energy_spent += cost
    return params.weapons.by_number[weapon].damage * damage_factor(player, weapon, params)


@rule
def shoot(world: World, weapon: int, params: Params) -> None:
    player, speed = world.player, params.weapons.by_number[weapon].speed
    damage = pay_for(world, weapon, params)
    vx, vy = player.aim_x * speed, player.aim_y * speed
    launch(world.shots[world.shot_count], player, vx, vy, damage, weapon)
    world.shot_count += 1
    player.cooldown_ticks[weapon] = params.weapons.by_number[weapon].cooldown
    world.stats.shots += 1
    emit(world, Event.SHOT if weapon == SIMPLE else Event.LAUNCH, player.x, player.y, damage)


@rule
def burn_ray(world: World, params: Params) -> None:
    player, ray = world.player, params.weapons.ray
    damage = pay_for(world, RAY, params)
    dx, dy = player.aim_x * _RAY_REACH, player.aim_y * _RAY_REACH
    share, cell = trace(world.grid, player.x, player.y, dx, dy, STOPS_SHOTS)
    player.beam = share * _RAY_REACH
    emit(world, Event.RAY, player.x, player.y, player.beam)
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if is_on_path(enemy, player, dx * share, dy * share, ray.radius):
            x, y = core_by_path(enemy, player, dx * share, dy * share)
            hurt_enemy(world, enemy, damage, x, y)
    hurt_tile(world, cell, damage, params)
    player.ray_spent_ticks += 1
    if player.ray_spent_ticks >= ray.duration:
        player.ray_spent_ticks, player.cooldown_ticks[RAY] = 0, ray.cooldown + 1
        emit(world, Event.SPENT, player.x, player.y, 0.0)
