"""Where the hero expects to be when a command pressed now arrives."""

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
    hero = world.hero
    x, y = hero.x, hero.y
    for ahead in range(inputs.delay_ticks):
        move_x, move_y = movement(pending(inputs, world.tick, ahead))
        x, y = walked(world.grid, x, y, move_x * hero.speed, move_y * hero.speed, hero.radius)
    return Prediction(inputs.delay_ticks, x, y)


@rule
def enemy_offset(enemy: Enemy, ahead: Prediction) -> tuple[float, float]:
    """From the hero to where an enemy will be by then."""
    return expected_offset(enemy, enemy.x - ahead.x, enemy.y - ahead.y, ahead.ticks)
