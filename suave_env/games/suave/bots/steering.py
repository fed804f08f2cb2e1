"""Pressing keys as a keyboard would."""

from suave_env.kit import Command, keyed, quantise
from suave_env.kit import rule


@rule
def press(move_x: float, move_y: float, aim_x: float, aim_y: float, buttons: int) -> Command:
    """A command in the nearest of the eight directions, which every action type can express."""
    move_x, move_y = keyed(move_x, move_y)
    aim_x, aim_y = keyed(aim_x, aim_y)
    return quantise(move_x, move_y, aim_x, aim_y, buttons)
