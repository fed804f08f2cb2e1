"""Make the benchmark's sets of levels, with their reference returns. A set that exists is kept.

A level is in a set only if `learned` wins at least half of its episodes and `random` under a
quarter. So each level can be won, and has a wide gap between the returns that score 0 and 1.
"""

import gzip
import json
from typing import Any

import numpy as np

import suave_env
from suave_env.benchmark.evaluation import Player
from suave_env.benchmark.level_sets import FORMAT, IDS, path_of
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config_io import WHOLE

SIZES = {"train": 200, "test": 100}
GENERATOR_SEEDS = {"train": 900_001, "test": 900_002}
"""No shipped policy has trained on levels of these seeds."""
FIRST_EPISODE_SEED = 1 << 56  # clear of those that training and evaluation use
SPARE, EPISODES = 1.25, 32


def play(agent: str, config: GameConfig) -> tuple[Any, Any]:
    """Each level's mean return and win rate."""
    seeds = FIRST_EPISODE_SEED + np.arange(EPISODES * len(config.levels)).reshape(EPISODES, -1)
    returns, wins = np.mean(list(Player(agent, config, (), {}).play(seeds)), axis=0)
    return returns, wins


def make(env_id: str, name: str) -> bytes:
    config = suave_env.generate_levels(env_id, int(SPARE * SIZES[name]), GENERATOR_SEEDS[name])
    (zero, random_wins), (one, learned_wins) = play("random", config), play("learned", config)
    suitable = np.flatnonzero((learned_wins >= 0.5) & (random_wins < 0.25))
    kept = suitable[np.arange(SIZES[name])]
    tree = config.to_dict()
    levels = list(tree["levels"].values())
    tree["levels"] = {str(number): levels[index] for number, index in enumerate(kept, start=1)}
    stored = {
        "format": FORMAT,
        "config": suave_env.load_config(env_id, {WHOLE: tree}).to_dict(),
        "random": zero[kept].round(4).tolist(),
        "learned": one[kept].round(4).tolist(),
    }
    gap = (one - zero)[kept]
    print(
        f"{env_id} {name}: {len(suitable)} of {len(levels)} levels suit; `learned` wins "
        f"{learned_wins[kept].mean():.1%}; returns differ by {gap.min():.1f} to {gap.max():.1f}"
    )
    return gzip.compress(json.dumps(stored).encode(), mtime=0)


def main() -> None:
    for game, env_id in IDS.items():
        for name in SIZES:
            if not (path := path_of(game, name)).exists():
                path.write_bytes(make(env_id, name))


if __name__ == "__main__":
    main()
