"""Where the player expects to be when a command pressed now arrives."""

from typing import NamedTuple

from suave_env.games.suave.controls import ATTACK, DASH
from suave_env.games.suave.settings import Params
from suave_env.games.suave.world import World
from suave_env.kit import InputQueue, clamp, movement, pending, polar, pressed, rule


class Prediction(NamedTuple):
    ticks: int  # ahead
    x: float
    y: float
    swing_cooldown_ticks: int
    dash_cooldown_ticks: int


@rule
def predict(world: World, inputs: InputQueue, params: Params) -> Prediction:
    player = world.player
    x, y, dash_x, dash_y = player.x, player.y, player.dash_x, player.dash_y
    swing_cooldown, dash_cooldown = player.swing_cooldown_ticks, player.dash_cooldown_ticks
    dashing = player.dash_ticks
    for ahead in range(inputs.delay_ticks):
        command = pending(inputs, world.tick, ahead)
        move_x, move_y = movement(command)
        swing_cooldown, dash_cooldown = max(0, swing_cooldown - 1), max(0, dash_cooldown - 1)
        dashing -= 1
        if swing_cooldown == 0 and pressed(command, ATTACK):
            swing_cooldown = params.swing.cooldown
        if dash_cooldown == 0 and pressed(command, DASH) and params.dash.enabled:
            dashing, dash_cooldown = params.dash.duration, params.dash.cooldown
            tilt, dash_x, dash_y = polar(move_x, move_y)
            if tilt == 0.0:
                _, dash_x, dash_y = polar(float(command.aim_x), float(command.aim_y))
        x += dash_x * params.dash.speed if dashing > 0 else move_x * params.player.speed
        y += dash_y * params.dash.speed if dashing > 0 else move_y * params.player.speed
        x = clamp(x, player.radius, params.arena.width - player.radius)
        y = clamp(y, player.radius, params.arena.height - player.radius)
    return Prediction(inputs.delay_ticks, x, y, swing_cooldown, dash_cooldown)
