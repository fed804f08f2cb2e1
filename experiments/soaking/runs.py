"""The soak of one subject: trial after trial, watched for a hang and for growth in memory."""

import gc
import math
import os
import statistics
import sys
import threading
import time
from dataclasses import dataclass, field
from functools import cache

import gymnasium as gym
import psutil

import suave_env
from soaking.checks import has_bounds_checks
from soaking.errors import SoakError
from soaking.subjects import RANDOM, Subject
from soaking.trials import Played, Trial, agents_of
from suave_env.registry import load_game

TICKS_PER_TRIAL = 3_000_000
SECONDS_PER_TRIAL = 0.3
PATIENCE_SECONDS = 300.0
MOST_GROWTH_MB = 20.0

_FEWEST_TRIALS = 10
_MB = 1 << 20


@dataclass
class Soaked:
    """What a soak has played so far."""

    subject: Subject
    trials: list[Played] = field(default_factory=list)
    refused: int = 0
    resident_mb: list[float] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def ticks(self) -> int:
        return sum(each.ticks for each in self.trials)

    @property
    def unseen_events(self) -> list[str]:
        kinds = load_game(self.subject.env_id).events
        return [kind.name.lower() for kind in kinds if not any(t.events[kind] for t in self.trials)]

    @property
    def growth_mb(self) -> float:
        """From the middle of the run to its end. In the first half, caches of a set size fill."""
        tenth, middle = math.ceil(len(self.resident_mb) / 10), len(self.resident_mb) // 2
        before = statistics.median(self.resident_mb[middle : middle + tenth])
        return statistics.median(self.resident_mb[-tenth:]) - before


def soak(subject: Subject, ticks: int, seed: int) -> Soaked:
    """A fault raises, with what repeats it in its message or its notes."""
    _compile(subject.env_id)
    soaked, start = Soaked(subject), time.process_time()
    seconds = SECONDS_PER_TRIAL if subject.levels == RANDOM else math.inf
    each = min(TICKS_PER_TRIAL, math.ceil(ticks / _FEWEST_TRIALS))
    while soaked.ticks < ticks:
        trial = Trial(subject, seed, len(soaked.trials))
        soaked.trials.append(play_watched(trial, each, seconds))
        soaked.refused += trial.refused
        gc.collect()  # garbage that waits for the collector is no leak
        soaked.resident_mb.append(psutil.Process().memory_info().rss / _MB)
    soaked.seconds = time.process_time() - start
    if soaked.growth_mb > MOST_GROWTH_MB:
        again = f"{subject} --seed {seed} --ticks {ticks}"
        raise SoakError(f"memory grew by {soaked.growth_mb:.0f} MB\nTo repeat it: {again}")
    return soaked


def play_watched(trial: Trial, ticks: int, seconds: float) -> Played:
    watchdog = threading.Timer(PATIENCE_SECONDS, _give_up, [trial])
    watchdog.start()
    try:
        return trial.play(ticks, seconds)
    except Exception as error:
        error.add_note(str(trial))
        raise
    finally:
        watchdog.cancel()


def _give_up(trial: Trial) -> None:
    """Nothing short of ending the process stops a compiled loop."""
    print(f"It hangs: no answer in {PATIENCE_SECONDS:g} s\n{trial}", file=sys.stderr, flush=True)
    os._exit(1)


@cache
def _compile(env_id: str) -> None:
    """Before any clock starts or memory is measured."""
    if not has_bounds_checks(load_game(env_id)):
        raise SoakError("Numba's bounds checks are off")
    gym.make(env_id, obs_type="pixels").reset()
    env = gym.make(env_id)
    for name in agents_of(env_id):
        suave_env.load_agent(name, env).predict(env.reset()[0])
    gc.collect()
    gc.freeze()  # or each trial's collection would walk through all of Numba
