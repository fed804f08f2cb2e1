"""Where a level's reward pays for losing early or for stalling, which an agent may learn."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Played
from suave_env.balance.statistics import is_mean_above
from suave_env.balance.tables import Row
from suave_env.balance.trust import is_trusted
from suave_env.learning.agents import LEARNED
from suave_env.registry import load_game

if TYPE_CHECKING:
    import pandas as pd

EARLY_DEATH, TIMEOUT, TRYING = "an early death", "a timeout", "trying"

_EARLY = 0.25  # of the time limit
FEWEST = 10  # episodes


def reward_flaws(played: Played) -> list[Row]:
    """A row for each flaw: the ending that `pays` more `than` another, with both returns."""
    return [
        flaw
        for level in sorted({cell.level for cell in played})
        for flaw in _of_level({cell: own for cell, own in played.items() if cell.level == level})
    ]


def _of_level(played: Played) -> Iterator[Row]:
    triers = [cell for cell in played if cell.player.name == LEARNED]
    others = {cell: own for cell, own in played.items() if cell not in triers}
    deaths = _best_paid({cell: _early_deaths(cell, own) for cell, own in others.items()})
    timeouts = _best_paid({cell: own[own["outcome"] == "timeout"] for cell, own in others.items()})
    if timeouts:
        stalled = others[timeouts[0]].loc[timeouts[1].index]
        alike = {cell: _no_further(cell, own, stalled) for cell, own in others.items()}
        quitters = _best_paid({cell: _early_deaths(cell, own) for cell, own in alike.items()})
        if quitters and is_mean_above(quitters[1], timeouts[1]):
            yield _flaw(EARLY_DEATH, quitters, TIMEOUT, timeouts)
    for way, loser in ((EARLY_DEATH, deaths), (TIMEOUT, timeouts)):
        outpaid = [
            (cell, played[cell]["return"])
            for cell in triers
            if loser
            and is_trusted(cell.trust.reliability)
            and is_mean_above(loser[1], played[cell]["return"])
        ]
        if loser and outpaid:
            yield _flaw(way, loser, TRYING, max(outpaid, key=lambda each: each[0].skill or 0))


def _no_further(cell: Cell, episodes: "pd.DataFrame", others: "pd.DataFrame") -> "pd.DataFrame":
    """Only episodes with no more progress than `others`, since progress should pay more."""
    progress = load_game(cell.config.game).progress
    behind: pd.DataFrame = episodes[episodes[progress] <= others[progress].max()]
    return behind


def _early_deaths(cell: Cell, episodes: "pd.DataFrame") -> "pd.DataFrame":
    is_early = episodes["seconds"] < _EARLY * cell.config.levels[cell.level].time_limit
    early: pd.DataFrame = episodes[is_early & episodes["outcome"].isin(["died", "failed"])]
    return early


def _best_paid(endings: Played) -> tuple[Cell, "pd.Series[float]"] | None:
    """The player with the highest mean return, among those with enough such episodes."""
    returns = [(cell, own["return"]) for cell, own in endings.items() if len(own) >= FEWEST]
    return max(returns, key=lambda each: each[1].mean(), default=None)


def _flaw(
    way: str,
    more: tuple[Cell, "pd.Series[float]"],
    other: str,
    less: tuple[Cell, "pd.Series[float]"],
) -> Row:
    return {
        "level": more[0].level,
        "pays": way,
        "agent": more[0].player.label,
        "return": round(more[1].mean(), 2),
        "than": other,
        "other_agent": less[0].player.label,
        "other_skill": less[0].skill,
        "other_return": round(less[1].mean(), 2),
    }
