"""Which seeds a command's `--seed` stands for. No two uses ever share one."""

import hashlib

from suave_env.engine.errors import shown
from suave_env.envs.arguments import is_whole

MAX_SEED = 10**7
MAX_EPISODES = 10**6
MAX_RUNS = 100

_TESTS_PER_SEED = 10 * MAX_EPISODES


def checked(seed: int) -> int:
    if not is_whole(seed) or not 0 <= seed <= MAX_SEED:
        raise ValueError(f"the seed must be a whole number from 0 to {MAX_SEED}, not {shown(seed)}")
    return int(seed)


def for_testing(seed: int, episodes: int, series: int = 0) -> range:
    """Seeds of episodes, in up to ten separate series. They are short enough for a spreadsheet."""
    first = (seed + 1) * _TESTS_PER_SEED + series * MAX_EPISODES
    return range(first, first + episodes)


def derived(seed: int, *purpose: object) -> int:
    """Another seed in the same series as this one."""
    digest = hashlib.sha256(repr((seed, *purpose)).encode()).digest()
    return seed - seed % MAX_EPISODES + int.from_bytes(digest[:8]) % MAX_EPISODES


def for_training(seed: int, run: int, checkpoints: int) -> int:
    """The seed of a run's first world. A run that resumes meets new episodes."""
    return 1 << 62 | seed << 37 | run << 30 | checkpoints << 12


def for_learner(seed: int, run: int) -> int:
    """The seed of a run's first weights and of its exploration."""
    return seed * MAX_RUNS + run
