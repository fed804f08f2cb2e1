"""Bots that see only the observation: one that plays properly, and some cheap ways to play."""

import math

from suave_env.games.suave.controls import ATTACK, DASH
from suave_env.games.suave.observation import (
    FULL_MISS,
    HALF_ENEMY_HP,
    HALF_GAP,
    HALF_RADIUS,
    HALF_SPEED,
    HALF_TICKS,
    EnemySeen,
    Observation,
    ProjectileSeen,
)
from suave_env.kit import (
    RANKS,
    Command,
    heading,
    inverse_softsign,
    keyed,
    length,
    path_distance_squared,
    quantise,
    rule,
)

_STEP_TICKS = 8.0  # a move is judged as if held this long, followed by standing
_HORIZON_TICKS = 30.0
_SAFE_GAP = 3.0
_GRAZE_GAP = 16.0
_HIT_COST = 12.0
_GRAZE_WORTH = 1.2
_WORTH_A_SWING = 0.45  # of the enemy's HP
_DASH_THROUGH = 14.0  # ticks before a wall arrives
_AMID_A_PATTERN = 0.48  # an observed distance, of 185 px
_USUAL_TOUCHING = 20.0  # the player's radius and a projectile's


@rule
def scripted(seen: Observation) -> Command:
    enemy, shot = seen.enemies[0], seen.projectiles[0]
    move_x, move_y, worth = best_move(seen)
    if enemy.present > 0.0 and enemy.beyond_reach < 0.0:
        return press(move_x, move_y, enemy.toward_x, enemy.toward_y, ATTACK)
    cannot_dodge = worth < -_HIT_COST / 2.0
    ticks_left = inverse_softsign(1.0 - shot.soon, HALF_TICKS)
    if is_wall(shot, seen.projectiles[1]) and shot.miss_by < 0.0 and ticks_left < _DASH_THROUGH:
        return press(-shot.vx, -shot.vy, shot.toward_x, shot.toward_y, DASH | ATTACK)
    if cannot_dodge and ticks_left < 9.0:
        if seen.player.swing_cooldown == 0.0 and seen.player.parry_cooldown == 0.0:
            return press(move_x, move_y, shot.toward_x, shot.toward_y, ATTACK)
        return press(-shot.vy, shot.vx, 0.0, 0.0, DASH)
    return press(move_x, move_y, enemy.toward_x, enemy.toward_y, 0)


@rule
def is_wall(shot: ProjectileSeen, other: ProjectileSeen) -> bool:
    """Whether two shots come side by side."""
    is_parallel = other.present > 0.0 and shot.vx == other.vx and shot.vy == other.vy
    return is_parallel and abs(shot.soon - other.soon) < 1e-4 and shot.soon < 1.0


@rule
def best_move(seen: Observation) -> tuple[float, float, float]:
    """Of standing and the eight directions, the one that is worth most, and its worth."""
    want_x, want_y = wanted_direction(seen)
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
def wanted_direction(seen: Observation) -> tuple[float, float]:
    """Close in once the sword is strong. Until then, stay where the nearest enemy will fire."""
    enemy = seen.enemies[0]
    is_too_far_to_graze = is_blunted(enemy, seen) and enemy.distance > _AMID_A_PATTERN
    if worth_attacking(enemy, seen) or enemy.beyond_range > -0.1 or is_too_far_to_graze:
        return enemy.toward_x, enemy.toward_y
    if enemy.beyond_reach < 0.7:
        return -0.5 * enemy.toward_x, -0.5 * enemy.toward_y
    return 0.0, 0.0


@rule
def worth_attacking(enemy: EnemySeen, seen: Observation) -> bool:
    nothing_to_gain = seen.player.near_miss_gain == 0.0 or enemy.fire_soon == 0.0
    is_strong = enemy.swing_share >= _WORTH_A_SWING or seen.player.swing_dmg > 0.55
    return nothing_to_gain or (is_strong and not is_blunted(enemy, seen))


@rule
def is_blunted(enemy: EnemySeen, seen: Observation) -> bool:
    """Whether a swing would take clearly less than its damage, as it does through armour."""
    hp = inverse_softsign(enemy.hp, HALF_ENEMY_HP)
    damage = inverse_softsign(seen.player.swing_dmg, HALF_ENEMY_HP)
    return enemy.swing_share * hp < 0.9 * min(damage, hp)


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
        gap = inverse_softsign(shot.miss_by, HALF_RADIUS)
        touching = FULL_MISS * length(shot.miss_x, shot.miss_y) - gap
    distance = touching + inverse_softsign(1.0 - shot.nearness, 2.0 * HALF_GAP)
    x, y = shot.toward_x * distance, shot.toward_y * distance
    stretch = HALF_SPEED / max(1.0 - length(shot.vx, shot.vy), 1e-6)
    vx, vy = shot.vx * stretch, shot.vy * stretch
    dx, dy = (vx - step_x) * _STEP_TICKS, (vy - step_y) * _STEP_TICKS
    stepping = path_distance_squared(x, y, dx, dy)
    standing = path_distance_squared(x + dx, y + dy, vx * _HORIZON_TICKS, vy * _HORIZON_TICKS)
    return math.sqrt(min(stepping, standing)) - touching


@rule
def masher(seen: Observation) -> Command:
    """Walk straight at the nearest enemy, holding attack."""
    x, y = seen.enemies[0].toward_x, seen.enemies[0].toward_y
    return press(x, y, x, y, ATTACK)


@rule
def camper(seen: Observation) -> Command:
    """Stand still, and attack toward the nearest enemy."""
    return press(0.0, 0.0, seen.enemies[0].toward_x, seen.enemies[0].toward_y, ATTACK)


@rule
def dasher(seen: Observation) -> Command:
    """A masher that also holds dash."""
    x, y = seen.enemies[0].toward_x, seen.enemies[0].toward_y
    return press(x, y, x, y, ATTACK | DASH)


@rule
def circler(seen: Observation) -> Command:
    """A masher that circles in at 45 degrees, so that aimed shots miss."""
    x, y = seen.enemies[0].toward_x, seen.enemies[0].toward_y
    return press(x - y, x + y, x, y, ATTACK)


@rule
def press(move_x: float, move_y: float, aim_x: float, aim_y: float, buttons: int) -> Command:
    """A command in the nearest of the eight directions, which every action type can express."""
    move_x, move_y = keyed(move_x, move_y)
    aim_x, aim_y = keyed(aim_x, aim_y)
    return quantise(move_x, move_y, aim_x, aim_y, buttons)


BOTS = {each.__name__: each for each in (scripted, masher, camper, dasher, circler)}
