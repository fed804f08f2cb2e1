"""Time, which the rules count in whole ticks."""

from suave_env.engine.compiling import rule

TICKS_PER_SECOND = 60
"""How often a game's `tick` rule runs in one second of play."""


@rule
def to_ticks(seconds: float) -> int:
    """Convert seconds to the nearest whole number of ticks. Halves round up."""
    return int(seconds * TICKS_PER_SECOND + 0.5 + 1e-9)


def to_seconds(ticks: int) -> float:
    """Convert a number of ticks to seconds. For Python code, not for rules."""
    return int(ticks) / TICKS_PER_SECOND


def per_tick(per_second: float) -> float:
    """Convert a rate per second to a rate per tick. For Python code, not for rules."""
    return per_second / TICKS_PER_SECOND
