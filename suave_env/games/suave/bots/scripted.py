"""A bot that plays as the game is meant: graze until one swing will do, then go and strike."""

import math

from suave_env.kit import Command
from suave_env.kit import rule
from suave_env.kit import heading, length, path_distance_squared
from suave_env.kit import inverse_softsign
from suave_env.kit import RANKS
from suave_env.games.suave.bots.steering import press
from suave_env.games.suave.controls import ATTACK, DASH
from suave_env.games.suave.observation.entries import (
    FULL_MISS,
    HALF_GAP,
    HALF_RADIUS,
    HALF_SPEED,
    HALF_TICKS,
    EnemySeen,
    Observation,
    ProjectileSeen,
)

_STEP_TICKS = 8.0  # a move is judged as if held this long, followed by standing
_HORIZON_TICKS = 30.0
_SAFE_GAP = 3.0
_GRAZE_GAP = 16.0
_HIT_COST = 12.0
_GRAZE_WORTH = 1.2
_WORTH_A_SWING = 0.45  # of the enemy's HP
_USUAL_TOUCHING = 20.0  # the player's radius and a projectile's


@rule
def scripted(seen: Observation) -> Command:
    foe, shot = seen.enemies[0], seen.projectiles[0]
    move_x, move_y, worth = best_move(seen)
    if foe.present > 0.0 and foe.beyond_reach < 0.0:
        return press(move_x, move_y, foe.toward_x, foe.toward_y, ATTACK)
    if (
        worth < -_HIT_COST / 2.0 and inverse_softsign(1.0 - shot.soon, HALF_TICKS) < 9.0
    ):  # no way to dodge
        if seen.player.swing_cooldown == 0.0 and seen.player.parry_cooldown == 0.0:
            return press(move_x, move_y, shot.toward_x, shot.toward_y, ATTACK)
        return press(-shot.vy, shot.vx, 0.0, 0.0, DASH)
    return press(move_x, move_y, foe.toward_x, foe.toward_y, 0)


@rule
def best_move(seen: Observation) -> tuple[float, float, float]:
    """Of standing and the eight directions, the one that is worth most, and its worth."""
    want_x, want_y = wish(seen)
    best_x, best_y, best = 0.0, 0.0, worth_against_shots(seen, 0.0, 0.0) + 0.1
    for direction in range(8):
        x, y = heading(45.0 * direction)
        into_wall = (x * seen.player.x > 0.68) or (y * seen.player.y > 0.66)
        cornered = into_wall and max(abs(seen.player.x), abs(seen.player.y)) > 0.95
        worth = x * want_x + y * want_y + worth_against_shots(seen, x, y)
        if worth > best and not cornered:
            best_x, best_y, best = x, y, worth
    return best_x, best_y, best


@rule
def wish(seen: Observation) -> tuple[float, float]:
    """Close in once the sword is strong. Until then, stay where the nearest enemy will fire."""
    foe = seen.enemies[0]
    if worth_attacking(foe, seen) or foe.beyond_range > -0.1:
        return foe.toward_x, foe.toward_y
    if foe.beyond_reach < 0.7:
        return -0.5 * foe.toward_x, -0.5 * foe.toward_y
    return 0.0, 0.0


@rule
def worth_attacking(foe: EnemySeen, seen: Observation) -> bool:
    nothing_to_gain = seen.player.near_miss_gain == 0.0 or foe.fire_soon == 0.0
    return nothing_to_gain or foe.swing_share >= _WORTH_A_SWING or seen.player.swing_dmg > 0.55


@rule
def worth_against_shots(seen: Observation, x: float, y: float) -> float:
    speed, worth = inverse_softsign(seen.player.speed, HALF_SPEED), 0.0
    for rank in range(RANKS):
        shot = seen.projectiles[rank]
        if shot.present > 0.0:
            gap = gap_after_step(shot, x * speed, y * speed)
            if gap < _SAFE_GAP:
                worth -= (_HIT_COST + 0.3 * (_SAFE_GAP - gap)) * (0.3 + shot.soon)
            elif gap < _GRAZE_GAP:
                worth += _GRAZE_WORTH * shot.can_pay
    return worth


@rule
def gap_after_step(shot: ProjectileSeen, step_x: float, step_y: float) -> float:
    """By how much a projectile misses, edge to edge, if the player takes a step and stops."""
    touching = _USUAL_TOUCHING
    if max(abs(shot.miss_x), abs(shot.miss_y)) < 1.0:
        touching = FULL_MISS * length(shot.miss_x, shot.miss_y) - inverse_softsign(
            shot.miss_by, HALF_RADIUS
        )
    distance = touching + inverse_softsign(1.0 - shot.nearness, 2.0 * HALF_GAP)
    x, y = shot.toward_x * distance, shot.toward_y * distance
    stretch = HALF_SPEED / max(1.0 - length(shot.vx, shot.vy), 1e-6)
    vx, vy = shot.vx * stretch, shot.vy * stretch
    dx, dy = (vx - step_x) * _STEP_TICKS, (vy - step_y) * _STEP_TICKS
    stepping = path_distance_squared(x, y, dx, dy)
    standing = path_distance_squared(x + dx, y + dy, vx * _HORIZON_TICKS, vy * _HORIZON_TICKS)
    return math.sqrt(min(stepping, standing)) - touching
