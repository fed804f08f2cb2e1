"""The report of `sweep`."""

from itertools import combinations

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from suave_env.balance.report import plots
from suave_env.balance.report.page import Grid, Section
from suave_env.balance.report.words import Row, grouped, listed, percent, who

_MOST_MAPS = 24
_MOST_LABELLED_CELLS = 100


def findings(rows: list[Row], keys: list[str]) -> list[str]:
    said = []
    for name, own in _series(rows).items():
        worst, best = (pick(own, key=lambda row: row["win_rate"]) for pick in (min, max))
        if best["win_low"] <= worst["win_high"]:
            span = f"{percent(worst['win_rate'])} to {percent(best['win_rate'])}"
            said.append(f"{name}: no clear effect of {listed(keys)}; wins stay within {span}.")
            continue
        ends = [f"{percent(row['win_rate'])} at {_point(row, keys)}" for row in (best, worst)]
        turns = " The effect is not monotonic." if len(keys) == 1 and _rises_and_falls(own) else ""
        said.append(f"{name}: wins run from {ends[0]} down to {ends[1]}.{turns}")
    return said


def grid(rows: list[Row], keys: list[str]) -> Grid:
    lines = [
        [*(f"{value:g}" for value in point), *(percent(row["win_rate"]) for row in own)]
        for point, own in grouped(rows, lambda row: tuple(row[key] for key in keys)).items()
    ]
    return Grid([*keys, *_series(rows)], lines, f"Wins in {rows[0]['episodes']} episodes")


def sections(rows: list[Row], keys: list[str]) -> list[Section]:
    figure = _curves(rows, keys[0]) if len(keys) == 1 else _maps(rows, keys)
    text = "Every value plays the same seeds. A number can work in several ways at once."
    return [Section("Win rates", text, [figure], [grid(rows, keys)])]


def _series(rows: list[Row]) -> dict[str, list[Row]]:
    return grouped(rows, lambda row: f"Level {row['level']}, {who(row)}")


def _point(row: Row, keys: list[str]) -> str:
    return listed(f"{key} = {row[key]:g}" for key in keys)


def _rises_and_falls(rows: list[Row]) -> bool:
    pairs = list(combinations(rows, 2))
    rises = any(later["win_low"] > earlier["win_high"] for earlier, later in pairs)
    return rises and any(later["win_high"] < earlier["win_low"] for earlier, later in pairs)


def _curves(rows: list[Row], key: str) -> Figure:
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
        axes.set_xticks(range(rates.shape[1]), [f"{value:g}" for value in rates.columns])
        axes.set_yticks(range(rates.shape[0]), [f"{value:g}" for value in rates.index])
        axes.set(xlabel=keys[0], ylabel=keys[1], title=plots.plain(name))
        axes.grid(False)
        for y, line in enumerate(rates.to_numpy() if rates.size <= _MOST_LABELLED_CELLS else []):
            for x, rate in enumerate(line):
                colour = "black" if rate > 0.55 else "white"
                axes.text(
                    x, y, f"{100 * rate:.0f}", ha="center", va="center", color=colour, fontsize=9
                )
    figure.colorbar(picture, ax=every, label="Wins, %", shrink=0.8)
    return figure
