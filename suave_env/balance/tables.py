"""From episodes to the rows of a study."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from suave_env.balance import statistics
from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Played
from suave_env.balance.trust import GOOD, POOR, is_trusted, worst
from suave_env.engine.config.schema import TIERS
from suave_env.learning.intervals import wilson

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]

NO_CLEAR_CHANGE, CANNOT_TELL = "no clear change", "cannot tell"
DOMINANT, TRAP, LEAST_GAP = "dominant", "trap", 0.1
"""An option is dominant or a trap if it wins `LEAST_GAP` more, or less, than every other."""
CHEAP_WIN_RATE = 0.2
"""A baseline bot or a fixed strategy that clearly wins more often than this is flagged."""


def table_of(rows: Iterable[Row]) -> "pd.DataFrame":
    import pandas as pd

    table = pd.DataFrame(list(rows))
    return table.astype({"skill": float}) if "skill" in table else table


def is_won(episodes: "pd.DataFrame") -> "pd.Series[bool]":
    return episodes["outcome"] == "won"


def cell_row(cell: Cell, episodes: "pd.DataFrame") -> Row:
    won = episodes[is_won(episodes)]
    low, high = wilson(len(won), len(episodes))
    return _who(cell) | {
        "episodes": len(episodes),
        "wins": len(won),
        "win_rate": len(won) / len(episodes),
        "win_low": low,
        "win_high": high,
        "deaths": int((episodes["outcome"] == "died").sum()),
        "timeouts": int((episodes["outcome"] == "timeout").sum()),
        "failures": int((episodes["outcome"] == "failed").sum()),
        "seconds_to_win": won["seconds"].median(),
        "hp_left": won["hp"].mean(),
        "reliability": cell.trust.reliability,
    }


def difference_rows(pairs: list[tuple[Cell, Cell]], played: Played) -> list[Row]:
    """For each pair of cells that played the same seeds, the second's win rate less the first's."""
    rows = []
    for first, second in pairs:
        before, after = (is_won(played[cell]) for cell in (first, second))
        gained, lost = int((after & ~before).sum()), int((before & ~after).sum())
        difference, low, high = statistics.paired_difference(gained, lost, len(before))
        rates = {"episodes": len(before), "baseline": before.mean(), "changed": after.mean()}
        interval = {"difference": difference, "low": low, "high": high}
        rows.append(
            _who(second) | rates | interval | {"p_value": statistics.paired_p_value(gained, lost)}
        )
    are_clear = statistics.holm([row["p_value"] for row in rows])
    for row, pair, is_clear in zip(rows, pairs, are_clear, strict=True):
        sides = [cell.trust.reliability for cell in pair]
        verdict = ("easier" if row["difference"] > 0 else "harder") if is_clear else NO_CLEAR_CHANGE
        winner, loser = (cell.player for cell in pair[:: -1 if row["difference"] > 0 else 1])
        is_unfair = is_clear and winner.is_copy and winner.digest != loser.digest
        cannot_tell = is_unfair or POOR in sides or not any(map(is_trusted, sides))
        row |= {"verdict": CANNOT_TELL if cannot_tell else verdict, "reliability": worst(sides)}
    return rows


def unchanged_row(cell: Cell) -> Row:
    """The row for two configs with the same rules, which needs no episodes."""
    rates = {"episodes": 0, "baseline": math.nan, "changed": math.nan}
    interval = {"difference": 0.0, "low": 0.0, "high": 0.0}
    verdict = {"p_value": 1.0, "verdict": NO_CLEAR_CHANGE, "reliability": GOOD}
    return _who(cell) | rates | interval | verdict


def rating_rows(rows: list[Row]) -> list[Row]:
    """The skill at which each level is won half the time, where a trusted agent played them all."""
    ladders: dict[tuple[int, str], list[Row]] = {}
    for row in sorted(
        (row for row in rows if row["skill"] is not None), key=lambda row: row["skill"]
    ):
        ladders.setdefault((row["level"], row["agent"]), []).append(row)
    ratings = []
    for (level, agent), ladder in ladders.items():
        skills = [row["skill"] for row in ladder]
        if set(TIERS.values()) <= set(skills) and is_trusted(ladder[0]["reliability"]):
            # The more often a level is won, the lower its rating.
            rating, low, high = (
                _rating_value(statistics.half_way_skill(skills, [row[key] for row in ladder]))
                for key in ("win_rate", "win_high", "win_low")
            )
            ratings.append(
                {"level": level, "agent": agent, "rating": rating, "low": low, "high": high}
            )
    return ratings


def _rating_value(skill: float) -> float | str:
    return {statistics.BELOW: "below 0", statistics.ABOVE: "above 1"}.get(skill, round(skill, 3))


def _who(cell: Cell) -> Row:
    return {"level": cell.level, "agent": cell.player.label, "skill": cell.skill}
