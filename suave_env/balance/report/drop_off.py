"""The report of `campaign`: how many players get how far."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from matplotlib.figure import Figure

from suave_env.balance.jobs import MAP
from suave_env.balance.lab import Played
from suave_env.balance.report import plots
from suave_env.balance.report.page import Grid, Marked, Section
from suave_env.balance.report.words import (
    as_who,
    by_level,
    counted,
    grouped,
    listed,
    percent,
    reliability_of,
    target_name,
    tries,
    wanted_tries,
    who,
)
from suave_env.balance.statistics import tries_per_win
from suave_env.balance.tables import Row, is_won
from suave_env.balance.testers import Tester
from suave_env.balance.trust import is_trusted
from suave_env.engine.config.schema import ATTEMPTS, PLAYERS, GameConfig
from suave_env.learning.agents import LEARNED
from suave_env.learning.intervals import wilson

_STEEP = 1.5  # times the attempts of the level before
_MANY_LOST = 0.1
_MOST_TICKS = 25


@dataclass(frozen=True)
class DropOff:
    config: GameConfig
    rows: list[Row]
    played: Played
    patience: int
    testers: Sequence[Tester]

    @cached_property
    def spikes(self) -> list[Row]:
        """The levels that lose clearly more players, or take far more tries, than the last."""
        return [
            {key: row[key] for key in ("level", "agent", "skill", "attempts_per_pass")}
            | {"lost": _lost(row) / row["arrivals"], "place": self._worst_place(row)}
            | {"is_final": row["game_overs"] > row["quits"]}
            for own in grouped(self.rows, who).values()
            for before, row in zip([None, *own], own, strict=False)
            if row["arrivals"] and is_trusted(row["reliability"]) and _is_spike(row, before)
        ]

    def findings(self) -> list[str]:
        journeys = grouped(self.rows, as_who)
        whole = [
            name
            for name, (*_, last) in journeys.items()
            if last["passed"] == 1 and is_trusted(last["reliability"])
        ]
        said = [self._journey(name, own) for name, own in journeys.items() if name not in whole]
        if whole:
            said.append(f"Playing {listed(whole)}, all {self.rows[0]['episodes']} finish.")
        spikes = [_spike(level, own) for level, own in by_level(self.spikes).items()]
        are_compared = len(by_level(self.rows)) > 1
        if not spikes and are_compared and all(is_trusted(row["reliability"]) for row in self.rows):
            spikes = ["No level stands out from the one before, in attempts or in players lost."]
        return [*spikes, *self._targets(), *said]

    def is_spike(self, row: Row) -> bool:
        return any((each["level"], who(each)) == (row["level"], who(row)) for each in self.spikes)

    def _journey(self, name: str, rows: list[Row]) -> str:
        lead, last, worst = f"Playing {name}", rows[-1], max(rows, key=_lost)
        if doubted := [row["level"] for row in rows if not is_trusted(row["reliability"])]:
            return f"{lead}, the lab cannot tell how many get past level {doubted[0]}."
        how = "lose their game" if worst["game_overs"] > worst["quits"] else "quit"
        return (
            f"{lead}, {percent(last['passed'])} finish ({percent(last['passed_low'])} to "
            f"{percent(last['passed_high'])}). The largest share, "
            f"{percent(_lost(worst) / worst['episodes'])} of all who start, {how} on level "
            f"{worst['level']}."
        )

    def _targets(self) -> list[str]:
        """A finding for each target of attempts. The testers count as one group."""
        said = []
        for level, rows in by_level(self.rows).items():
            for name, wanted in self.config.levels[level].target.get(ATTEMPTS, {}).items():
                own = [row for row in rows if self._is_for(name, row)]
                passes = sum(row["arrivals"] - _lost(row) for row in own)
                taken = tries_per_win(passes, sum(row["attempts"] for row in own))
                said.append(_against_target(level, name, wanted, *taken))
        return said

    def _is_for(self, name: str, row: Row) -> bool:
        if not row["arrivals"] or not is_trusted(row["reliability"]):
            return False
        if name == PLAYERS and row["agent"] == LEARNED:
            return any(each.skill == row["skill"] for each in self.testers)
        return name == target_name(row)

    def _worst_place(self, row: Row) -> str:
        """The map on which most tries are lost."""
        own = row["level"], row["agent"], row["skill"]
        for cell, episodes in self.played.items():
            if (cell.level, cell.player.label, cell.skill) == own:
                maps = Counter(episodes[MAP][~is_won(episodes)])
                return next((str(name) for name, _ in maps.most_common(1)), "")
        return ""


def grids(found: DropOff) -> list[Grid]:
    def grid(key: str, caption: str) -> Grid:
        lines = [
            [str(level), *(_cell(found, row, key) for row in own), reliability_of(own)]
            for level, own in by_level(found.rows).items()
        ]
        return Grid(["level", *grouped(found.rows, who), "reliability"], lines, caption)

    started = counted(found.rows[0]["episodes"], "player", "players")
    return [
        grid("passed", f"Of {started} who start, those who pass each level"),
        grid("mean_attempts", "Mean attempts, by those who reach it"),
    ]


def sections(found: DropOff) -> list[Section]:
    passed, attempts = grids(found)
    losses = counted(found.patience, "loss", "losses")
    quitting = (
        f"A player quits after {losses} at one place, which is a level or a checkpoint. "
        "Rings and red figures mark the spikes."
    )
    learning = "The model does not learn from its losses, so people may need fewer attempts."
    shares = _curves(found, "passed", "Still playing after the level")
    plots.percent_axis(shares.axes[0], "y")
    text = "Attempts and minutes count all who reach a level, whether they pass it or not."
    return [
        Section("Drop-off", quitting, [shares], [passed]),
        Section("Attempts", learning, [_curves(found, "mean_attempts", "Attempts")], [attempts]),
        Section("Every level", text, grids=[_details(found)]),
    ]


def _lost(row: Row) -> int:
    return int(row["quits"] + row["game_overs"])


def _is_spike(row: Row, before: Row | None) -> bool:
    lost_before = _lost(before) / before["arrivals"] if before else 0
    loses_many = wilson(_lost(row), row["arrivals"])[0] > max(_MANY_LOST, lost_before)
    is_steep = before and row["attempts_per_pass_low"] > _STEEP * before["attempts_per_pass"]
    return bool(loses_many or is_steep)


def _spike(level: int, spikes: list[Row]) -> str:
    return f"Level {level} is a spike. {' '.join(map(_cost, spikes))}"


def _cost(spike: Row) -> str:
    most = f" (most losses are in `{spike['place']}`)" if spike["place"] else ""
    if math.isinf(spike["attempts_per_pass"]):
        return f"Playing {as_who(spike)}, nobody passes it{most}."
    if spike["is_final"]:
        return f"Playing {as_who(spike)}, {percent(spike['lost'])} lose their game there{most}."
    lost = f", and {percent(spike['lost'])} of those who reach it end there" * (spike["lost"] > 0)
    cost = f"a pass takes {tries(spike['attempts_per_pass'])} attempts"
    return f"Playing {as_who(spike)}, {cost}{lost}{most}."


def _against_target(
    level: int, name: str, wanted: tuple[float, float], value: float, low: float, high: float
) -> str:
    target = f"its target of {wanted_tries(*wanted)} attempts for {name}"
    if math.isnan(value):
        return f"This study could not test level {level} against {target}."
    if wanted[0] <= low and high <= wanted[1]:
        verdict = "meets"
    else:
        verdict = "misses" if high < wanted[0] or wanted[1] < low else "may or may not meet"
    taken = (
        f"{tries(value)} ({tries(low)} to {tries(high)})"
        if value < math.inf
        else f"over {tries(low)}"
    )
    return f"Level {level} {verdict} {target}: a pass takes {taken}."


def _cell(found: DropOff, row: Row, key: str) -> str:
    text = percent(row[key]) if key == "passed" else tries(row[key]) if row["arrivals"] else ""
    return Marked(text) if found.is_spike(row) else text


def _curves(found: DropOff, key: str, title: str) -> Figure:
    """A curve for each player, without the untrusted rows. `passed` starts at 100%."""
    figure, (axes,) = plots.panels(1, 3.6)
    levels = list(by_level(found.rows))
    for name, every in grouped(found.rows, who).items():
        rows = [row for row in every if is_trusted(row["reliability"])]
        points = [(0, 1, 1, 1)] if key == "passed" else []
        points += [
            (place, row[key], row[f"{key}_low"], row[f"{key}_high"])
            for place, row in enumerate(rows, start=1)
        ]
        plots.curve(axes, name, points)
        for place, row in enumerate(rows, start=1):
            if found.is_spike(row):
                axes.plot(place, row[key], "o", markersize=11, fillstyle="none", color=plots.BAD)
    ticks = list(enumerate(["start", *map(str, levels)]))[key != "passed" :]
    axes.set_xticks(*zip(*ticks[:: 1 + len(ticks) // _MOST_TICKS], strict=True))
    axes.set(xlabel="Level", ylabel=title)
    plots.legend(axes)
    return figure


def _details(found: DropOff) -> Grid:
    def span(row: Row, key: str) -> str:
        form = percent if key in ("reached", "passed") else tries
        value, low, high = (row[key + end] for end in ("", "_low", "_high"))
        if math.isnan(value):
            return ""
        return form(value) if math.isnan(low) else f"{form(value)} ({form(low)} to {form(high)})"

    keys = "reached", "passed", "mean_attempts", "attempts_per_pass", "median_minutes"
    lines = [
        [str(level), who(row), *(span(row, key) for key in keys), reliability_of([row])]
        for level, own in by_level(found.rows).items()
        for row in own
    ]
    headings = ["level", "player", *(key.replace("_", " ") for key in keys), "reliability"]
    return Grid(headings, lines)
