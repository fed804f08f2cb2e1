"""Where the hero expects to be when a command pressed now arrives, and with which weapon."""

from typing import NamedTuple

from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.arsenal import weapon_after
from suave_env.games.tenebris.rules.bodies import core_of
from suave_env.games.tenebris.terrain import STOPS_BODIES
from suave_env.games.tenebris.world import Foe, World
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
    hero = world.hero
    x, y, weapon, buttons = hero.x, hero.y, hero.weapon, hero.buttons
    for ahead in range(inputs.delay_ticks):
        command = pending(inputs, world.tick, ahead)
        weapon, buttons = weapon_after(hero, weapon, command.buttons, buttons), command.buttons
        if ahead >= hero.held_ticks:
            move_x, move_y = movement(command)
            x, y = x + move_x * params.hero_speed, y + move_y * params.hero_speed
            x, y, _ = slide(world.grid, x, y, hero.radius, STOPS_BODIES)
    return Prediction(inputs.delay_ticks, x, y, weapon)


@rule
def foe_offset(foe: Foe, ahead: Prediction) -> tuple[float, float]:
    """From the hero to where a foe will be by then."""
    x, y = core_of(foe, ahead.x)
    return expected_offset(foe, x - ahead.x, y - ahead.y, ahead.ticks)
