"""What a player asks for in one tick: two quantised sticks and some buttons."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from suave_env.engine.compiling import rule
from suave_env.engine.geometry import clamp, length, polar

FULL_TILT = 1000
"""A stick's axis at its limit. Aim is thus exact to 0.03 degrees."""

COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
"""Directions 0 to 7: east, then clockwise on screen."""

MOVES = ((0, 0), *COMPASS)
"""The moves of a listed action: standing, and then each direction."""

MAX_BUTTONS = 8

_BUTTON_MISFITS = 100.0 * np.bitwise_count(np.arange(1 << MAX_BUTTONS))
_TAN_22_5 = 0.41421356
_AXIS_BITS = 12
_AXIS_MASK = (1 << _AXIS_BITS) - 1
_AXIS_SIGN = 1 << (_AXIS_BITS - 1)


class Command(NamedTuple):
    """A zero aim keeps the last one. Bit i of `buttons` is the game's button i."""

    move_x: int
    move_y: int
    aim_x: int
    aim_y: int
    buttons: int


@dataclass(frozen=True)
class Controls:
    """A game's actions. The continuous one is always two sticks, then one entry per button."""

    buttons: tuple[str, ...]
    multi_discrete_sizes: tuple[int, ...]
    multi_discrete: Callable[..., Command]
    discrete_size: int
    discrete: Callable[[int], Command]
    moves: bool = True
    aims: bool = True


def controls(*buttons: str, moves: bool = False, aims: bool = False) -> Controls:
    """Buttons by name, and whether the player also moves and aims, each in eight directions.

    In the rules, `pressed(command, 0)` reads the first button.
    """
    sizes = (len(MOVES),) * moves + (len(COMPASS),) * aims + (2,) * len(buttons)
    if not sizes or len(buttons) > MAX_BUTTONS or not all(map(str.isidentifier, buttons)):
        raise ValueError(
            f"a game needs a move, an aim, or 1 to {MAX_BUTTONS} buttons with plain names"
        )
    every = list(product(*map(range, sizes)))

    def command(*action: int) -> Command:
        move = MOVES[action[0]] if moves else MOVES[0]
        aim = COMPASS[action[moves]] if aims else MOVES[0]
        return quantise(
            *move, *aim, sum(on << bit for bit, on in enumerate(action[moves + aims :]))
        )

    return Controls(buttons, sizes, command, len(every), lambda n: command(*every[n]), moves, aims)


@rule
def _axis(value: float) -> int:
    return math.floor(min(max(value, -1.0), 1.0) * FULL_TILT + 0.5)


@rule
def quantise_aim(x: float, y: float) -> tuple[int, int]:
    """Only an aim's direction matters, so it is stretched to full tilt before rounding."""
    longest = max(abs(x), abs(y))
    if longest == 0.0:
        return 0, 0
    return _axis(x / longest), _axis(y / longest)


@rule
def quantise(move_x: float, move_y: float, aim_x: float, aim_y: float, buttons: int) -> Command:
    """The command for sticks that run from -1 to 1. Quantising it again changes nothing."""
    x, y = quantise_aim(aim_x, aim_y)
    return Command(_axis(move_x), _axis(move_y), x, y, buttons)


@rule
def movement(command: Command) -> tuple[float, float]:
    """The move stick as a share of full speed. Diagonals are no faster than straight moves."""
    x, y = float(command.move_x), float(command.move_y)
    tilt = max(math.sqrt(x * x + y * y), float(FULL_TILT))
    return x / tilt, y / tilt


@rule
def aim_after(command: Command, x: float, y: float) -> tuple[float, float]:
    """The unit aim that a command leaves, if it was (x, y) before."""
    size, new_x, new_y = polar(float(command.aim_x), float(command.aim_y))
    return (new_x, new_y) if size > 0.0 else (x, y)


@rule
def keyed(x: float, y: float) -> tuple[float, float]:
    """The nearest of the eight directions that keys can give. Zero stays zero."""
    return _key(x, y), _key(y, x)


@rule
def _key(along: float, across: float) -> float:
    if abs(along) <= _TAN_22_5 * abs(across):
        return 0.0
    return 1.0 if along > 0.0 else -1.0


@rule
def pressed(command: Command, button: int) -> bool:
    """Whether a button is down. The game's first button is 0."""
    return command.buttons >> button & 1 != 0


@rule
def pack(command: Command) -> int:
    """A command as one integer, in which 0 asks for nothing."""
    return (
        (command.move_x & _AXIS_MASK)
        | (command.move_y & _AXIS_MASK) << _AXIS_BITS
        | (command.aim_x & _AXIS_MASK) << 2 * _AXIS_BITS
        | (command.aim_y & _AXIS_MASK) << 3 * _AXIS_BITS
        | command.buttons << 4 * _AXIS_BITS
    )


@rule
def pack_continuous(action: Any) -> int:
    """The packed command for a continuous action, which is clipped to its space."""
    buttons = 0
    for entry in range(4, len(action)):
        if action[entry] > 0.0:
            buttons |= 1 << (entry - 4)
    aim_x, aim_y = clamp(float(action[2]), -1.0, 1.0), clamp(float(action[3]), -1.0, 1.0)
    return pack(quantise(float(action[0]), float(action[1]), aim_x, aim_y, buttons))


@rule
def _unpack_axis(packed: int, index: int) -> int:
    return (((packed >> index * _AXIS_BITS) & _AXIS_MASK) ^ _AXIS_SIGN) - _AXIS_SIGN


@rule
def unpack(packed: int) -> Command:
    return Command(
        _unpack_axis(packed, 0),
        _unpack_axis(packed, 1),
        _unpack_axis(packed, 2),
        _unpack_axis(packed, 3),
        packed >> 4 * _AXIS_BITS,
    )


@rule
def directions_of(packed: int) -> tuple[float, float, float, float, float]:
    """A command's move and aim, each no longer than 1, and its buttons."""
    command = unpack(packed)
    move_x, move_y = movement(command)
    aim_x, aim_y = movement(Command(command.aim_x, command.aim_y, 0, 0, 0))
    return move_x, move_y, aim_x, aim_y, float(command.buttons)


@rule
def nearest_listed(packed: int, directions: Any) -> int:
    """The index of the command that is most like this one, given `directions_of` each.

    Buttons matter most, then the move; the aim only counts where both sides have one.
    """
    move_x, move_y, aim_x, aim_y, buttons = directions_of(packed)
    nearest, least = 0, math.inf
    for index in range(len(directions)):
        misfit = _BUTTON_MISFITS[int(buttons) ^ int(directions[index, 4])]
        if misfit - 1.0 <= least:
            misfit += 10.0 * length(move_x - directions[index, 0], move_y - directions[index, 1])
            misfit -= aim_x * directions[index, 2] + aim_y * directions[index, 3]
            if misfit < least:
                nearest, least = index, misfit
    return nearest
