"""Commands that every action type can express."""

from suave_env.engine.commands import Command, keyed, quantise
from suave_env.engine.compiling import rule
from suave_env.games.tenebris.controls import AIMS


@rule
def press(move_x: float, move_y: float, aim_x: float, aim_y: float, buttons: int) -> Command:
    """The nearest of the eight moves, and of the sixteen aims."""
    move_x, move_y = keyed(move_x, move_y)
    aim_x, aim_y = nearest_aim(aim_x, aim_y)
    return quantise(move_x, move_y, aim_x, aim_y, buttons)


@rule
def nearest_aim(x: float, y: float) -> tuple[float, float]:
    best_x, best_y = AIMS[0]
    for aim_x, aim_y in AIMS:
        if aim_x * x + aim_y * y > best_x * x + best_y * y:
            best_x, best_y = aim_x, aim_y
    return best_x, best_y
