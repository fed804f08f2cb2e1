"""The kinds of plot that reports use, in one style."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from suave_env.balance.tables import Row
from suave_env.engine.config.schema import TIERS

GOOD, BAD, PLAIN, BLUE = "#1b8a5a", "#c63b30", "#7b879c", "#2278c9"

_WIDTH = 9.3
_MOST_IN_A_LEGEND = 12


def panels(count: int, height: float, columns: int = 3) -> tuple[Figure, list[Any]]:
    columns = min(count, columns)
    rows = math.ceil(count / columns)
    figure = Figure(
        figsize=(_WIDTH if count > 1 else 0.8 * _WIDTH, height * rows), layout="constrained"
    )
    every = [figure.add_subplot(rows, columns, index + 1) for index in range(count)]
    for axes in every:
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=9)
        axes.title.set_fontsize(10)
        axes.grid(alpha=0.22)
        axes.set_axisbelow(True)
    return figure, every


def plain(text: object) -> str:
    """Text that Matplotlib will not read as mathematics."""
    return str(text).replace("$", r"\$")


def percent_axis(axes: Any, name: str) -> None:
    """Make the "x" or the "y" axis run from 0% to 100%."""
    axes.set(**{f"{name}lim": (-0.02, 1.02)})
    getattr(axes, f"{name}axis").set_major_formatter(PercentFormatter(1))


def tier_ticks(axes: Any) -> None:
    axes.set_xticks(list(TIERS.values()), [f"{tier}\n{skill:g}" for tier, skill in TIERS.items()])


def curve(axes: Any, label: str, points: Sequence[Sequence[float]]) -> None:
    """A line in the band of its interval. A point is (x, value, low, high)."""
    xs, values, lows, highs = ([point[n] for point in points] for n in range(4))
    (line,) = axes.plot(xs, values, marker="o", markersize=4, label=plain(label))
    axes.fill_between(xs, lows, highs, color=line.get_color(), alpha=0.15, linewidth=0)


def rate_span(row: Row) -> tuple[float, float, float]:
    return row["win_low"], row["win_rate"], row["win_high"]


def rate_curves(axes: Any, curves: dict[str, list[Row]], x: str) -> None:
    """Win rates against the column `x`, each curve in the band of its interval."""
    for label, rows in curves.items():
        points = [(row[x], row["win_rate"], row["win_low"], row["win_high"]) for row in rows]
        curve(axes, label, sorted(points))
    axes.set_ylabel("Wins")
    percent_axis(axes, "y")
    legend(axes)


def legend(axes: Any) -> None:
    if 0 < len(axes.get_legend_handles_labels()[1]) <= _MOST_IN_A_LEGEND:
        axes.legend(frameon=False, fontsize=9, loc="center left", bbox_to_anchor=(1, 0.5))


def intervals(
    labels: Sequence[str], spans: Sequence[tuple[float, float, float]], colours: Sequence[str]
) -> tuple[Figure, Any]:
    """A dot with its interval for each label, from the top down. A span is (low, value, high)."""
    figure, (axes,) = panels(1, min(0.9 + 0.24 * len(labels), 60))
    dots(axes, labels, spans, colours)
    return figure, axes


def dots(
    axes: Any,
    labels: Sequence[str],
    spans: Sequence[tuple[float, float, float]],
    colours: Sequence[str],
) -> None:
    for row, ((low, value, high), colour) in enumerate(zip(spans, colours, strict=True)):
        axes.plot([low, high], [row, row], color=colour, linewidth=2)
        axes.plot(value, row, "o", color=colour, markersize=5)
    axes.set_yticks(range(len(labels)), [plain(label) for label in labels])
    axes.set_ylim(len(labels) - 0.4, -0.6)


def differences(labels: Sequence[str], rows: Sequence[Row]) -> Figure:
    spans = [(100 * row["low"], 100 * row["difference"], 100 * row["high"]) for row in rows]
    colours = [{"easier": GOOD, "harder": BAD}.get(row["verdict"], PLAIN) for row in rows]
    figure, axes = intervals(labels, spans, colours)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set_xlabel("Change in win rate, percentage points")
    return figure
