"""The hero walks, recovers, and is made stronger by upgrades."""

from suave_env.engine.clock import to_ticks
from suave_env.engine.commands import Command, aim_after, movement
from suave_env.engine.compiling import rule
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
from suave_env.parts.bodies import move_to
from suave_env.parts.tiles import LONGEST_STRIDE


@rule
def recover(hero: Hero, config: Params) -> None:
    hero.energy = min(config.hero_energy, hero.energy + hero.refill)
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
def equip(hero: Hero, unspent: int, config: Params) -> None:
    """Spend the picks that nobody chose, and start with full HP and energy."""
    taken = 0
    for upgrade in range(len(UPGRADES)):
        taken += hero.upgrades[upgrade]
    for nth in range(taken, taken + unspent):
        upgrade = config.order[nth % config.order_length]
        hero.upgrades[upgrade] = min(hero.upgrades[upgrade] + 1, MAX_PICKS)
    rate = config.hero_rate * (1.0 + gain(hero, RATE, config))
    hero.attack_ticks = max(1, to_ticks(1.0 / rate))
    hero.power = config.hero_power * (1.0 + gain(hero, POWER, config))
    hero.speed = min(config.hero_speed * (1.0 + gain(hero, SPEED, config)), LONGEST_STRIDE * TILE)
    hero.refill = config.hero_refill * (1.0 + gain(hero, REFILL, config))
    hero.leech = int(gain(hero, LEECH, config))
    hero.hp = hero.max_hp = config.hero_hp + int(gain(hero, HP, config))
    hero.energy = config.hero_energy


@rule
def gain(hero: Hero, upgrade: int, config: Params) -> float:
    return hero.upgrades[upgrade] * config.gains[upgrade]
