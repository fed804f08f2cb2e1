"""A benchmark of how well an agent generalises: fixed sets of levels, and one score.

Each shipped game has a `"train"` set of 200 generated levels and a `"test"` set of 100. Train on
the first, and report the score on the second. The sets and their reference returns never change.
"""

from suave_env.benchmark.evaluation import Evaluation, evaluate
from suave_env.benchmark.level_sets import load_levels

__all__ = ["Evaluation", "evaluate", "load_levels"]
