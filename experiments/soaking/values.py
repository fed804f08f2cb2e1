"""Drawing a value that a key's validator takes, from the limits that its refusal states."""

import math
import re
from collections.abc import Callable, Mapping
from random import Random
from types import SimpleNamespace
from typing import Any

_RANGE = re.compile(r"(a number )?from ([-+.\de]+) to ([-+.\de]*\d)")
_CHOICE = re.compile(r"one of (.+)")
_WORD = re.compile(r'or "(\w+)"')
_NEAR = 3.0  # times the usual value, or a third of it

Validator = Callable[..., Any]


def allowed_by(validator: Validator, neighbours: Mapping[str, Any]) -> str:
    """`neighbours` are the keys before it in its table, on which its limits may depend."""
    try:
        validator(*(None, SimpleNamespace(data=neighbours))[: validator.__code__.co_argcount])
    except ValueError as refusal:
        return str(refusal)
    raise TypeError(f"{validator} takes anything")


def draw_value(allowed: str, usual: Any, random: Random) -> Any:
    if allowed == "true or false":
        return random.random() < 0.5
    if words := _CHOICE.match(allowed):
        return random.choice(words[1].split(", "))
    if (word := _WORD.search(allowed)) and random.random() < 0.2:
        return word[1]
    if not (limits := _RANGE.search(allowed)):
        raise TypeError(f"the soak cannot draw {allowed}")
    kind = float if limits[1] else round
    ends = sorted(
        kind(_draw_number(float(limits[2]), float(limits[3]), usual, random)) for _ in range(2)
    )
    return ends if "[low, high]" in allowed else random.choice(ends)


def draw_count(low: int, high: int, random: Random) -> int:
    return round(_draw_number(low, high, None, random))


def _draw_number(low: float, high: float, usual: Any, random: Random) -> float:
    """Either limit, anything between, something just above the lower, or nearly the usual."""
    drawn = [low, high, random.uniform(low, high), low + (high - low) * 1e-6 ** random.random()]
    if isinstance(usual, int | float):
        drawn.append(usual * math.pow(_NEAR, random.uniform(-1, 1)))
    return min(max(random.choice(drawn), low), high)
