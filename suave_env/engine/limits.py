"""Human limits: commands arrive late, get lost, and miss their aim."""

from typing import Annotated

import numpy as np

from suave_env.engine.clock import TICKS_PER_SECOND, to_ticks
from suave_env.engine.commands import Command, movement, pack, pressed, quantise_aim, unpack
from suave_env.engine.compiling import rule
from suave_env.engine.config.schema import HumanLimits
from suave_env.engine.geometry import clamp, heading, polar, rotate
from suave_env.engine.pools import wipe
from suave_env.engine.records import Array, Record, Signal
from suave_env.engine.rng import Rng, normal, random_share, seed_rng

NO_LIMITS = -1.0
"""The value of `skill` that turns the human limits off."""

_QUEUE = 64  # ticks, which covers the longest delay that a config allows
_DRAW_EVERY_TICKS = 4
_STREAM = 1 << 31  # clear of the purposes that games count from 0


class _Move(Record):
    x: float
    y: float


class InputQueue(Record):
    """The commands that the player has given, but that the reaction delay still holds back.

    An `observe` rule gets it as an optional fourth argument. It can then show where those commands
    will lead, by reading them with `pending` and `pending_move`.
    """

    limited: bool
    dropping: bool
    delay_ticks: int
    """The reaction delay in ticks, which is how many commands are pending. 0 without `skill`."""
    lost: float
    aim_error: float
    twist_x: float
    twist_y: float
    delivered: int  # the packed command that the rules last saw
    stream: Rng
    queue: Annotated[Array[int], _QUEUE]
    moves: Annotated[Array[_Move], _QUEUE]  # of those commands, worked out once


class LimitsSeen(Record):
    """The limits in an observation. `press` gets an entry for each of a game's buttons."""

    delay: Signal
    lost: Signal
    aim_error: Signal
    travel_x: Signal  # where the moves on their way add up to; 1 is 0.5 s at full speed
    travel_y: Signal
    move_x: Signal  # the newest command on its way
    move_y: Signal
    aim_x: Signal
    aim_y: Signal
    press: Array[Signal]  # 1 if the button's next press arrives now, falling to 0 at one second


@rule
def _blend(worst: float, best: float, skill: float) -> float:
    return worst + (best - worst) * skill


@rule
def reset_inputs(
    inputs: InputQueue, worst: HumanLimits, best: HumanLimits, skill: float, seed: np.uint64
) -> None:
    inputs.limited = skill != NO_LIMITS
    inputs.delivered = inputs.delay_ticks = 0
    inputs.lost = inputs.aim_error = 0.0
    if inputs.limited:
        inputs.delay_ticks = to_ticks(_blend(worst.delay, best.delay, skill))
        inputs.lost = _blend(worst.lost, best.lost, skill)
        inputs.aim_error = _blend(worst.aim_error, best.aim_error, skill)
        seed_rng(inputs.stream, seed, _STREAM)
        for i in range(_QUEUE):
            inputs.queue[i] = 0
            wipe(inputs.moves[i])


@rule
def deliver(inputs: InputQueue, packed: int, tick: int) -> Command:
    """Queue the command given at `tick` (from 0), and return the one that reaches the rules now."""
    if inputs.limited:
        inputs.queue[tick % _QUEUE], move = packed, inputs.moves[tick % _QUEUE]
        move.x, move.y = movement(unpack(packed))
        if tick >= inputs.delay_ticks:
            _deliver_from(inputs, tick - inputs.delay_ticks)
    else:
        inputs.delivered = packed
    return unpack(inputs.delivered)


@rule
def _deliver_from(inputs: InputQueue, pressed_at: int) -> None:
    if pressed_at % _DRAW_EVERY_TICKS == 0:
        inputs.dropping = random_share(inputs.stream) < inputs.lost
        inputs.twist_x, inputs.twist_y = heading(normal(inputs.stream) * inputs.aim_error)
    elif inputs.queue[pressed_at % _QUEUE] == inputs.queue[(pressed_at - 1) % _QUEUE]:
        return  # it would come out as the last one did
    if not inputs.dropping:
        meant = unpack(inputs.queue[pressed_at % _QUEUE])
        x, y = rotate(float(meant.aim_x), float(meant.aim_y), inputs.twist_x, inputs.twist_y)
        aim_x, aim_y = quantise_aim(x, y)
        inputs.delivered = pack(Command(meant.move_x, meant.move_y, aim_x, aim_y, meant.buttons))


@rule
def pending(inputs: InputQueue, tick: int, ahead: int) -> Command:
    """Return a command that the reaction delay still holds back, as the player gave it.

    ```py
    for ahead in range(inputs.delay_ticks):
        if kit.pressed(kit.pending(inputs, world.tick, ahead), JUMP):
            ...
    ```

    Args:
        inputs: The fourth argument of `observe`.
        tick: The current tick, `world.tick`.
        ahead: Which command, from 0 (the next to arrive) to `inputs.delay_ticks - 1`.
    """
    return unpack(inputs.queue[(tick - inputs.delay_ticks + ahead) % _QUEUE])


@rule
def pending_move(inputs: InputQueue, tick: int, ahead: int) -> tuple[float, float]:
    """Return `movement(pending(inputs, tick, ahead))`, which the engine has already computed."""
    move = inputs.moves[(tick - inputs.delay_ticks + ahead) % _QUEUE]
    return move.x, move.y


@rule
def observe_limits(inputs: InputQueue, tick: int, seen: LimitsSeen) -> None:
    """Fill the observation's entries for the limits and for the pending commands."""
    seen.delay = inputs.delay_ticks / TICKS_PER_SECOND
    seen.lost = inputs.lost
    seen.aim_error = inputs.aim_error / 90.0
    for button in range(len(seen.press)):
        seen.press[button] = 0.0
    travel_x = travel_y = 0.0
    for ahead in range(inputs.delay_ticks - 1, -1, -1):
        command = pending(inputs, tick, ahead)
        x, y = pending_move(inputs, tick, ahead)
        travel_x += x
        travel_y += y
        for button in range(len(seen.press)):
            if pressed(command, button):
                seen.press[button] = 1.0 - ahead / TICKS_PER_SECOND
    seen.travel_x = clamp(travel_x * (2.0 / TICKS_PER_SECOND), -1.0, 1.0)
    seen.travel_y = clamp(travel_y * (2.0 / TICKS_PER_SECOND), -1.0, 1.0)
    _observe_newest(unpack(inputs.queue[(tick - 1) % _QUEUE] if inputs.delay_ticks else 0), seen)


@rule
def _observe_newest(command: Command, seen: LimitsSeen) -> None:
    seen.move_x, seen.move_y = movement(command)
    size, x, y = polar(float(command.aim_x), float(command.aim_y))
    seen.aim_x = x if size > 0.0 else 0.0
    seen.aim_y = y
