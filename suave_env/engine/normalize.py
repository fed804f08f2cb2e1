"""Amounts as the entries of an observation, which lie from -1 to 1, and back."""

from suave_env.engine.compiling import rule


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
