"""The report of `sweep`."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from suave_env.balance.players import spelled
from suave_env.balance.report import plots
from suave_env.balance.report.page import Grid, Section
from suave_env.balance.report.words import (
    grouped,
    how_many,
    levels,
    listed,
    percent,
    reliability_of,
    who,
)
from suave_env.balance.statistics import clear_rises
from suave_env.balance.tables import Row
from suave_env.balance.trust import POOR, is_trusted

_MOST_MAPS = 24
_MOST_LABELLED_CELLS = 100


def findings(rows: list[Row], wins: list[Any], keys: list[str], untouched: list[int]) -> list[str]:
    """`wins` has, for each row, whether each seed was won."""
    series = _series([row | {"won": won} for row, won in zip(rows, wins, strict=True)])
    said = [
        f"{name}: {_effect(own, keys, len(series))}"
        for name, own in series.items()
        if own[0]["level"] not in untouched
    ]
    if untouched:
        said.append(f"These values do not touch the rules of {levels(untouched)}.")
    return said


def _effect(rows: list[Row], keys: list[str], series: int) -> str:
    told = _without_poor(rows)
    if len(told) < min(2, len(rows)) or not any(is_trusted(row["reliability"]) for row in told):
        return f"the lab cannot tell the effect of {listed(keys)}."
    rows = told
    rises = clear_rises(np.array([row["won"] for row in rows]), series)
    worst, best = (pick(rows, key=lambda row: row["win_rate"]) for pick in (min, max))
    if not rises.any():
        span = f"{percent(worst['win_rate'])} to {percent(best['win_rate'])}"
        return f"no clear effect of {listed(keys)}; wins stay within {span}."
    ends = [f"{percent(row['win_rate'])} at {_point(row, keys)}" for row in (best, worst)]
    turns = _is_curve(rows, keys) and np.triu(rises).any() and np.tril(rises).any()
    return f"wins run from {ends[0]} down to {ends[1]}." + (" The curve turns." if turns else "")


def grid(rows: list[Row], keys: list[str]) -> Grid:
    lines = [
        [
            *(spelled(value) for value in point),
            *(percent(row["win_rate"]) for row in own),
            reliability_of(own),
        ]
        for point, own in grouped(rows, lambda row: tuple(row[key] for key in keys)).items()
    ]
    caption = f"Wins in {how_many(rows)}"
    return Grid([*keys, *_series(rows), "reliability"], lines, caption)


def sections(rows: list[Row], keys: list[str]) -> list[Section]:
    told = _without_poor(rows)
    plot = _curves if _is_curve(rows, keys) else _dots if len(keys) == 1 else _maps
    figures = [plot(told, keys)] if told else []
    text = "Every value plays the same seeds. One key can have several effects at once."
    text += " The plot leaves out the rows whose reliability is poor." * (len(told) < len(rows))
    return [Section("Win rates", text, figures, [grid(rows, keys)])]


def _without_poor(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row["reliability"] != POOR]


def _series(rows: list[Row]) -> dict[str, list[Row]]:
    return grouped(rows, lambda row: f"Level {row['level']}, {who(row)}")


def _point(row: Row, keys: list[str]) -> str:
    return listed(f"{key} = {spelled(row[key])}" for key in keys)


def _is_curve(rows: list[Row], keys: list[str]) -> bool:
    return len(keys) == 1 and not isinstance(rows[0][keys[0]], str | bool)


def _dots(rows: list[Row], keys: list[str]) -> Figure:
    figure, axes = plots.intervals(
        [f"Level {row['level']}, {who(row)}: {spelled(row[keys[0]])}" for row in rows],
        list(map(plots.rate_span, rows)),
        [plots.BLUE] * len(rows),
    )
    axes.set_xlabel(f"Wins, by {keys[0]}")
    plots.percent_axis(axes, "x")
    return figure


def _curves(rows: list[Row], keys: list[str]) -> Figure:
    (key,) = keys
    figure, (axes,) = plots.panels(1, 3.8)
    plots.rate_curves(axes, _series(rows), key)
    axes.set_xlabel(key)
    axes.xaxis.set_major_locator(MaxNLocator(integer=isinstance(rows[0][key], int)))
    return figure


def _maps(rows: list[Row], keys: list[str]) -> Figure:
    series = list(_series(rows).items())[:_MOST_MAPS]
    figure, every = plots.panels(len(series), 3.8, columns=2)
    for axes, (name, own) in zip(every, series, strict=True):
        rates = pd.DataFrame(own).pivot(index=keys[1], columns=keys[0], values="win_rate")
        picture = axes.imshow(100 * rates, vmin=0, vmax=100, origin="lower", aspect="auto")
        for axis, values in ((axes.xaxis, rates.columns), (axes.yaxis, rates.index)):
            axis.set_ticks(range(len(values)), [plots.plain(spelled(each)) for each in values])
        axes.set(xlabel=keys[0], ylabel=keys[1], title=plots.plain(name))
        axes.grid(False)
        for y, line in enumerate(rates.to_numpy() if rates.size <= _MOST_LABELLED_CELLS else []):
            for x, rate in enumerate(line):
                colour = "white" if rate <= 0.55 else "black"
                label = "?" if np.isnan(rate) else f"{100 * rate:.0f}"
                axes.text(x, y, label, ha="center", va="center", color=colour, fontsize=9)
    figure.colorbar(picture, ax=every, label="Wins, %", shrink=0.8)
    return figure
