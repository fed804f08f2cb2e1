"""The tables and plots of `balance`."""

from pathlib import Path

from matplotlib.figure import Figure

from suave_env.balance.report import advice, causes, comparison, plots
from suave_env.balance.report.difficulty import Difficulty, without
from suave_env.balance.report.page import Grid, Marked, Section
from suave_env.balance.report.words import (
    by_level,
    grouped,
    how_many,
    percent,
    reliability_of,
    who,
)
from suave_env.balance.tables import Row
from suave_env.balance.trust import is_trusted
from suave_env.learning.agents import LEARNED
from suave_env.learning.intervals import win_interval

_DETAILS = ["level", "player", "wins", "interval", "died", "timed out", "seconds to win", "HP left"]


def grids(found: Difficulty) -> list[Grid]:
    """Players under limits with the ratings, and then those without."""
    limited = grouped(found.rows, lambda row: row["skill"] is not None)
    return [_grid(found, rows, rated=is_limited) for is_limited, rows in limited.items()]


def sections(found: Difficulty, levers: list[Row], out: Path) -> list[Section]:
    text = (
        "A level's rating is the skill at which it is won half the time. "
        "Red marks a rate that is off its target, or a cheap way to win."
    )
    sections = [Section("Win rates", text, _curves(found), grids(found))]
    sections += causes.sections(found.losses, out)
    if levers:
        sections.append(advice.section(levers))
    if found.mechanics:
        labels = [f"Level {row['level']}, {without(row)}" for row in found.mechanics]
        text = "The casual tier plays the same seeds with each mechanic on, and with it off."
        figure = plots.differences(labels, found.mechanics)
        grid = comparison.grid(found.mechanics, without)
        sections.append(Section("What each mechanic is worth", text, [figure], [grid]))
    text = "Time is the median over wins, and HP the mean over wins."
    return [*sections, Section("Every level and player", text, grids=[_details(found)])]


def _grid(found: Difficulty, rows: list[Row], *, rated: bool) -> Grid:
    agents = list(grouped(found.ratings, lambda row: row["agent"])) if rated else []
    ratings = ["rating" if agent == LEARNED else f"rating, {agent}" for agent in agents]
    lines = [
        [
            str(level),
            *(_cell(found, row) for row in own),
            *(found.rating(level, agent) for agent in agents),
            reliability_of(own),
        ]
        for level, own in by_level(rows).items()
    ]
    caption = f"Wins in {how_many(rows)}{'' if rated else ', with no limits'}"
    return Grid(["level", *grouped(rows, who), *ratings, "reliability"], lines, caption)


def _cell(found: Difficulty, row: Row) -> str:
    text = percent(row["win_rate"])
    return Marked(text) if found.is_cheap(row) or found.is_off_target(row) else text


def _curves(found: Difficulty) -> list[Figure]:
    figures = []
    limited = [
        row for row in found.rows if row["skill"] is not None and is_trusted(row["reliability"])
    ]
    for agent, rows in grouped(limited, lambda row: row["agent"]).items():
        figure, (axes,) = plots.panels(1, 3.6)
        curves = {f"Level {level}": each for level, each in by_level(rows).items()}
        plots.rate_curves(axes, curves, "skill")
        plots.tier_ticks(axes)
        axes.axhline(0.5, color=plots.PLAIN, linewidth=0.8, linestyle="--")
        axes.set_title(plots.plain(f"{agent}, by skill"))
        figures.append(figure)
    return figures


def _details(found: Difficulty) -> Grid:
    rows = [
        [
            str(row["level"]),
            who(row),
            _cell(found, row),
            win_interval(row),
            *(percent(row[key] / row["episodes"]) for key in ("deaths", "timeouts")),
            *(f"{row[key]:.1f}" if row["wins"] else "" for key in ("seconds_to_win", "hp_left")),
            reliability_of([row]),
        ]
        for rows in by_level(found.rows).values()
        for row in rows
    ]
    return Grid([*_DETAILS, "reliability"], rows)
