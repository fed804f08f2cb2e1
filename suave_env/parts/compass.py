"""The nine moves and sixteen aims of the games that shoot, as actions and as a bot presses them."""

from collections.abc import Callable

from suave_env.kit import (
    MOVES,
    Command,
    Controls,
    Record,
    Signal,
    heading,
    keyed,
    length,
    polar,
    quantise,
    rule,
    softsign,
)

MOVE_NAMES = ("stand", "e", "se", "s", "sw", "w", "nw", "n", "ne")
DIRECTIONS = tuple((x / (length(x, y) or 1.0), y / (length(x, y) or 1.0)) for x, y in MOVES)
"""Of each move, as unit vectors."""
AIMS = tuple(heading(22.5 * direction) for direction in range(16))
"""East, then clockwise. Eight directions would be too coarse to hit anything at range."""


def shooters_controls(
    buttons: tuple[str, ...], choices: int, command: Callable[[int, int, int, int], Command]
) -> Controls:
    """For a `command` of a move, an aim, an attack, and one of some choices, of which 0 is none.

    A discrete action is a move and an act: a choice, or else an attack along one of the aims.
    """
    acts = choices + len(AIMS)

    def discrete(action: int) -> Command:
        move, act = divmod(action, acts)
        if act < choices:
            return command(move, 0, 0, act)._replace(aim_x=0, aim_y=0)
        return command(move, act - choices, 1, 0)

    return Controls(
        buttons=buttons,
        multi_discrete_sizes=(len(MOVES), len(AIMS), 2, choices),
        multi_discrete=command,
        discrete_size=len(MOVES) * acts,
        discrete=discrete,
    )


@rule
def press(move_x: float, move_y: float, aim_x: float, aim_y: float, buttons: int) -> Command:
    """The nearest of the moves and of the aims, which every action type can express."""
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


@rule
def aim_slip(x: float, y: float) -> float:
    """By how much the nearest aim misses a unit direction, for each unit of distance."""
    aim_x, aim_y = nearest_aim(x, y)
    return abs(aim_x * y - aim_y * x)


class Heading(Record):
    """The way to something, as a unit vector, and how far off it is."""

    present: Signal
    x: Signal
    y: Signal
    distance: Signal


@rule
def head_for(seen: Heading, dx: float, dy: float, half: float) -> None:
    distance, seen.x, seen.y = polar(dx, dy)
    seen.present, seen.distance = 1.0, softsign(distance, half)
