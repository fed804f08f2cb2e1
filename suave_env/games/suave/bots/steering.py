"""Reading an observation back into pixels, and pressing keys as a keyboard would."""

from suave_env.engine.commands import Command, quantise
from suave_env.engine.compiling import rule

_TAN_22_5 = 0.41421356


@rule
def harden(softened: float, half: float) -> float:
    """The amount behind an entry of the observation: the inverse of `soften`."""
    return half * softened / max(1.0 - abs(softened), 1e-6)


@rule
def _key(along: float, across: float) -> float:
    if abs(along) <= _TAN_22_5 * abs(across):
        return 0.0
    return 1.0 if along > 0.0 else -1.0


@rule
def press(move_x: float, move_y: float, aim_x: float, aim_y: float, buttons: int) -> Command:
    """A command in the nearest of the eight directions, which every action type can express."""
    return quantise(
        _key(move_x, move_y), _key(move_y, move_x), _key(aim_x, aim_y), _key(aim_y, aim_x), buttons
    )
