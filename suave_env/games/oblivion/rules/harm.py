"""Damage to the hero and to enemies, and healing."""

from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.world import Enemy, Event, World
from suave_env.kit import SLACK, emit, rule, uniform
from suave_env.parts.stats import book_hit

PUSH_TICKS = 12


@rule
def hurt_hero(world: World, power: int, source: int, params: Params) -> None:
    hero = world.hero
    if hero.shield_ticks > 0 or params.cheat:
        emit(world, Event.BLOCK, hero.x, hero.y, power)
        return
    hero.hp = book_hit(world.ledger, hero.hp, power, source)
    emit(world, Event.HIT, hero.x, hero.y, power)


@rule
def heal_hero(world: World, hp: int) -> int:
    """Returns the HP gained."""
    gained = min(hp, world.hero.max_hp - world.hero.hp)
    world.hero.hp += gained
    world.ledger.stats.healed += gained
    return gained


@rule
def roll_damage(world: World, params: Params) -> float:
    return world.hero.power * uniform(world.rolls, 1.0 - params.roll, 1.0 + params.roll)


@rule
def hurt_enemy(world: World, enemy: Enemy, damage: float) -> None:
    removed = enemy.hp if damage > enemy.hp - SLACK else damage
    enemy.hp -= removed
    world.ledger.stats.damage_dealt += removed
    world.ledger.earned.damage += removed
    emit(world, Event.STRIKE, enemy.x, enemy.y, damage)


@rule
def knock_back(enemy: Enemy, x: float, y: float, distance: float, params: Params) -> None:
    """Along the unit vector (x, y). A blow that it has marked still lands."""
    pace = distance * params.kinds[enemy.kind].give / PUSH_TICKS
    if pace > 0.0:
        enemy.push_x, enemy.push_y, enemy.pushed_ticks = x * pace, y * pace, PUSH_TICKS
