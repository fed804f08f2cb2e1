"""Cheap ways to play. A level that they win is too easy."""

from suave_env.kit import Command
from suave_env.kit import rule
from suave_env.games.suave.bots.steering import press
from suave_env.games.suave.controls import ATTACK, DASH
from suave_env.games.suave.observation.entries import Observation


@rule
def masher(seen: Observation) -> Command:
    """Walk straight at the nearest enemy, holding attack."""
    x, y = seen.enemies[0].toward_x, seen.enemies[0].toward_y
    return press(x, y, x, y, ATTACK)


@rule
def camper(seen: Observation) -> Command:
    """Stand still, and attack toward the nearest enemy."""
    return press(0.0, 0.0, seen.enemies[0].toward_x, seen.enemies[0].toward_y, ATTACK)


@rule
def dasher(seen: Observation) -> Command:
    """A masher that also holds dash."""
    x, y = seen.enemies[0].toward_x, seen.enemies[0].toward_y
    return press(x, y, x, y, ATTACK | DASH)


@rule
def circler(seen: Observation) -> Command:
    """A masher that circles in at 45 degrees, so that aimed shots miss."""
    x, y = seen.enemies[0].toward_x, seen.enemies[0].toward_y
    return press(x - y, x + y, x, y, ATTACK)
