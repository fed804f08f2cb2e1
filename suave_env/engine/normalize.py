"""Amounts as the entries of an observation, which lie from -1 to 1, and back."""

from suave_env.engine.compiling import rule
from suave_env.engine.geometry import polar
from suave_env.engine.records import Record, Signal


class Heading(Record):
    """The way to something, as a unit vector, and how far off it is."""

    present: Signal
    x: Signal
    y: Signal
    distance: Signal


@rule
def softsign(amount: float, half: float) -> float:
    """For an amount without an upper end. `half` reads as 0.5."""
    return amount / (abs(amount) + half)


@rule
def inverse_softsign(squashed: float, half: float) -> float:
    """The inverse of `softsign`, for bots."""
    return half * squashed / max(1.0 - abs(squashed), 1e-6)


@rule
def flag(condition: bool) -> float:
    return 1.0 if condition else 0.0


@rule
def head_for(seen: Heading, dx: float, dy: float, half: float) -> None:
    distance, seen.x, seen.y = polar(dx, dy)
    seen.present, seen.distance = 1.0, softsign(distance, half)
