"""Where the player expects to be when a command pressed now arrives, and with which weapon."""

from typing import NamedTuple

from suave_env.games.tenebris.rules.bodies import core_of
from suave_env.games.tenebris.rules.weapons import weapon_after
from suave_env.games.tenebris.settings import Params
from suave_env.games.tenebris.terrain import STOPS_BODIES
from suave_env.games.tenebris.world import Enemy, World
from suave_env.kit import InputQueue, movement, pending, rule
from suave_env.parts.prediction import expected_offset
from suave_env.parts.tiles import slide


class Prediction(NamedTuple):
    ticks: int  # ahead
    x: float
    y: float
    weapon: int


@rule
def predict(world: World, inputs: InputQueue, params: Params) -> Prediction:
    player = world.player
    x, y, weapon, buttons = player.x, player.y, player.weapon, player.buttons
    for ahead in range(inputs.delay_ticks):
        command = pending(inputs, world.tick, ahead)
        weapon, buttons = weapon_after(player, weapon, command.buttons, buttons), command.buttons
        if ahead >= player.held_ticks:
            move_x, move_y = movement(command)
            x, y = x + move_x * params.hero.speed, y + move_y * params.hero.speed
            x, y, _ = slide(world.grid, x, y, player.radius, STOPS_BODIES)
    return Prediction(inputs.delay_ticks, x, y, weapon)


@rule
def enemy_offset(enemy: Enemy, ahead: Prediction) -> tuple[float, float]:
    """From the player to where an enemy will be by then."""
    x, y = core_of(enemy, ahead.x)
    return expected_offset(enemy, x - ahead.x, y - ahead.y, ahead.ticks)
