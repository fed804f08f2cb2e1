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
"""The value of a `Command`'s stick axis when the stick is pushed all the way."""

COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
"""Directions 0 to 7: east, then clockwise on screen."""

MOVES = ((0, 0), *COMPASS)
"""The nine moves as `(x, y)`: standing still, then east, and on clockwise. y points down."""

MAX_BUTTONS = 8

_BUTTON_MISFITS = 100.0 * np.bitwise_count(np.arange(1 << MAX_BUTTONS))
_TAN_22_5 = 0.41421356
_AXIS_BITS = 12
_AXIS_MASK = (1 << _AXIS_BITS) - 1
_AXIS_SIGN = 1 << (_AXIS_BITS - 1)


class Command(NamedTuple):
    """The player's input for one tick: a move stick, an aim stick and the buttons.

    Rules read it with `movement`, `aim_after` and `pressed`. Bots make one with `quantise`.

    Attributes:
        move_x: The move stick's horizontal axis, from `-FULL_TILT` (left) to `FULL_TILT`.
        move_y: The move stick's vertical axis. Positive is down.
        aim_x: The aim stick's horizontal axis. An aim of (0, 0) means "keep the last aim".
        aim_y: The aim stick's vertical axis.
        buttons: A bit mask, in which bit i is set while the game's button i is down.
    """

    move_x: int
    move_y: int
    aim_x: int
    aim_y: int
    buttons: int


@dataclass(frozen=True)
class Controls:
    """A game's three action spaces, and the `Command` that each action stands for.

    Most games make one with `controls`. Build it yourself only to lay out the actions differently.
    A continuous action is always the two sticks, then one entry for each button.

    Attributes:
        buttons: The buttons' names, in the order of their bits.
        multi_discrete_sizes: How many values each entry of a multi-discrete action can take.
        multi_discrete: Takes the entries of such an action as arguments, and returns its command.
        discrete_size: How many discrete actions there are.
        discrete: Takes a discrete action, and returns its command.
        moves: Whether the game uses the move stick.
        aims: Whether the game uses the aim stick.
    """

    buttons: tuple[str, ...]
    multi_discrete_sizes: tuple[int, ...]
    multi_discrete: Callable[..., Command]
    discrete_size: int
    discrete: Callable[[int], Command]
    moves: bool = True
    aims: bool = True


def controls(*buttons: str, moves: bool = False, aims: bool = False) -> Controls:
    """Declare a game's inputs, for `Game(controls=...)`.

    ```py
    kit.controls("jump", "fire", moves=True)
    ```

    Args:
        *buttons: The names of up to 8 buttons. `pressed(command, 0)` reads the first.
        moves: Whether the player moves with a stick. Discrete actions offer eight directions, and
            standing still.
        aims: Whether the player aims with a stick. Discrete actions offer eight directions.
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
    return math.floor(clamp(value, -1.0, 1.0) * FULL_TILT + 0.5)


@rule
def quantise_aim(x: float, y: float) -> tuple[int, int]:
    """Only an aim's direction matters, so it is stretched to full tilt before rounding."""
    longest = max(abs(x), abs(y))
    if longest == 0.0:
        return 0, 0
    return _axis(x / longest), _axis(y / longest)


@rule
def quantise(move_x: float, move_y: float, aim_x: float, aim_y: float, buttons: int) -> Command:
    """Make a `Command` from stick positions and buttons, as a bot does.

    Args:
        move_x: The move stick's horizontal axis, from -1 to 1. It is rounded to thousandths.
        move_y: The move stick's vertical axis. Positive is down.
        aim_x: The horizontal part of the aim. Only the aim's direction matters, not its length.
        aim_y: The vertical part of the aim.
        buttons: A bit mask: 1 presses the first button, 2 the second, 3 both.
    """
    x, y = quantise_aim(aim_x, aim_y)
    return Command(_axis(move_x), _axis(move_y), x, y, buttons)


@rule
def movement(command: Command) -> tuple[float, float]:
    """Return a command's move stick as `(x, y)`, a vector no longer than 1.

    Multiply it by the player's speed. Diagonal moves are then no faster than straight ones.
    """
    x, y = float(command.move_x), float(command.move_y)
    tilt = max(length(x, y), float(FULL_TILT))
    return x / tilt, y / tilt


@rule
def aim_after(command: Command, x: float, y: float) -> tuple[float, float]:
    """Return the direction in which the player aims after this command, as a unit vector.

    `(x, y)` is the aim before it, which is returned unchanged if the command has no aim.

    ```py
    player.aim_x, player.aim_y = kit.aim_after(command, player.aim_x, player.aim_y)
    ```
    """
    size, new_x, new_y = polar(float(command.aim_x), float(command.aim_y))
    return (new_x, new_y) if size > 0.0 else (x, y)


@rule
def keyed(x: float, y: float) -> tuple[float, float]:
    """Snap a direction to the nearest of the eight that arrow keys can give.

    Each part of the result is -1, 0 or 1. A zero vector stays zero.
    """
    return _key(x, y), _key(y, x)


@rule
def _key(along: float, across: float) -> float:
    if abs(along) <= _TAN_22_5 * abs(across):
        return 0.0
    return 1.0 if along > 0.0 else -1.0


@rule
def pressed(command: Command, button: int) -> bool:
    """Return whether a button is down in this command. The game's first button is 0."""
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
    """The index of the discrete command most like `packed`. `directions` has a row for each.

    The rows come from `directions_of`. Buttons matter most, then the move, then the aim.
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
