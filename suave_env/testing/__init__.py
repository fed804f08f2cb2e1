"""Helpers that make a rule's test three lines long.

game = scene(projectiles=[passing(miss_by=10, dmg=2)])
assert game.wait(seconds=1).info["bonus"] == 6
"""

from suave_env.testing.rehearsal import Rehearsal, Result
from suave_env.testing.suave import enemy, incoming, passing, scene

__all__ = ["Rehearsal", "Result", "enemy", "incoming", "passing", "scene"]
