"""Numbers and rows as a designer reads them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from suave_env.balance.players import spoken
from suave_env.balance.report.page import Marked
from suave_env.balance.tables import Row
from suave_env.balance.trust import is_trusted, worst
from suave_env.learning.agents import LEARNED

K = TypeVar("K")
T = TypeVar("T")


def percent(rate: float) -> str:
    """Never 0% or 100% unless it is so."""
    return f"{rate:.1%}" if 0 < rate < 0.005 or 0.995 <= rate < 1 else f"{rate:.0%}"


def points(difference: float) -> str:
    return f"{100 * difference:+.1f}" if difference else "0"


def who(row: Row) -> str:
    return spoken(row["agent"], row["skill"])


def target_name(row: Row) -> str:
    """The key under which a level's `target` would have this row's player."""
    return "none" if (row["agent"], row["skill"]) == (LEARNED, None) else who(row)


def as_who(row: Row) -> str:
    """Such as "as casual"."""
    return "without limits" if who(row) == spoken(LEARNED, None) else f"as {who(row)}"


def reliability_of(rows: Iterable[Row]) -> str:
    """The worst of some rows, as a table's cell."""
    reliability = worst(row["reliability"] for row in rows)
    return reliability if is_trusted(reliability) else Marked(reliability)


def wanted(low: float, high: float) -> str:
    if low == 0:
        return f"at most {percent(high)}"
    return f"at least {percent(low)}" if high == 1 else f"{percent(low)} to {percent(high)}"


def tries(count: float) -> str:
    return f"{count:.1f}" if count < float("inf") else "endless"


def wanted_tries(low: float, high: float) -> str:
    return f"at most {high:g}" if low == 1 else f"{low:g} to {high:g}"


def listed(things: Iterable[object]) -> str:
    *first, last = map(str, things)
    return f"{', '.join(first)} and {last}" if first else last


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def levels(numbers: Iterable[int]) -> str:
    numbers = list(numbers)
    return f"{'levels' if len(numbers) > 1 else 'level'} {listed(numbers)}"


def how_many(rows: Iterable[Row], one: str = "episode", many: str = "episodes") -> str:
    """Cells that play to a precision differ in their number of episodes."""
    fewest, *more = sorted({row["episodes"] for row in rows})
    return f"{fewest} to {more[-1]} {many}" if more else counted(fewest, one, many)


def grouped(rows: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def by_level(rows: Iterable[Row]) -> dict[int, list[Row]]:
    """In the order of the rows, which is that of play."""
    return grouped(rows, lambda row: row["level"])
