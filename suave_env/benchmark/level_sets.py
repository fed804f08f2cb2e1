"""The benchmark's sets of levels, with the returns that scores are measured against.

They are stored, and not generated on use, so that no change to a generator, to Python's `random`
or to a shipped policy can alter a published score.
"""

import gzip
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config_io import WHOLE, load
from suave_env.engine.ids import version_in
from suave_env.engine.storage import parse_stored
from suave_env.envs.arguments import check_choice
from suave_env.registry import find, given_game, load_game

FORMAT = 1
SETS = ("train", "test")
IDS = {
    "suave": "Suave-v0",
    "tenebris": "Tenebris-v1",
    "oblivion": "Oblivion-v1",
    "alchemist": "Alchemist-v1",
}


class LevelSet(NamedTuple):
    config: GameConfig
    random_returns: NDArray[np.float64]
    """The mean return of `random` on each level, which scores 0."""
    learned_returns: NDArray[np.float64]
    """That of `learned`, which scores 1."""


def load_levels(game: str, levels: str = "train") -> GameConfig:
    """The config of one of the benchmark's sets, for `config=` with `level="all"`.

    Args:
        game: A shipped game's name, or the id that its benchmark is played on.
        levels: `"train"` or `"test"`.

    Raises:
        ValueError: The game or the set is not in the benchmark.

    Example:
        ```python
        config = load_levels("tenebris", "train")
        envs = gym.make_vec("Tenebris-v1", num_envs=256, level="all", config=config)
        ```
    """
    return level_set(game, levels).config


def level_set(game: str, levels: str) -> LevelSet:
    check_choice("set of levels", levels, SETS)
    name = load_game(game := given_game(game)).name
    if name not in IDS:
        raise ValueError(f"the benchmark has no levels of {name}, only of {', '.join(IDS)}")
    if version_in(game) is not None and find(game).env_id != IDS[name]:
        raise ValueError(f"the benchmark is played on {IDS[name]}, not on {find(game).env_id}")
    return _read(name, levels)


def path_of(name: str, levels: str) -> Path:
    return Path(__file__).with_name("sets") / f"{name}-{levels}.json.gz"


@cache
def _read(name: str, levels: str) -> LevelSet:
    stored = parse_stored(gzip.decompress(path_of(name, levels).read_bytes()).decode(), FORMAT)
    config = load(load_game(name), {WHOLE: stored["config"]})
    return LevelSet(config, np.array(stored["random"]), np.array(stored["learned"]))
