"""Predicting where things will be when a command given now takes effect, for observations.

Under human limits, commands take effect late. The player knows what they pressed, but not which
commands will be lost. Without limits, the prediction is the present.
"""

from typing import Any, NamedTuple, Protocol

from suave_env.kit import clamp, closest_pass, closest_time, rule
from suave_env.parts.bodies import Disc
from suave_env.parts.compass import DIRECTIONS

_STOPS_SHORT = 0.7  # of its way to the player, since none walks through the player
_FADING = 0.6  # of a danger, as far ahead as one is felt


class Prediction(NamedTuple):
    """Where the player will be, and in how many ticks."""

    ticks: int
    x: float
    y: float


class Flying(Protocol):
    x: float
    y: float
    vx: float
    vy: float


@rule
def projectile_offset(missile: Flying, ahead: Prediction) -> tuple[float, float]:
    """The offset from the player's predicted position to the projectile's."""
    x, y = missile.x + missile.vx * ahead.ticks, missile.y + missile.vy * ahead.ticks
    return x - ahead.x, y - ahead.y


@rule
def expected_offset(chaser: Disc, dx: float, dy: float, ticks: int) -> tuple[float, float]:
    """Where a chaser that is now at this offset from the player will be after some ticks."""
    if ticks == 0:
        return dx, dy
    ahead = min(float(ticks), _STOPS_SHORT * closest_time(dx, dy, chaser.moved_x, chaser.moved_y))
    return dx + chaser.moved_x * ahead, dy + chaser.moved_y * ahead


@rule
def danger_of(
    dx: float, dy: float, vx: float, vy: float, touching: float, margin: float, horizon: float
) -> float:
    """From 1 for a projectile that hits at once, to 0 for one that misses by `margin`.

    Its offset and velocity are relative to the player, and `horizon` is in ticks.
    """
    miss, ticks = closest_pass(dx, dy, vx, vy, horizon)
    nearness = clamp(1.0 - (miss - touching) * (1.0 / margin), 0.0, 1.0)
    return nearness * (1.0 - ticks * (_FADING / horizon))


@rule
def add_crowding(
    moves: Any, dx: float, dy: float, full_room: float, step: float, reach: float, weight: float
) -> None:
    """Count an enemy at (dx, dy) in each move's `crowd`, which runs from 0 to 1.

    A move leads as far as `step`, or its share `room` of `full_room` if that is less.
    """
    for index in range(len(DIRECTIONS)):
        (x, y), move = DIRECTIONS[index], moves[index]
        way = min(step, float(move.room) * full_room)
        x, y = dx - x * way, dy - y * way
        nearness = max(0.0, 1.0 - (x * x + y * y) * (1.0 / (reach * reach)))
        move.crowd = float(move.crowd) + (1.0 - float(move.crowd)) * weight * nearness
