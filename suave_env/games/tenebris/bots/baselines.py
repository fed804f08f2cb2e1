"""Cheap ways to play. A level that they win is too easy."""

from suave_env.games.tenebris.controls import ATTACK
from suave_env.games.tenebris.observation.entries import Observation
from suave_env.games.tenebris.world import TO_EXIT
from suave_env.kit import Command, rule
from suave_env.parts.compass import press


@rule
def masher(seen: Observation) -> Command:
    """Walk straight at the nearest foe, holding attack, and then take the way to the exit."""
    foe, way = seen.enemies[0], seen.ways[TO_EXIT]
    if foe.present > 0.0 and seen.level.exit_open == 0.0:
        return press(foe.x, foe.y, foe.x, foe.y, ATTACK)
    return press(way.x, way.y, way.x, way.y, ATTACK)


@rule
def camper(seen: Observation) -> Command:
    """Stand still and attack toward the nearest foe. It walks only to an open exit."""
    foe, way = seen.enemies[0], seen.ways[TO_EXIT]
    if seen.level.exit_open > 0.0:
        return press(way.x, way.y, way.x, way.y, 0)
    return press(0.0, 0.0, foe.x, foe.y, ATTACK)
