"""Time, which the rules count in whole ticks."""

from suave_env.engine.compiling import rule

TICKS_PER_SECOND = 60


@rule
def to_ticks(seconds: float) -> int:
    """The nearest tick, with halves rounded up however the float fell."""
    return int(seconds * TICKS_PER_SECOND + 0.5 + 1e-9)


def to_seconds(ticks: int) -> float:
    return int(ticks) / TICKS_PER_SECOND


def per_tick(per_second: float) -> float:
    return per_second / TICKS_PER_SECOND
