"""Commands that every action type can express."""

from suave_env.engine.commands import Command, keyed, quantise
from suave_env.engine.compiling import rule
from suave_env.games.tenebris.controls import AIMS


@rule
def press(move_x: float, move_y: float, aim_x: float, aim_y: float, buttons: int) -> Command:
    """The nearest of the eight moves, and of the sixteen aims."""
    best = 0
    for index in range(len(AIMS)):
        if (
            AIMS[index][0] * aim_x + AIMS[index][1] * aim_y
            > AIMS[best][0] * aim_x + AIMS[best][1] * aim_y
        ):
            best = index
    move_x, move_y = keyed(move_x, move_y)
    return quantise(move_x, move_y, AIMS[best][0], AIMS[best][1], buttons)
