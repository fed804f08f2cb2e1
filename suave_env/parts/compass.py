"""The move and aim directions of the top-down games, for their action spaces and their bots."""

from collections.abc import Sequence
from typing import Any

from suave_env import kit
from suave_env.kit import MOVES, Command, Controls, Record, Signal, length, quantise, rule

MOVE_NAMES = ("stand", "e", "se", "s", "sw", "w", "nw", "n", "ne")
DIRECTIONS = tuple((x / (length(x, y) or 1.0), y / (length(x, y) or 1.0)) for x, y in MOVES)
"""The unit vector of each move."""
AIMS = tuple(kit.heading(22.5 * direction) for direction in range(16))
"""Sixteen aims, clockwise from east. Eight would be too coarse to hit anything at range."""


def shooters_controls(
    buttons: tuple[str, ...], choices: int, aims: Sequence[tuple[float, float]] = AIMS
) -> Controls:
    """An action is a move, an aim, an attack, and a choice. The first button attacks.

    Choice 0 is none, and the others are the buttons that follow it. A discrete action is a move
    and an act: a choice, or else an attack along one of the aims.
    """
    acts = choices + len(aims)

    def command(move: int, aim: int, attack: int, choice: int) -> Command:
        return quantise(*MOVES[move], *aims[aim], attack | (1 << choice if choice else 0))

    def discrete(action: int) -> Command:
        move, act = divmod(action, acts)
        if act < choices:
            return command(move, 0, 0, act)._replace(aim_x=0, aim_y=0)
        return command(move, act - choices, 1, 0)

    return Controls(
        buttons=buttons,
        multi_discrete_sizes=(len(MOVES), len(aims), 2, choices),
        multi_discrete=command,
        discrete_size=len(MOVES) * acts,
        discrete=discrete,
    )


@rule
def turned(x: float, y: float, degrees: float) -> tuple[float, float]:
    """The vector (x, y), rotated clockwise."""
    by_x, by_y = kit.heading(degrees)
    return kit.rotate(x, y, by_x, by_y)


@rule
def press(move_x: float, move_y: float, aim_x: float, aim_y: float, buttons: int) -> Command:
    """A bot's command, snapped to the nearest move and aim so that any action type can give it."""
    move_x, move_y = kit.keyed(move_x, move_y)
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


@rule
def circling(
    x: float, y: float, player: Any, pull: float, turn: float, centring: float
) -> tuple[float, float]:
    """A move that goes `pull` toward a target at the unit (x, y), and circles it toward mid-map."""
    middle_x, middle_y = -float(player.x), -float(player.y)
    turn = turn if x * middle_y - y * middle_x > 0.0 else -turn
    return pull * x - turn * y + centring * middle_x, pull * y + turn * x + centring * middle_y


class Heading(Record):
    """Entries of an observation: the unit direction to something, and its distance."""

    present: Signal
    x: Signal
    y: Signal
    distance: Signal


@rule
def head_for(seen: Heading, dx: float, dy: float, half: float) -> None:
    distance, seen.x, seen.y = kit.polar(dx, dy)
    seen.present, seen.distance = 1.0, kit.softsign(distance, half)
