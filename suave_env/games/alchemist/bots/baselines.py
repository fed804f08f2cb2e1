"""Cheap ways to play. A level that they win is too easy."""

from suave_env.games.alchemist.controls import JAB_BUTTON, JUMP_BUTTON
from suave_env.games.alchemist.observation.entries import Observation
from suave_env.games.alchemist.way.piloting import side_of
from suave_env.kit import Command, quantise, rule


@rule
def masher(seen: Observation) -> Command:
    """Run straight at the goal, jabbing, and jumping whenever it can."""
    x, jumps = side_of(seen.goal.x), seen.hero.vy < 0.0 or seen.hero.holds[0] == 0.0
    return quantise(x, 0.0, x, 0.0, JAB_BUTTON | (JUMP_BUTTON if jumps else 0))


@rule
def camper(seen: Observation) -> Command:
    """Stand still, and jab."""
    return quantise(0.0, 0.0, 0.0, 0.0, JAB_BUTTON)
