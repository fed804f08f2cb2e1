"""A bot that plays as the game is meant: keep away, shoot what is near, and gather energy."""

from suave_env.engine.commands import Command
from suave_env.engine.compiling import rule
from suave_env.engine.geometry import clamp
from suave_env.engine.signals import flag, harden
from suave_env.games.tenebris.bots.steering import press
from suave_env.games.tenebris.controls import ATTACK, FIRST_WEAPON_BUTTON
from suave_env.games.tenebris.observation.entries import (
    HALF_DISTANCE,
    HALF_ENERGY,
    HALF_FOE_HP,
    Observation,
    WaySeen,
)
from suave_env.games.tenebris.observation.ground import DIRECTIONS
from suave_env.games.tenebris.world import (
    EXPLOSION,
    RAY,
    SIMPLE,
    TO_ENERGY,
    TO_EXIT,
    TO_MONSTER,
    TO_WEAPON,
)

_LOW_ENERGY = 30.0
_SURE_RANGE = 4.0  # tiles, within which sixteen aims are enough to hit a monster
_BIG_HP = 40.0
_BOLT_COST = 8.0
_CROWD_COST = 5.0
_LIT_COST = 6.0
_SPIKE_COST = 2.0


@rule
def scripted(seen: Observation) -> Command:
    want_x, want_y, blocked = wish(seen)
    move_x, move_y = best_move(seen, want_x, want_y)
    target = seen.target
    in_range = target.present > 0.0 and harden(target.distance, HALF_DISTANCE) < firing_range(seen)
    weapon = best_weapon(seen) if in_range else SIMPLE
    aim_x, aim_y = (want_x, want_y) if blocked and not in_range else (target.x, target.y)
    if seen.hero.weapons[weapon].chosen == 0.0:
        return press(move_x, move_y, aim_x, aim_y, FIRST_WEAPON_BUTTON << weapon)
    return press(move_x, move_y, aim_x, aim_y, ATTACK if in_range or blocked else 0)


@rule
def firing_range(seen: Observation) -> float:
    return _SURE_RANGE + (1.0 if seen.level.boss_hp_share > 0.0 else 0.0)


@rule
def best_weapon(seen: Observation) -> int:
    weapons, is_big = seen.hero.weapons, harden(seen.target.hp, HALF_FOE_HP) > _BIG_HP
    if weapons[EXPLOSION].ready > 0.0 and (seen.target.company > 0.3 or is_big):
        return EXPLOSION
    burning = weapons[RAY].chosen > 0.0
    has_energy = harden(seen.hero.energy, HALF_ENERGY) > (5.0 if burning else _LOW_ENERGY)
    return RAY if weapons[RAY].ready > 0.0 and has_energy and (is_big or burning) else SIMPLE


@rule
def wish(seen: Observation) -> tuple[float, float, bool]:
    """Where it would like to go, and whether it must break something to get there."""
    ways, target, level = seen.ways, seen.target, seen.level
    if seen.omen.escape.present > 0.0:
        return 3.0 * seen.omen.escape.x, 3.0 * seen.omen.escape.y, False
    is_low = harden(seen.hero.energy, HALF_ENERGY) < _LOW_ENERGY
    tops_up = level.exit_open > 0.0 and seen.hero.energy_share < 0.75
    if ways[TO_ENERGY].present > 0.0 and (is_low or tops_up):
        return along(ways[TO_ENERGY])
    if ways[TO_WEAPON].present > 0.0 and level.hunters == 0.0:
        return along(ways[TO_WEAPON])
    if level.exit_open > 0.0:
        return along(ways[TO_EXIT])
    if target.present > 0.0:  # circle it, a little inside the range
        pull = clamp(harden(target.distance, HALF_DISTANCE) - firing_range(seen) + 1.0, -1.0, 1.0)
        return pull * target.x - 0.3 * target.y, pull * target.y + 0.3 * target.x, False
    if ways[TO_MONSTER].present > 0.0 and level.hunters == 0.0:
        return along(ways[TO_MONSTER])
    return -float(seen.hero.x), -float(seen.hero.y), False


@rule
def along(way: WaySeen) -> tuple[float, float, bool]:
    return float(way.x), float(way.y), way.blocked > 0.0


@rule
def best_move(seen: Observation, want_x: float, want_y: float) -> tuple[float, float]:
    best_x, best_y, best = 0.0, 0.0, -1e9
    for index in range(len(DIRECTIONS)):
        (x, y), move = DIRECTIONS[index], seen.moves[index]
        worth = x * want_x + y * want_y + 0.2 * move.room * flag(seen.level.hunters > 0.0)
        worth -= _BOLT_COST * move.bolts + _CROWD_COST * move.crowd
        worth -= _SPIKE_COST * move.spikes * flag(move.room == 0.0)
        worth -= _LIT_COST * move.lit * flag(seen.omen.escape.present == 0.0)
        if worth > best:
            best_x, best_y, best = x, y, worth
    return best_x, best_y
