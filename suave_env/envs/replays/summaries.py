"""One command for several ticks of play."""

import numpy as np

from suave_env.engine.commands import Command, pack, unpack
from suave_env.envs.actions import Commands


def summarised(commands: Commands, ticks: int) -> Commands:
    """For each stretch: the mean move, every button pressed, and the aim at the first press."""
    summaries = []
    for start in range(0, len(commands), ticks):
        stretch = [unpack(packed) for packed in commands[start : start + ticks].tolist()]
        aiming = next((command for command in stretch if command.buttons), stretch[0])
        move_x, move_y, _, _, buttons = zip(*stretch, strict=True)
        moves = (round(sum(axis) / len(stretch)) for axis in (move_x, move_y))
        pressed = int(np.bitwise_or.reduce(buttons))
        summaries.append(pack(Command(*moves, aiming.aim_x, aiming.aim_y, pressed)))  # type: ignore[call-arg]
    return np.array(summaries, np.int64)
