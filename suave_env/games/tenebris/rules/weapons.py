"""Firing a weapon, and paying for it."""

from suave_env.games.tenebris.controls import ATTACK
from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.arsenal import can_afford, cost_of, power_of
from suave_env.games.tenebris.rules.harm import hurt_foe, hurt_tile
from suave_env.games.tenebris.rules.shots import core_by_path, is_on_path, launch
from suave_env.games.tenebris.terrain import STOPS_SHOTS
from suave_env.games.tenebris.world import MAX_SHOTS, RAY, SIMPLE, Event, World
from suave_env.kit import Command, emit, pressed, rule
from suave_env.parts.tiles import trace

_RAY_REACH = 100.0  # farther than any map


@rule
def fire_weapon(world: World, command: Command, params: Params) -> None:
    hero, weapon = world.hero, world.hero.weapon
    hero.beam = 0.0
    if pressed(command, ATTACK) and hero.cooldown_ticks[weapon] == 0:
        if not can_afford(hero, weapon, params):
            if not hero.buttons & ATTACK:
                emit(world, Event.EMPTY, hero.x, hero.y, weapon)
        elif weapon == RAY:
            burn_ray(world, params)
        elif world.shot_count < MAX_SHOTS:
            shoot(world, weapon, params)
    hero.buttons = command.buttons


@rule
def pay_for(world: World, weapon: int, params: Params) -> float:
    """Returns the damage that the energy buys."""
    hero = world.hero
    cost = min(hero.energy, cost_of(hero, weapon, params))
    hero.energy -= cost
    world.ledger.stats.energy_spent += cost
    return params.weapons[weapon].damage * power_of(hero, weapon, params)


@rule
def shoot(world: World, weapon: int, params: Params) -> None:
    hero, speed = world.hero, params.weapons[weapon].speed
    damage = pay_for(world, weapon, params)
    launch(
        world.shots[world.shot_count], hero, hero.aim_x * speed, hero.aim_y * speed, damage, weapon
    )
    world.shot_count += 1
    hero.cooldown_ticks[weapon] = params.weapons[weapon].cooldown_ticks
    world.ledger.stats.shots += 1
    emit(world, Event.SHOT if weapon == SIMPLE else Event.LAUNCH, hero.x, hero.y, damage)


@rule
def burn_ray(world: World, params: Params) -> None:
    hero, ray = world.hero, params.weapons[RAY]
    damage = pay_for(world, RAY, params)
    dx, dy = hero.aim_x * _RAY_REACH, hero.aim_y * _RAY_REACH
    share, cell = trace(world.grid, hero.x, hero.y, dx, dy, STOPS_SHOTS)
    hero.beam = share * _RAY_REACH
    emit(world, Event.RAY, hero.x, hero.y, hero.beam)
    for i in range(world.foe_count):
        foe = world.foes[i]
        if is_on_path(foe, hero, dx * share, dy * share, ray.radius):
            x, y = core_by_path(foe, hero, dx * share, dy * share)
            hurt_foe(world, foe, damage, x, y)
    hurt_tile(world, cell, damage, params)
    hero.ray_spent_ticks += 1
    if hero.ray_spent_ticks >= params.ray_ticks:
        hero.ray_spent_ticks, hero.cooldown_ticks[RAY] = 0, ray.cooldown_ticks + 1
        emit(world, Event.SPENT, hero.x, hero.y, 0.0)
