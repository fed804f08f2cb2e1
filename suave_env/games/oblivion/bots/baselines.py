"""Cheap ways to play. A level that they win is too easy."""

from suave_env.games.oblivion.controls import ATTACK
from suave_env.games.oblivion.observation.entries import Observation
from suave_env.kit import Command, rule
from suave_env.parts.compass import press


@rule
def masher(seen: Observation) -> Command:
    """Walk straight at the nearest enemy, holding attack."""
    enemy = seen.enemies[0]
    return press(enemy.x, enemy.y, enemy.x, enemy.y, ATTACK)


@rule
def camper(seen: Observation) -> Command:
    """Stand still, and attack toward the nearest enemy."""
    return press(0.0, 0.0, seen.enemies[0].x, seen.enemies[0].y, ATTACK)
