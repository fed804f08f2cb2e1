"""Bots that play from the observation alone.

`scripted` plays as the game is meant: it keeps moving, steps out of the marks, and strikes.
`masher` and `camper` are cheap ways to play. A level that they win is too easy.
"""

from suave_env.games.oblivion.controls import ATTACK, FIRST_ABILITY_BUTTON
from suave_env.games.oblivion.observation import HALF_COUNT, HALF_DISTANCE, Observation
from suave_env.games.oblivion.settings import BLAST, BLINK, HEAL, SHIELD, SLOTS
from suave_env.kit import Command, clamp, inverse_softsign, rule
from suave_env.parts.compass import DIRECTIONS, aim_slip, circling, press

_SHOOTING_GAP = 11.0  # from where the nearest aim is always near enough
_SWINGING_GAP = 0.7  # of the sword's range
_TARGET_WIDTH = 2.4  # to either side, within which a shot is likely to hit
_BLOW_COST = 12.0
_PROJECTILE_COST = 5.0
_CROWD_COST = 2.0
_ROOM_WORTH = 1.5
_EAGERNESS = 2.0
_CIRCLING = 0.7
_TO_THE_MIDDLE = 0.4
_LOW_HP = 0.7
_CORNERED = 0.3  # the danger of the best move, from which an ability is called for


@rule
def scripted(seen: Observation) -> Command:
    target, move = seen.target, best_move(seen)
    gap = inverse_softsign(target.distance, HALF_DISTANCE)
    is_sure = seen.hero.swings > 0.0 or aim_slip(target.x, target.y) * gap < _TARGET_WIDTH
    buttons = ability_button(seen, seen.moves[move].blows)
    buttons |= ATTACK if target.in_reach > 0.0 and is_sure else 0
    return press(DIRECTIONS[move][0], DIRECTIONS[move][1], target.x, target.y, buttons)


@rule
def ability_button(seen: Observation, danger: float) -> int:
    is_hurt = seen.hero.hp_share < _LOW_HP
    in_blast = inverse_softsign(seen.level.in_blast, HALF_COUNT)
    is_cornered = danger > _CORNERED and seen.hero.shield == 0.0
    is_blast_worth_it = is_cornered or (in_blast > 1.5 and not is_hurt)
    for slot in range(len(SLOTS)):
        ready = seen.hero.abilities[slot].ready
        if (
            (ready[HEAL] > 0.0 and is_hurt)
            or (ready[BLAST] > 0.0 and in_blast > 0.5 and is_blast_worth_it)
            or (ready[SHIELD] + ready[BLINK] > 0.0 and is_cornered)
        ):
            return FIRST_ABILITY_BUTTON << slot
    return 0


@rule
def wanted_direction(seen: Observation) -> tuple[float, float]:
    """Keep the weapon's gap to the target, and edge round it toward the middle of the arena."""
    target, player = seen.target, seen.hero
    x, y = float(target.way_x), float(target.way_y)
    if target.in_reach == 0.0:
        return _EAGERNESS * x, _EAGERNESS * y
    liked = min(_SHOOTING_GAP, _SWINGING_GAP * inverse_softsign(player.range, HALF_DISTANCE))
    pull = clamp(0.3 * (inverse_softsign(target.distance, HALF_DISTANCE) - liked), -1.0, 1.5)
    return circling(x, y, player, pull, _CIRCLING, _TO_THE_MIDDLE)


@rule
def best_move(seen: Observation) -> int:
    (want_x, want_y), chosen, best = wanted_direction(seen), 0, -1e9
    for index in range(len(DIRECTIONS)):
        (x, y), move = DIRECTIONS[index], seen.moves[index]
        worth = x * want_x + y * want_y + _ROOM_WORTH * min(1.0, 3.0 * move.room)
        worth -= _BLOW_COST * move.blows + _PROJECTILE_COST * move.orbs + _CROWD_COST * move.crowd
        if worth > best:
            chosen, best = index, worth
    return chosen


@rule
def masher(seen: Observation) -> Command:
    """Walk straight at the nearest enemy, holding attack."""
    enemy = seen.enemies[0]
    return press(enemy.x, enemy.y, enemy.x, enemy.y, ATTACK)


@rule
def camper(seen: Observation) -> Command:
    """Stand still, and attack toward the nearest enemy."""
    return press(0.0, 0.0, seen.enemies[0].x, seen.enemies[0].y, ATTACK)


BOTS = {"scripted": scripted, "masher": masher, "camper": camper}
