"""Where the player expects to be when a command pressed now arrives."""

from typing import NamedTuple

from suave_env.games.oblivion.arena import walked
from suave_env.games.oblivion.world import Enemy, World
from suave_env.kit import InputQueue, movement, pending, rule
from suave_env.parts.prediction import expected_offset


class Prediction(NamedTuple):
    ticks: int  # ahead
    x: float
    y: float


@rule
def predict(world: World, inputs: InputQueue) -> Prediction:
    player = world.player
    x, y = player.x, player.y
    for ahead in range(inputs.delay_ticks):
        dx, dy = movement(pending(inputs, world.tick, ahead))
        x, y = walked(world.grid, x, y, dx * player.speed, dy * player.speed, player.radius)
    return Prediction(inputs.delay_ticks, x, y)


@rule
def enemy_offset(enemy: Enemy, ahead: Prediction) -> tuple[float, float]:
    """From the player to where an enemy will be by then."""
    return expected_offset(enemy, enemy.x - ahead.x, enemy.y - ahead.y, ahead.ticks)
