"""The abilities on Q and E. Each costs energy, and has a cooldown."""

from suave_env.games.oblivion.arena import BLOCK, cell_under, walked, within_edges
from suave_env.games.oblivion.controls import FIRST_ABILITY_BUTTON
from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.rules.harm import heal_hero, hurt_enemy, knock_back, roll_damage
from suave_env.games.oblivion.world import BLAST, BLINK, HEAL, SHIELD, SLOTS, Event, Hero, World
from suave_env.kit import (
    SLACK,
    TICKS_PER_SECOND,
    Command,
    emit,
    length,
    movement,
    polar,
    pressed,
    rule,
)
from suave_env.parts.tiles import has

_BLINK_TRIES = 16


@rule
def use_abilities(world: World, command: Command, params: Params) -> None:
    """One that is held is used as soon as it can be."""
    hero = world.hero
    for slot in range(len(SLOTS)):
        button = FIRST_ABILITY_BUTTON << slot
        if pressed(command, button) and can_use(hero, slot, 0, params):
            use_ability(world, slot, command, params)
        elif pressed(command, button) and not hero.buttons & button:
            emit(world, Event.DENIED, hero.x, hero.y, slot)
    hero.buttons = command.buttons


@rule
def can_use(hero: Hero, slot: int, in_ticks: int, params: Params) -> bool:
    """A heal is never wasted on full HP."""
    chosen = params.slots[slot]
    is_needless = chosen.ability == HEAL and hero.hp == hero.max_hp
    is_ready = params.has_abilities and hero.ability_ticks[slot] <= in_ticks
    return is_ready and hero.energy >= chosen.energy - SLACK and not is_needless


@rule
def use_ability(world: World, slot: int, command: Command, params: Params) -> None:
    hero, chosen = world.hero, params.slots[slot]
    hero.energy = max(0.0, hero.energy - chosen.energy)
    hero.ability_ticks[slot] = chosen.cooldown_ticks
    world.ledger.stats.abilities_used += 1
    if chosen.ability == BLINK:
        blink(world, command, params)
    elif chosen.ability == BLAST:
        blast(world, params)
    elif chosen.ability == SHIELD:
        hero.shield_ticks = params.shield_ticks
        emit(world, Event.SHIELD, hero.x, hero.y, params.shield_ticks / TICKS_PER_SECOND)
    else:
        emit(world, Event.HEAL, hero.x, hero.y, heal_hero(world, params.heal_hp))


@rule
def blink(world: World, command: Command, params: Params) -> None:
    """Along the move, or else the aim, and over any obstacle, to the farthest free place."""
    hero, (move_x, move_y) = world.hero, movement(command)
    tilt, way_x, way_y = polar(move_x, move_y)
    if tilt == 0.0:
        way_x, way_y = hero.aim_x, hero.aim_y
    for tries_left in range(_BLINK_TRIES, -1, -1):
        distance = params.blink_distance * tries_left / _BLINK_TRIES
        x, y = within_edges(hero.x + way_x * distance, hero.y + way_y * distance, hero.radius)
        if not has(world.grid, cell_under(world.grid, x, y), BLOCK):
            x, y = walked(world.grid, x, y, 0.0, 0.0, hero.radius)
            emit(world, Event.BLINK, hero.x, hero.y, length(x - hero.x, y - hero.y))
            hero.x, hero.y = x, y
            return


@rule
def blast(world: World, params: Params) -> None:
    """It breaks the wind-up of each enemy that it reaches, but not the boss's."""
    hero = world.hero
    emit(world, Event.BLAST, hero.x, hero.y, params.blast_radius)
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        distance, x, y = polar(enemy.x - hero.x, enemy.y - hero.y)
        if distance - enemy.radius <= params.blast_radius + SLACK:
            hurt_enemy(world, enemy, params.blast_power * roll_damage(world, params))
            knock_back(enemy, x, y, params.blast_knockback, params)
            if not enemy.is_boss:
                enemy.windup_ticks = 0
