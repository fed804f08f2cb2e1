"""The rules of endless mode: generated stages that keep getting harder, and their score."""

import datetime
from random import Random

from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.values import MAX_LEVEL
from suave_env.engine.config_io import build
from suave_env.envs.configs import generate_levels
from suave_env.registry import load_game

LAST_STAGE = MAX_LEVEL
HARDEST_STAGE = 16
"""From here on the generator has nothing harder, so the clock tightens instead."""

_TIME_KEPT = 0.85  # by each stage after the hardest
_POINTS_PER_STAGE = 100


def stage_config(game: str, seed: int, stage: int) -> GameConfig:
    """A config whose only level has the number `stage`. The seed of the run fixes it."""
    difficulty = min(1.0, (stage - 1) / (HARDEST_STAGE - 1))
    tree = generate_levels(game, 1, stage_seed(seed, stage), difficulty).to_dict()
    level = tree["levels"]["1"] | {"title": f"Stage {stage}"}
    level["time_limit"] = max(1, level["time_limit"] * _TIME_KEPT ** max(0, stage - HARDEST_STAGE))
    return build(load_game(game), {}, [("endless mode", tree | {"levels": {str(stage): level}})])


def stage_seed(seed: int, stage: int) -> int:
    return Random(f"{seed} {stage}").getrandbits(31)


def points_for(config: GameConfig, stage: int, seconds: float) -> int:
    """The score for a win: 100 times the stage, and up to as much again for the time left."""
    left = max(0.0, 1 - seconds / config.levels[stage].time_limit)
    return round(_POINTS_PER_STAGE * stage * (1 + left))


def daily_seed(day: datetime.date) -> int:
    return int(f"{day:%Y%m%d}")
