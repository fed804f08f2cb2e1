"""What `balance` found, and its sentences about it."""

from collections.abc import Mapping
from dataclasses import dataclass

from suave_env.balance.losses import Losses
from suave_env.balance.players import skill_name
from suave_env.balance.report import causes
from suave_env.balance.report.words import (
    by_level,
    grouped,
    levels,
    listed,
    percent,
    points,
    target_name,
    wanted,
    who,
)
from suave_env.balance.tables import CANNOT_TELL, CHEAP_WIN_RATE, NO_CLEAR_CHANGE, Row
from suave_env.balance.trust import is_trusted
from suave_env.engine.config.schema import GameConfig
from suave_env.learning.agents import LEARNED
from suave_env.learning.bots import PROPER_BOT
from suave_env.learning.intervals import win_interval


@dataclass(frozen=True)
class Difficulty:
    config: GameConfig
    rows: list[Row]
    ratings: list[Row]
    mechanics: list[Row]
    losses: list[Losses]

    def findings(self, advice: dict[int, str]) -> list[str]:
        """The findings about the trusted levels. `advice` has a further one for some levels."""
        losses, per_level = {each.cell.level: each for each in self.losses}, []
        for level, rows in by_level(self._trusted).items():
            reasons = causes.sentences(losses[level]) if level in losses else ""
            per_level += [f"{self._how_hard(level, rows)} {reasons}".strip()]
            per_level += [advice[level]] if level in advice else []
        return [
            *self._hardest(),
            *self._off_target(),
            *per_level,
            *self._mechanics(),
            *self._cheap_wins(),
        ]

    @property
    def _trusted(self) -> list[Row]:
        return [row for row in self.rows if is_trusted(row["reliability"])]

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
            f"at skill {self.rating(top['level'], top['agent'])}."
        ]

    def _how_hard(self, level: int, rows: list[Row]) -> str:
        agent = rows[0]["agent"]
        first = [row for row in rows if row["agent"] == agent]
        if agent == LEARNED or len(first) == 1:
            rates = (f"{who(row)} {percent(row['win_rate'])}" for row in first)
            return f"Level {level}: the win rates are {listed(rates)}."
        rates = (f"{skill_name(row['skill'])} {percent(row['win_rate'])}" for row in first)
        return f"Level {level}: the win rates of {agent} are {listed(rates)}."

    def target_of(self, row: Row) -> tuple[float, float] | None:
        targets: Mapping[str, tuple[float, float]] = self.config.levels[row["level"]].target
        return targets.get(target_name(row))

    def is_off_target(self, row: Row) -> bool:
        target = self.target_of(row)
        return target is not None and not target[0] <= row["win_rate"] <= target[1]

    def _off_target(self) -> list[str]:
        return [
            f"Level {row['level']} is off target: {who(row)} wins {percent(row['win_rate'])} "
            f"({win_interval(row)}), and {wanted(*target)} is wanted."
            for row in self._trusted
            if self.is_off_target(row) and (target := self.target_of(row))
        ]

    def _mechanics(self) -> list[str]:
        findings = []
        for name, rows in grouped(self.mechanics, without).items():
            clear = [row for row in rows if row["verdict"] not in (NO_CLEAR_CHANGE, CANNOT_TELL)]
            effects = [
                f"{points(row['difference'])} points on level {row['level']}" for row in clear
            ]
            outcome = f"changes by {listed(effects)}" if clear else "shows no clear change"
            if any(row["verdict"] != CANNOT_TELL for row in rows):
                findings.append(f"Playing {name}, a casual player's win rate {outcome}.")
        return findings

    def _is_baseline(self, row: Row) -> bool:
        return row["agent"] in self.config.bots and row["agent"] != PROPER_BOT

    def is_cheap(self, row: Row) -> bool:
        return self._is_baseline(row) and row["win_low"] > CHEAP_WIN_RATE

    def _cheap_wins(self) -> list[str]:
        findings = [
            f"There is a cheap way to win {levels(row['level'] for row in rows)}: "
            f"{bot} wins {listed(percent(row['win_rate']) for row in rows)}."
            for bot, rows in grouped(filter(self.is_cheap, self.rows), who).items()
        ]
        baselines = list(filter(self._is_baseline, self._trusted))
        if findings or not baselines:
            return findings
        bots, limit = listed(grouped(baselines, who)), percent(CHEAP_WIN_RATE)
        if all(row["win_high"] <= CHEAP_WIN_RATE for row in baselines):
            return [
                f"Wins by {bots} stay under {limit} here. Only these bots were tried: "
                "`--exploits` searches for other cheap ways to win."
            ]
        return [f"It takes more episodes to tell whether wins by {bots} stay under {limit}."]

    def rating(self, level: int, agent: str) -> str:
        own = (row for row in self.ratings if (row["level"], row["agent"]) == (level, agent))
        if (row := next(own, None)) is None:
            return "none"
        rating, low, high = (
            row[key] if isinstance(row[key], str) else f"{row[key]:.2f}"
            for key in ("rating", "low", "high")
        )
        return rating if low == high else f"{rating} ({low} to {high})"


def without(row: Row) -> str:
    retrained = ", retrained" * row["retrained"]
    return f"without {row['mechanic'].replace('_', ' ')}{retrained}"
