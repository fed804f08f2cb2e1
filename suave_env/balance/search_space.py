"""The keys that `tune` may change, each on a log scale: position 0 keeps it, and 1 doubles it."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from suave_env.balance.changes import NOT_RULES, Number, matching, numbers_in
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.values import as_list
from suave_env.engine.errors import likely_cause, shown

MAX_DIMENSIONS = 40

_USUAL_REACH = math.log2(3)  # from a third of the value to three times it
_STEPS_ACROSS = 5  # at least, in a value or in the range that is given for it
_USUAL = re.compile(
    r"[._](hp|lives|dmg|damage|touch|power|speed|delay|interval|rate|windup|count|crowd|limit)$"
)


def is_usual(key: str) -> bool:
    """Whether designers usually set difficulty with such a key, as they do with HP but not size."""
    return bool(_USUAL.search(f".{key}"))


@dataclass(frozen=True, eq=False)
class Dimension:
    key: str
    now: Number
    low: float = -math.inf
    high: float = math.inf

    @property
    def is_fixed(self) -> bool:
        """A zero means "never" or "not at all", so only a range that is given may move it."""
        return not self._scale and math.isinf(self.high)

    @property
    def reach(self) -> tuple[float, float]:
        """The lowest and highest position."""
        if math.isinf(self.low):
            return -_USUAL_REACH, _USUAL_REACH
        return self._position_of(self.low), self._position_of(self.high)

    def value_at(self, position: float) -> Number:
        """Both ends of a range move together, and each to a round value."""
        if position == 0:
            return self.now
        ends = [self._moved(end, position) for end in np.atleast_1d(self.now).tolist()]
        return ends if isinstance(self.now, list) else ends[0]

    @property
    def weight(self) -> int:
        """How many keys a change to this one counts as."""
        return 1 if is_usual(self.key) else 2

    def size_of(self, value: Number) -> float:
        """How large a change is: its `weight` for doubling or halving."""
        return abs(self._position_of(float(np.mean(value)))) * self.weight

    def _moved(self, end: float, position: float) -> int | float:
        exact = end * 2**position if self._scale else position * self._unit
        if exact:
            step = _round_step(min(abs(exact), self.high - self.low) / _STEPS_ACROSS)
            exact = round(exact / step) * step
        value = min(max(exact, self.low), self.high)
        return (round(value) or int(value > 0)) if isinstance(end, int) else float(f"{value:.12g}")

    def _position_of(self, value: float) -> float:
        return math.log2(max(value / self._scale, 1 / 64)) if self._scale else value / self._unit

    @property
    def _scale(self) -> float:
        return float(np.mean(self.now))

    @property
    def _unit(self) -> float:
        """A value of 0 cannot be doubled, so it moves in a line to its upper bound."""
        return self.high if 0 < self.high < math.inf else 1.0


def _round_step(most: float) -> float:
    """The largest of 1, 5, 10, 50 and so on, and of their tenths, that is at most `most`."""
    power: float = 10.0 ** math.floor(math.log10(most) + 1e-9)
    return 5 * power if 5 * power <= most * (1 + 1e-9) else power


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
    """A dimension for each numeric key that `free` names and these levels use.

    With `alone`, a key starts from its value in the level's overrides.
    """
    whole = numbers_in(config.to_dict())
    in_play = {
        key: value for level in levels for key, value in numbers_in(config.in_play(level)).items()
    }
    dimensions = {}
    for entry in free:
        pattern, _, bounds = entry.partition("=")
        named = matching(pattern, whole | in_play)
        keys = [key for key in named if key in in_play and not key.startswith(NOT_RULES)]
        if not keys:
            is_not_a_rule = named[0].startswith(NOT_RULES)
            why = (
                "it is how levels are measured"
                if is_not_a_rule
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
