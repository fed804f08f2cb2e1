"""Amounts as the entries of an observation, which lie from -1 to 1, and back."""

from suave_env.engine.compiling import rule


@rule
def softsign(amount: float, half: float) -> float:
    """Scale any number into the range from -1 to 1, as `amount / (abs(amount) + half)`.

    Use it for an observation's entries that have no upper limit. Choose a typical size for `half`,
    which is the amount that gives 0.5.
    """
    return amount / (abs(amount) + half)


@rule
def inverse_softsign(squashed: float, half: float) -> float:
    """Return the amount for which `softsign(amount, half)` gave `squashed`. Bots use this."""
    return half * squashed / max(1.0 - abs(squashed), 1e-6)


@rule
def flag(condition: bool) -> float:
    """Return 1.0 if `condition` is true and 0.0 if not, for an observation's entry."""
    return 1.0 if condition else 0.0
