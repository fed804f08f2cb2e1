"""The keys that `tune` may turn. Each is a position: 0 leaves it, and 1 doubles it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from suave_env.balance.changes import Number, matching, numbers_in
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.values import as_list
from suave_env.engine.errors import likely_cause, shown

MAX_DIMENSIONS = 40
_USUAL_REACH = math.log2(3)  # from a third of the value to three times it
_NOT_RULES = ("reward.", "skill.")  # changing these would move the yardstick, not the level


@dataclass(frozen=True, eq=False)
class Dimension:
    key: str
    now: Number
    low: float = -math.inf
    high: float = math.inf

    @property
    def reach(self) -> tuple[float, float]:
        """The lowest and highest position."""
        if math.isinf(self.low):
            return -_USUAL_REACH, _USUAL_REACH
        return self._position_of(self.low), self._position_of(self.high)

    def value_at(self, position: float) -> Number:
        """Both ends of a range move together. Values are whole, or have three digits."""
        if position == 0:
            return self.now
        ends = [self._moved(end, position) for end in np.atleast_1d(self.now).tolist()]
        return ends if isinstance(self.now, list) else ends[0]

    def size_of(self, value: Number) -> float:
        """How large a change is: 1 for doubling or halving."""
        return abs(self._position_of(float(np.mean(value))))

    def _moved(self, end: float, position: float) -> int | float:
        value = min(
            max(end * 2**position if self._scale else position * self._unit, self.low), self.high
        )
        return round(value) if isinstance(end, int) else float(f"{value:.3g}")

    def _position_of(self, value: float) -> float:
        return math.log2(max(value / self._scale, 1 / 64)) if self._scale else value / self._unit

    @property
    def _scale(self) -> float:
        return float(np.mean(self.now))

    @property
    def _unit(self) -> float:
        """A value of 0 cannot be doubled, so it moves in a line to its upper bound."""
        return self.high if 0 < self.high < math.inf else 1.0


def entries_of(free: str | Sequence[str] | Mapping[str, Any]) -> list[str]:
    """Each free key as the command line gives it."""
    if not isinstance(free, Mapping):
        return [free] if isinstance(free, str) else list(free)
    return [
        key if ends is None else f"{key}={':'.join(map(str, as_list(ends)))}"
        for key, ends in free.items()
    ]


def search_space(
    free: Sequence[str], config: GameConfig, levels: list[int], *, alone: bool
) -> list[Dimension]:
    """The numbers that `free` names and these levels use; if `alone`, as overridden there."""
    whole = numbers_in(config.to_dict())
    in_play = {
        key: value for level in levels for key, value in numbers_in(config.in_play(level)).items()
    }
    dimensions = {}
    for entry in free:
        pattern, _, bounds = entry.partition("=")
        named = matching(pattern, whole | in_play)
        keys = [key for key in named if key in in_play and not key.startswith(_NOT_RULES)]
        if not keys:
            is_yardstick = named[0].startswith(_NOT_RULES)
            why = (
                "it is how levels are measured"
                if is_yardstick
                else f"the levels {levels} do not use it"
            )
            raise ValueError(f"{pattern} cannot be tuned: {why}")
        for key in keys:
            dimensions[key] = Dimension(
                key,
                in_play[key] if alone else whole.get(key, in_play[key]),
                *_bounds(entry, bounds),
            )
    if not 1 <= len(dimensions) <= MAX_DIMENSIONS:
        raise ValueError(
            f"{len(dimensions)} keys are free, and there must be 1 to {MAX_DIMENSIONS}"
        )
    return list(dimensions.values())


def _bounds(entry: str, text: str) -> tuple[float, ...]:
    try:
        ends = tuple(float(part) for part in text.split(":")) if text else ()
    except ValueError:
        ends = (math.nan,)
    if ends and not (len(ends) == 2 and 0 <= ends[0] < ends[1] < math.inf):
        slip = likely_cause(entry)
        raise ValueError(f"a free key is KEY or KEY=LOW:HIGH, not {shown(entry)}{slip}")
    return ends
