"""The hero walks, recovers, and is made stronger by upgrades."""

from suave_env.games.oblivion.arena import TILE, walked
from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.world import (
    HP,
    LEECH,
    MAX_PICKS,
    POWER,
    RATE,
    REFILL,
    SLOTS,
    SPEED,
    UPGRADES,
    Hero,
    World,
)
from suave_env.kit import Command, aim_after, movement, rule, to_ticks
from suave_env.parts.bodies import move_to
from suave_env.parts.tiles import LONGEST_STRIDE


@rule
def recover(hero: Hero, params: Params) -> None:
    hero.energy = min(params.hero_energy, hero.energy + hero.refill)
    hero.cooldown_ticks = max(0, hero.cooldown_ticks - 1)
    hero.shield_ticks = max(0, hero.shield_ticks - 1)
    for slot in range(len(SLOTS)):
        hero.ability_ticks[slot] = max(0, hero.ability_ticks[slot] - 1)


@rule
def move_hero(world: World, command: Command) -> None:
    """Enemies never block the way, or a ring of them would leave no blow to step out of."""
    hero = world.hero
    hero.aim_x, hero.aim_y = aim_after(command, hero.aim_x, hero.aim_y)
    move_x, move_y = movement(command)
    x, y = walked(world.grid, hero.x, hero.y, move_x * hero.speed, move_y * hero.speed, hero.radius)
    move_to(hero, x, y)


@rule
def equip(hero: Hero, unspent: int, params: Params) -> None:
    """Spend the picks that nobody chose, and start with full HP and energy."""
    taken = 0
    for upgrade in range(len(UPGRADES)):
        taken += hero.upgrades[upgrade]
    for nth in range(taken, taken + unspent):
        upgrade = params.order[nth % params.order_length]
        hero.upgrades[upgrade] = min(hero.upgrades[upgrade] + 1, MAX_PICKS)
    rate = params.hero_rate * (1.0 + gain(hero, RATE, params))
    hero.attack_ticks = max(1, to_ticks(1.0 / rate))
    hero.power = params.hero_power * (1.0 + gain(hero, POWER, params))
    hero.speed = min(params.hero_speed * (1.0 + gain(hero, SPEED, params)), LONGEST_STRIDE * TILE)
    hero.refill = params.hero_refill * (1.0 + gain(hero, REFILL, params))
    hero.leech = int(gain(hero, LEECH, params))
    hero.hp = hero.max_hp = params.hero_hp + int(gain(hero, HP, params))
    hero.energy = params.hero_energy


@rule
def gain(hero: Hero, upgrade: int, params: Params) -> float:
    return hero.upgrades[upgrade] * params.gains[upgrade]
