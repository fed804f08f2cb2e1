"""The inputs for one leg of a route: walk to a take-off, and then leap to a landing."""

from typing import NamedTuple

from suave_env.games.alchemist.controls import BLOCK_BUTTON, DASH_BUTTON, JUMP_BUTTON
from suave_env.games.alchemist.terrain import side_of
from suave_env.kit import flag, rule

LEAPS = ("none", "drop", "jump", "dash", "block")
NO_LEAP, DROP, JUMP, DASH_LEAP, BLOCK_LEAP = range(5)

_LAG_TICKS = 6.0  # by which he steers ahead of his speed
_NEAR_ENOUGH = 0.2
_ON_THE_SPOT = 0.3
_STAND_OFF = 0.9  # from a landing that is still above him, to stay clear of its underside
_OVER_IT = 0.6
_WELL_BELOW = 1.5
_APEX_SPEED = 0.05
_WORTH_A_DASH = 3.0


class Situation(NamedTuple):
    leap: int
    has_reached_take_off: bool
    take_off_x: float  # these three are from his feet
    landing_x: float
    landing_y: float
    vx: float
    vy: float
    grounded: bool
    holds_jump: bool
    is_ready: bool  # for the power that the leap needs


@rule
def pilot(at: Situation) -> tuple[float, float, int]:
    """The move stick's x and y, and the buttons, to press in this situation."""
    if at.leap == NO_LEAP or not at.has_reached_take_off:
        return steer(at.take_off_x, at.vx), 0.0, 0
    if at.leap == DROP:
        return drop(at)
    return take_off(at) if at.grounded else fly(at)


@rule
def drop(at: Situation) -> tuple[float, float, int]:
    """Step off a ledge. Steering back while level with it would step up on it again."""
    down = flag(abs(at.landing_x) < _OVER_IT and at.landing_y > _WELL_BELOW)
    if at.grounded:
        return side_of(at.landing_x), down, 0
    is_level = at.vy < 2.0 * _APEX_SPEED and abs(at.landing_x) < _OVER_IT
    return 0.0 if is_level else steer(at.landing_x, at.vx), down, 0


@rule
def take_off(at: Situation) -> tuple[float, float, int]:
    is_past = at.take_off_x * at.landing_x < 0.0 and at.landing_y > -_WELL_BELOW
    if not at.is_ready or at.holds_jump:
        return steer(at.take_off_x, at.vx), 0.0, 0
    if abs(at.take_off_x) > _ON_THE_SPOT and not is_past:
        return side_of(at.take_off_x), 0.0, 0
    return fly(at)[0], 0.0, JUMP_BUTTON


@rule
def fly(at: Situation) -> tuple[float, float, int]:
    buttons = JUMP_BUTTON if at.vy < 0.0 else 0
    is_due = at.is_ready and -_APEX_SPEED < at.vy < 3.0 * _APEX_SPEED
    if at.leap == BLOCK_LEAP:
        return steer(at.take_off_x, at.vx), 0.0, buttons | (BLOCK_BUTTON if is_due else 0)
    if at.leap == DASH_LEAP and is_due and abs(at.landing_x) > _WORTH_A_DASH:
        buttons |= DASH_BUTTON
    stand_off = min(_STAND_OFF, abs(at.landing_x)) if at.landing_y < -0.4 else 0.0
    return steer(at.landing_x - side_of(at.landing_x) * stand_off, at.vx), 0.0, buttons


@rule
def steer(dx: float, vx: float) -> float:
    left = dx - vx * _LAG_TICKS
    return 0.0 if abs(left) < _NEAR_ENOUGH else side_of(left)
