"""What a game that keeps a ledger notes when the hero is hit."""

from typing import Protocol

from suave_env.engine.compiling import rule
from suave_env.engine.records import Array


class _Stats(Protocol):
    hits_taken: int
    damage_taken: int


class _Earnings(Protocol):
    hurt: float


class _Ledger(Protocol):
    damage_from: Array[int]

    @property
    def stats(self) -> _Stats: ...
    @property
    def earned(self) -> _Earnings: ...


@rule
def book_hit(ledger: _Ledger, hp: int, damage: int, source: int) -> int:
    """Returns the HP that is left. Damage beyond what he has does not count."""
    lost = min(damage, hp)
    ledger.stats.hits_taken += 1
    ledger.stats.damage_taken += lost
    ledger.damage_from[source] += lost
    ledger.earned.hurt += lost
    return hp - lost
