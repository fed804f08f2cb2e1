"""Bots that play from the observation alone.

`scripted` keeps away, shoots what is near, and gathers energy. `masher` and `camper` are cheap ways
to play: a level that they win is too easy.
"""

from suave_env.games.tenebris.controls import ATTACK, FIRST_WEAPON_BUTTON
from suave_env.games.tenebris.observation import (
    HALF_DISTANCE,
    HALF_ENEMY_HP,
    HALF_ENERGY,
    Observation,
)
from suave_env.games.tenebris.world import EXPLOSION, RAY, SIMPLE, TO_EXIT
from suave_env.kit import Command, clamp, flag, inverse_softsign, rule
from suave_env.parts.compass import DIRECTIONS, aim_slip, circling, press

_LOW_ENERGY = 30.0
_LIKED_GAP = 3.5  # tiles
_LONGEST_SHOT = 9.0
_TARGET_WIDTH = 0.55  # to either side, within which a shot is sure to hit
_BIG_HP = 40.0
_PROJECTILE_COST = 8.0
_CROWD_COST = 5.0
_LIT_COST = 6.0
_SPIKE_COST = 3.0
_ROOM_WORTH = 2.0
_CIRCLING = 0.5
_TO_THE_MIDDLE = 0.3


@rule
def scripted(seen: Observation) -> Command:
    want_x, want_y = wanted_direction(seen)
    move_x, move_y = best_move(seen, want_x, want_y)
    target = seen.target
    weapon = best_weapon(seen) if target.hp > 0.0 else SIMPLE
    if seen.hero.weapons[weapon].chosen == 0.0:
        return press(move_x, move_y, target.x, target.y, FIRST_WEAPON_BUTTON << weapon)
    return press(move_x, move_y, target.x, target.y, ATTACK if is_sure_shot(seen) else 0)


@rule
def is_sure_shot(seen: Observation) -> bool:
    """Whether the nearest of the sixteen aims passes close enough to the target."""
    target, gap = seen.target, inverse_softsign(seen.target.distance, HALF_DISTANCE)
    off_by = aim_slip(target.x, target.y) * gap
    return target.present > 0.0 and gap < _LONGEST_SHOT and off_by < _TARGET_WIDTH


@rule
def best_weapon(seen: Observation) -> int:
    weapons, is_big = seen.hero.weapons, inverse_softsign(seen.target.hp, HALF_ENEMY_HP) > _BIG_HP
    if weapons[EXPLOSION].ready > 0.0:
        return EXPLOSION
    burning = weapons[RAY].chosen > 0.0
    has_energy = inverse_softsign(seen.hero.energy, HALF_ENERGY) > (5.0 if burning else _LOW_ENERGY)
    return RAY if weapons[RAY].ready > 0.0 and has_energy and (is_big or burning) else SIMPLE


@rule
def wanted_direction(seen: Observation) -> tuple[float, float]:
    """Step off a lit tile, or else follow the errand, or else circle the target at a distance."""
    errand, escape = seen.errand, seen.omen.escape
    if escape.present > 0.0:
        return 3.0 * escape.x, 3.0 * escape.y
    if errand.present > 0.0:
        return float(errand.x), float(errand.y)
    gap = inverse_softsign(seen.target.distance, HALF_DISTANCE)
    pull = clamp(0.5 * (gap - _LIKED_GAP), -1.0, 1.0)
    x, y = float(seen.target.x), float(seen.target.y)
    return circling(x, y, seen.hero, pull, _CIRCLING, _TO_THE_MIDDLE)


@rule
def best_move(seen: Observation, want_x: float, want_y: float) -> tuple[float, float]:
    best_x, best_y, best = 0.0, 0.0, -1e9
    gap = inverse_softsign(seen.enemies[0].distance, HALF_DISTANCE)
    is_pressed = seen.level.hunters > 0.0 and gap < _LIKED_GAP
    for index in range(len(DIRECTIONS)):
        (x, y), move = DIRECTIONS[index], seen.moves[index]
        worth = x * want_x + y * want_y + _ROOM_WORTH * move.room * flag(is_pressed)
        worth -= _PROJECTILE_COST * move.bolts + _CROWD_COST * move.crowd
        worth -= _SPIKE_COST * flag(move.spikes == 1.0)
        worth -= _LIT_COST * move.lit * flag(seen.omen.escape.present == 0.0)
        if worth > best:
            best_x, best_y, best = x, y, worth
    return best_x, best_y


@rule
def masher(seen: Observation) -> Command:
    """Walk straight at the nearest enemy, holding attack, and then take the way to the exit."""
    enemy, way = seen.enemies[0], seen.ways[TO_EXIT]
    if enemy.present > 0.0 and seen.level.exit_open == 0.0:
        return press(enemy.x, enemy.y, enemy.x, enemy.y, ATTACK)
    return press(way.x, way.y, way.x, way.y, ATTACK)


@rule
def camper(seen: Observation) -> Command:
    """Stand still and attack toward the nearest enemy. It walks only to an open exit."""
    enemy, way = seen.enemies[0], seen.ways[TO_EXIT]
    if seen.level.exit_open > 0.0:
        return press(way.x, way.y, way.x, way.y, 0)
    return press(0.0, 0.0, enemy.x, enemy.y, ATTACK)


BOTS = {"scripted": scripted, "masher": masher, "camper": camper}
