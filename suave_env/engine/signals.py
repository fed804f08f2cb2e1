"""Amounts as the entries of an observation, which lie from -1 to 1, and back."""

from suave_env.engine.compiling import rule


@rule
def soften(amount: float, half: float) -> float:
    """For an amount without an upper end. `half` reads as 0.5."""
    return amount / (abs(amount) + half)


@rule
def harden(softened: float, half: float) -> float:
    """The inverse of `soften`, for bots."""
    return half * softened / max(1.0 - abs(softened), 1e-6)


@rule
def flag(condition: bool) -> float:
    return 1.0 if condition else 0.0
