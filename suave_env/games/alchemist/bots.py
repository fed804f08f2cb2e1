"""Bots that play from the observation alone: one that plays properly, and two cheap baselines."""

from suave_env.games.alchemist.controls import (
    BLOCK_BUTTON,
    DASH_BUTTON,
    JAB_BUTTON,
    JUMP_BUTTON,
    ROLL_BUTTON,
    SHOT_BUTTON,
)
from suave_env.games.alchemist.navigation.pilot import DASH_LEAP, LEAPS, NO_LEAP, Situation, pilot
from suave_env.games.alchemist.observation import (
    HALF_OFFSET,
    HALF_SPEED,
    READY_POWERS,
    WINDOW_ACROSS,
    WINDOW_DOWN,
    EnemySeen,
    Observation,
)
from suave_env.games.alchemist.terrain import side_of
from suave_env.games.alchemist.world import BLOCK_POWER, DASH, JAB, SHOT
from suave_env.kit import Command, inverse_softsign, keyed, quantise, rule

Plan = tuple[float, float, int]

_JAB_GAP = 0.95
_ROLL_GAP = 1.0
_SAME_FLOOR = 0.9
_WAITING_GAP = 6.0  # within which the king will cross its line of fire by himself
_DASH_GAP = 4.5
_HOP_WHEN = 0.55  # of a projectile's `soon`


@rule
def scripted(seen: Observation) -> Command:
    is_king = seen.goal.hp_share > 0.0 and seen.goal.needs[JAB] == 0.0
    if is_king and seen.goal.needs[SHOT] == 0.0:
        x, y, buttons = face_king(seen)
    elif seen.hero.aiming > 0.0 or (seen.goal.in_line > 0.0 and can_shoot_now(seen)):
        x, y, buttons = shoot_goal(seen)
    elif is_king:
        is_far = abs(tiles(seen.goal.x)) > _WAITING_GAP
        x, y, buttons = side_of(seen.goal.x) if is_far else 0.0, 0.0, 0
    elif is_in_the_way(seen.enemies[0], seen):
        x, y, buttons = fight(seen.enemies[0], seen)
    else:
        x, y, buttons = follow(seen)
    return quantise(x, y, x, y, buttons | (JUMP_BUTTON if should_hop(seen) else 0))


@rule
def tiles(squashed: float) -> float:
    return inverse_softsign(squashed, HALF_OFFSET)


@rule
def follow(seen: Observation) -> Plan:
    way, player, leap = seen.way, seen.hero, NO_LEAP
    for each in range(len(LEAPS)):
        leap = each if way.leap[each] > 0.0 else leap
    if leap == NO_LEAP and way.at_take_off > 0.0 and seen.goal.needs[JAB] > 0.0:
        return side_of(seen.goal.x), 0.0, 0
    power = DASH if leap == DASH_LEAP else BLOCK_POWER
    return pilot(
        Situation(
            leap,
            way.at_take_off > 0.0,
            tiles(way.take_off_x),
            tiles(way.landing_x),
            tiles(way.landing_y),
            inverse_softsign(player.vx, HALF_SPEED),
            inverse_softsign(player.vy, HALF_SPEED),
            player.grounded > 0.0,
            player.holds[0] > 0.0,
            leap < DASH_LEAP or player.ready[READY_POWERS + power] > 0.0,
        )
    )


@rule
def can_shoot_now(seen: Observation) -> bool:
    return seen.hero.grounded > 0.0 and seen.hero.ready[READY_POWERS + SHOT] > 0.0


@rule
def shoot_goal(seen: Observation) -> Plan:
    if seen.hero.aiming > 0.0:
        return 0.0, 0.0, 0
    x, y = keyed(tiles(seen.goal.x), tiles(seen.goal.y))
    return x, y, SHOT_BUTTON


@rule
def is_in_the_way(enemy: EnemySeen, seen: Observation) -> bool:
    is_near = tiles(enemy.gap) < _ROLL_GAP and abs(tiles(enemy.y)) < _SAME_FLOOR
    return enemy.present > 0.0 and is_near and seen.hero.grounded > 0.0


@rule
def fight(enemy: EnemySeen, seen: Observation) -> Plan:
    """Roll behind an enemy that has a shield, and jab any other."""
    side = side_of(enemy.x)
    if enemy.shielded > 0.0:
        can_pass = seen.hero.ready[1] > 0.0 and seen.hero.holds[2] == 0.0
        return (side, 0.0, ROLL_BUTTON) if can_pass else (0.0, 0.0, 0)
    is_placed = side == seen.hero.facing and tiles(enemy.gap) < _JAB_GAP
    return 0.0 if is_placed else side, 0.0, JAB_BUTTON


@rule
def face_king(seen: Observation) -> Plan:
    """Dash through the king's charge, and put a block in the way of what he casts."""
    player, side, gap = seen.hero, side_of(seen.goal.x), abs(tiles(seen.goal.x))
    if player.facing != side:
        return side, 0.0, 0
    if seen.goal.needs[DASH] > 0.0:
        is_due = gap < _DASH_GAP and abs(tiles(seen.goal.y)) < 1.5
        return 0.0, 0.0, DASH_BUTTON if is_due and player.ready[READY_POWERS + DASH] > 0.0 else 0
    is_walled = seen.tiles[WINDOW_ACROSS * WINDOW_DOWN // 2 + int(side)] == 1.0
    is_walled |= seen.tiles[WINDOW_ACROSS * WINDOW_DOWN // 2 + 2 * int(side)] == 1.0
    is_due = seen.goal.moves_soon > 0.0 and player.grounded > 0.0 and not is_walled
    is_ready = player.ready[READY_POWERS + BLOCK_POWER] > 0.0
    return 0.0, 0.0, BLOCK_BUTTON if is_due and is_ready else 0


@rule
def should_hop(seen: Observation) -> bool:
    """Whether to jump over a level shot. It needs floor to come down on."""
    projectile = seen.missiles[0]
    is_safe = abs(tiles(seen.way.take_off_x)) > 2.0 or seen.way.leap[NO_LEAP] > 0.0
    is_coming = projectile.vy == 0.0 and projectile.falls == 0.0 and projectile.miss_by < 0.45
    is_due = projectile.soon > _HOP_WHEN and seen.hero.holds[0] == 0.0 and seen.hero.grounded > 0.0
    wants_block = seen.goal.needs[BLOCK_POWER] > 0.0
    return projectile.present > 0.0 and is_coming and is_due and is_safe and not wants_block


@rule
def masher(seen: Observation) -> Command:
    """Run straight at the goal, jabbing, and jumping whenever it can."""
    x, jumps = side_of(seen.goal.x), seen.hero.vy < 0.0 or seen.hero.holds[0] == 0.0
    return quantise(x, 0.0, x, 0.0, JAB_BUTTON | (JUMP_BUTTON if jumps else 0))


@rule
def camper(seen: Observation) -> Command:
    """Stand still, and jab."""
    return quantise(0.0, 0.0, 0.0, 0.0, JAB_BUTTON)


BOTS = {"scripted": scripted, "masher": masher, "camper": camper}
