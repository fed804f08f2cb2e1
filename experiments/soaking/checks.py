"""What must hold of a batch after every step."""

import math
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soaking.errors import ENDLESS, NOT_FINITE, OVERFULL, SoakError, raise_any, unless
from soaking.places import NO_COUNTER, places_in
from soaking.walls import WALL_FAULTS
from suave_env.engine.compiling import compile_loop
from suave_env.engine.game import Game
from suave_env.engine.loops import Slot
from suave_env.engine.outcome import Outcome
from suave_env.engine.records import dtype_of
from suave_env.engine.sources import source_digest
from suave_env.envs.worlds import Worlds

_DIGEST = source_digest(Path(__file__).parent)


class Inspector:
    """Follows one batch, and counts the ticks that it plays and the kinds of event in them."""

    def __init__(self, worlds: Worlds) -> None:
        count = len(worlds.slots)
        self.ticks, self.events = 0, np.zeros(len(worlds.game.events), np.int64)
        self._worlds, self._inspect = worlds, _inspection_of(worlds.game)
        self._words = worlds.slots.view(np.int64).reshape(count, -1)
        self._numbers, self._places = self._words.view(np.float64), places_in(worlds.slots.dtype)
        self._clocks, self._faults = np.full(count, -1), np.zeros(count, np.int64)

    def check(self, observations: NDArray[Any], rewards: NDArray[Any]) -> None:
        """Call it once after the reset, and once after each step. Raises `SoakError`."""
        places, errors = self._places, self._faults
        _inspect_pools(self._words, self._numbers, places.pools, places.floats, errors)
        raise_any(errors)
        slots, stages = self._worlds.slots, self._worlds.level_table.table
        self.ticks += self._inspect(slots, stages, self._clocks, self.events, errors)
        raise_any(errors)
        if observations.dtype != np.uint8 and not np.abs(observations).max() <= 1:
            world, entry = np.argwhere(~(np.abs(observations) <= 1))[0]
            name, value = self._worlds.observation_names[entry], observations[world, entry]
            raise SoakError(f"world {world}: the observation's {name} is {value}, outside its box")
        if not math.isfinite(rewards.sum()):
            raise SoakError("a reward is NaN or infinite")

    def check_every_number(self) -> None:
        """Also those of tiles and of the dead, which are too many to look at in every step."""
        is_finite = np.isfinite(self._numbers[:, self._places.every_float]).all(axis=1)
        raise_any(np.where(is_finite, 0, NOT_FINITE))


def has_bounds_checks(game: Game) -> bool:
    """Whether a compiled loop is stopped from reading one past the end of a pool."""
    try:
        slots = np.zeros(1, dtype_of(Slot, world=game.world_record))
        compile_loop(_read_past_the_end, game.name, _DIGEST)(slots)
    except IndexError:
        return True
    return False


def _read_past_the_end(slots: Any) -> Any:
    events = slots[0].world.events
    return events[len(events)].kind


def _pools(words: Any, numbers: Any, pools: Any, floats: Any, errors: Any) -> None:
    for i in range(len(words)):
        for pool in range(len(pools)):
            counter, capacity, first, each = pools[pool]
            count = 1 if counter == NO_COUNTER else words[i, counter]
            errors[i] |= unless(0 <= count <= capacity, OVERFULL)
            for nth in range(first, first + min(count, capacity) * each):
                errors[i] |= unless(math.isfinite(numbers[i, floats[nth]]), NOT_FINITE)


_inspect_pools = compile_loop(_pools, digest=_DIGEST)


@cache
def _inspection_of(game: Game) -> Callable[..., int]:
    wall_faults = WALL_FAULTS[game.name]

    def inspect(slots: Any, stages: Any, clocks: Any, events: Any, errors: Any) -> int:
        """Returns the ticks that the worlds' own clocks have gained. A reset gains none."""
        ticks = 0
        for i in range(len(slots)):
            world, params = slots[i].world, stages[slots[i].stage].params
            last_tick = params.level.time_limit - int(world.outcome == Outcome.RUNNING)
            errors[i] |= unless(clocks[i] != world.tick <= last_tick, ENDLESS)
            errors[i] |= wall_faults(world, params)
            ticks, clocks[i] = ticks + max(0, world.tick - max(0, clocks[i])), world.tick
            for nth in range(world.event_count):
                events[world.events[nth].kind] += 1
        return ticks

    return compile_loop(inspect, game.name, game.digest + _DIGEST)
