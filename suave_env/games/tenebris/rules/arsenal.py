"""The weapons that the hero has: their levels and costs, and which one is in his hand."""

from suave_env.games.tenebris.controls import (
    ATTACK,
    FIRST_WEAPON_BUTTON,
    NEXT_WEAPON,
    PREVIOUS_WEAPON,
)
from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.world import WEAPONS, Event, Hero, World
from suave_env.kit import SLACK, Command, emit, rule


@rule
def arm(hero: Hero, weapon: int, level: int, params: Params) -> None:
    hero.levels[weapon] = (
        min(level, params.top_weapon_level) if params.weapons[weapon].enabled else 0
    )


@rule
def cost_of(hero: Hero, weapon: int, params: Params) -> float:
    saved = params.saving_per_level * max(0, hero.levels[weapon] - 1)
    return params.weapons[weapon].energy * max(0.0, 1.0 - saved)


@rule
def power_of(hero: Hero, weapon: int, params: Params) -> float:
    """Its damage, as a multiple of level 1's."""
    return 1.0 + params.damage_per_level * max(0, hero.levels[weapon] - 1)


@rule
def can_afford(hero: Hero, weapon: int, params: Params) -> bool:
    return hero.energy >= cost_of(hero, weapon, params) - SLACK


@rule
def choose_weapon(world: World, command: Command) -> None:
    hero = world.hero
    weapon = weapon_after(hero, hero.weapon, command.buttons, hero.buttons)
    if weapon != hero.weapon:
        hero.weapon = weapon
        emit(world, Event.SWITCH, hero.x, hero.y, weapon)


@rule
def weapon_after(hero: Hero, weapon: int, buttons: int, buttons_before: int) -> int:
    """Only a weapon that he has can be chosen. The wheel's buttons count as they go down."""
    if buttons <= ATTACK:
        return weapon
    fresh, count = buttons & ~buttons_before, len(WEAPONS)
    turn = int(fresh & NEXT_WEAPON != 0) - int(fresh & PREVIOUS_WEAPON != 0)
    weapon = (weapon + turn) % count
    while hero.levels[weapon] == 0:
        weapon = (weapon + turn) % count
    for each in range(count):
        if buttons & (FIRST_WEAPON_BUTTON << each) and hero.levels[each] > 0:
            weapon = each
    return weapon
