"""The report of `balance`."""

from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure

from suave_env.balance.losses import Losses
from suave_env.balance.players import skill_name
from suave_env.balance.report import causes, comparison, plots
from suave_env.balance.report.page import Grid, Marked, Section
from suave_env.balance.report.words import (
    by_level,
    grouped,
    levels,
    listed,
    percent,
    points,
    wanted,
    who,
)
from suave_env.balance.tables import NO_CLEAR_CHANGE, Row
from suave_env.engine.config.schema import TIERS, GameConfig
from suave_env.learning.agents import LEARNED
from suave_env.learning.intervals import win_interval

_CHEAP_WIN_RATE = 0.2
_PROPER_BOT = "scripted"


@dataclass(frozen=True)
class Difficulty:
    config: GameConfig
    rows: list[Row]
    ratings: list[Row]
    mechanics: list[Row]
    losses: list[Losses]

    def findings(self) -> list[str]:
        reasons = {each.cell.level: causes.sentence(each) for each in self.losses}
        per_level = [
            f"{self._how_hard(level, rows)} {reasons.get(level, '')}".strip()
            for level, rows in by_level(self.rows).items()
        ]
        return [
            *self._hardest(),
            *self._off_target(),
            *per_level,
            *self._mechanics(),
            *self._cheap_wins(),
        ]

    def grids(self) -> list[Grid]:
        """Players under limits with the ratings, and then those without."""
        limited = grouped(self.rows, lambda row: row["skill"] is not None)
        caption = f"Wins in {self.rows[0]['episodes']} episodes"
        return [
            self._grid(rows, caption + ("" if is_limited else ", with no limits"), rated=is_limited)
            for is_limited, rows in limited.items()
        ]

    def _grid(self, rows: list[Row], caption: str, *, rated: bool) -> Grid:
        agents = list(grouped(self.ratings, lambda row: row["agent"])) if rated else []
        ratings = ["rating" if agent == LEARNED else f"rating, {agent}" for agent in agents]
        lines = [
            [str(level), *map(self._cell, own), *(self._rating(level, agent) for agent in agents)]
            for level, own in by_level(rows).items()
        ]
        return Grid(["level", *grouped(rows, who), *ratings], lines, caption)

    def sections(self, out: Path) -> list[Section]:
        text = (
            "A level's rating is the skill at which it is won half the time. "
            "Red marks a rate that is off its target, or a cheap way to win."
        )
        sections = [Section("Win rates", text, self._curves(), self.grids())]
        if self.losses:
            sections.append(causes.section(self.losses, out))
        if self.mechanics:
            labels = [f"Level {row['level']}, {_without(row)}" for row in self.mechanics]
            text = "A casual player with one mechanic off, against the same one on the same seeds."
            figure, grid = (
                plots.differences(labels, self.mechanics),
                comparison.grid(self.mechanics, _without),
            )
            sections.append(Section("What each mechanic is worth", text, [figure], [grid]))
        text = "Time is the median over wins, and HP the mean over wins."
        return [*sections, Section("Every cell", text, grids=[self._details()])]

    def _hardest(self) -> list[str]:
        first = [row for row in self.ratings if row["agent"] == self.rows[0]["agent"]]
        scale = {"below 0": -1, "above 1": 2}
        top = max(
            first, key=lambda row: float(scale.get(row["rating"]) or row["rating"]), default=None
        )
        if top is None or len(first) < 2 or top["rating"] == "below 0":
            return []
        return [
            f"Level {top['level']} has the highest rating: it is won half the time "
            f"at skill {self._rating(top['level'], top['agent'])}."
        ]

    def _how_hard(self, level: int, rows: list[Row]) -> str:
        first = (row for row in rows if row["agent"] == rows[0]["agent"])
        rates = (f"{who(row)} {percent(row['win_rate'])}" for row in first)
        return f"Level {level}: the win rates are {listed(rates)}."

    def _target(self, row: Row) -> tuple[float, float] | None:
        name = (
            skill_name(row["skill"]).replace("no limits", "none")
            if row["agent"] == LEARNED
            else who(row)
        )
        target: tuple[float, float] | None = self.config.levels[row["level"]].target.get(name)
        return target

    def _is_off_target(self, row: Row) -> bool:
        target = self._target(row)
        return target is not None and not target[0] <= row["win_rate"] <= target[1]

    def _off_target(self) -> list[str]:
        return [
            f"Level {row['level']} is off target: {who(row)} wins {percent(row['win_rate'])} "
            f"({win_interval(row)}), and {wanted(*target)} is wanted."
            for row in self.rows
            if self._is_off_target(row) and (target := self._target(row))
        ]

    def _mechanics(self) -> list[str]:
        findings = []
        for name, rows in grouped(self.mechanics, _without).items():
            clear = [row for row in rows if row["verdict"] != NO_CLEAR_CHANGE]
            effects = [
                f"{points(row['difference'])} points on level {row['level']}" for row in clear
            ]
            outcome = f"changes by {listed(effects)}" if clear else "shows no clear change"
            findings.append(f"Playing {name}, a casual player's win rate {outcome}.")
        return findings

    def _is_baseline(self, row: Row) -> bool:
        return row["agent"] in self.config.bots and row["agent"] != _PROPER_BOT

    def _is_cheap(self, row: Row) -> bool:
        return self._is_baseline(row) and row["win_low"] > _CHEAP_WIN_RATE

    def _cheap_wins(self) -> list[str]:
        findings = [
            f"There is a cheap way to win {levels(row['level'] for row in rows)}: "
            f"{bot} wins {listed(percent(row['win_rate']) for row in rows)}."
            for bot, rows in grouped(filter(self._is_cheap, self.rows), who).items()
        ]
        baselines = list(filter(self._is_baseline, self.rows))
        if findings or not baselines:
            return findings
        bots, limit = listed(grouped(baselines, who)), percent(_CHEAP_WIN_RATE)
        if all(row["win_high"] <= _CHEAP_WIN_RATE for row in baselines):
            return [f"No cheap way to win was found: wins by {bots} stay under {limit} here."]
        return [f"It takes more episodes to tell whether wins by {bots} stay under {limit}."]

    def _cell(self, row: Row) -> str:
        text = percent(row["win_rate"])
        return Marked(text) if self._is_cheap(row) or self._is_off_target(row) else text

    def _rating(self, level: int, agent: str) -> str:
        row = next(row for row in self.ratings if (row["level"], row["agent"]) == (level, agent))
        rating, low, high = (
            row[key] if isinstance(row[key], str) else f"{row[key]:.2f}"
            for key in ("rating", "low", "high")
        )
        return rating if low == high else f"{rating} ({low} to {high})"

    def _curves(self) -> list[Figure]:
        figures = []
        for agent, rows in grouped(
            (row for row in self.rows if row["skill"] is not None), lambda row: row["agent"]
        ).items():
            figure, (axes,) = plots.panels(1, 3.6)
            plots.rate_curves(
                axes, {f"Level {level}": each for level, each in by_level(rows).items()}, "skill"
            )
            axes.set_xticks(
                list(TIERS.values()), [f"{tier}\n{skill:g}" for tier, skill in TIERS.items()]
            )
            axes.axhline(0.5, color=plots.PLAIN, linewidth=0.8, linestyle="--")
            axes.set_title(plots.plain(f"{agent}, by skill"))
            figures.append(figure)
        return figures

    def _details(self) -> Grid:
        rows = [
            [
                str(row["level"]),
                who(row),
                self._cell(row),
                win_interval(row),
                *(percent(row[key] / row["episodes"]) for key in ("deaths", "timeouts")),
                *(
                    f"{row[key]:.1f}" if row["wins"] else ""
                    for key in ("seconds_to_win", "hp_left")
                ),
            ]
            for rows in by_level(self.rows).values()
            for row in rows
        ]
        return Grid(
            [
                "level",
                "player",
                "wins",
                "interval",
                "died",
                "timed out",
                "seconds to win",
                "HP left",
            ],
            rows,
        )


def _without(row: Row) -> str:
    retrained = ", retrained" * row["retrained"]
    return f"without {row['mechanic'].replace('_', ' ')}{retrained}"
