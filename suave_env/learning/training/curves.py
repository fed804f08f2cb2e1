"""Learning curves: the tests made at each checkpoint, as a table and a plot."""

from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from suave_env.engine.storage import replacing
from suave_env.learning.intervals import of_mean_rate, wilson

if TYPE_CHECKING:  # they are slow to import, and a training needs them only at its end
    import pandas as pd
    from matplotlib.figure import Figure

TABLE, PLOT = "curves.csv", "curves.png"

_MOST_LEVELS_SHOWN = 12
_MEANS = ("mean_return", "progress", "sampled_return", "sampled_progress")
_SAMPLED: dict[str, Any] = {"linestyle": "--", "linewidth": 1, "marker": "x", "markersize": 3}


class Point(NamedTuple):
    steps: int
    seconds: float
    level: int
    episodes: int
    wins: int = 0
    mean_return: float = 0.0
    progress: float | None = None
    sampled_return: float | None = None
    """Of the episodes in training that ended since the last point, or lasted all that time."""
    sampled_progress: float | None = None

    @property
    def win_rate(self) -> float:
        return self.wins / self.episodes


def summarised(run: list[Point]) -> list[Point]:
    """With too many levels to show, one point for each checkpoint, whose level is 0."""
    if len({point.level for point in run}) <= _MOST_LEVELS_SHOWN:
        return run
    return [_pooled(list(same)) for _, same in groupby(run, key=lambda point: point.steps)]


def _pooled(same: list[Point]) -> Point:
    known = {key: [x for point in same if (x := getattr(point, key)) is not None] for key in _MEANS}
    means: dict[str, Any] = {key: fmean(values) for key, values in known.items() if values}
    episodes, wins = sum(point.episodes for point in same), sum(point.wins for point in same)
    return Point(same[0].steps, same[0].seconds, 0, episodes, wins, **means)


def curve_of(runs: list[list[Point]]) -> "pd.DataFrame":
    """A row for each checkpoint and level. With several runs, the interval is across them."""
    import pandas as pd

    points = pd.DataFrame([point for run in runs for point in run]).astype(
        dict.fromkeys(_MEANS, float)
    )
    rows = []
    for _, same in points.groupby(["steps", "level"]):
        rates = (same["wins"] / same["episodes"]).tolist()
        low, high = wilson(same["wins"].sum(), same["episodes"].sum())
        if len(set(rates)) > 1:  # runs that score alike would give an interval of no width
            low, high = of_mean_rate(rates)
        rows.append(
            {key: same[key].max() for key in ("steps", "seconds", "level", "episodes")}
            | {"runs": len(same), "win_rate": fmean(rates), "win_low": low, "win_high": high}
            | {key: same[key].mean() for key in _MEANS}
        )
    return pd.DataFrame(rows)


def write_curves(runs: list[list[Point]], folder: Path, measure: str) -> None:
    """`measure` names the game's progress."""
    shown = curve_of(list(map(summarised, runs)))
    with replacing(folder / TABLE) as draft:
        curve_of(runs).round(4).to_csv(draft, index=False, lineterminator="\n")
    with replacing(folder / PLOT) as draft:
        _plot(shown, len(runs), measure).savefig(draft, dpi=110)


def steps_done(folder: Path) -> int:
    """By the last run in this folder that reached its end."""
    import pandas as pd

    if not (folder / TABLE).exists():
        return 0
    try:
        return int(pd.read_csv(folder / TABLE, usecols=["steps"])["steps"].max())
    except ValueError as error:
        raise ValueError(f"{folder / TABLE} cannot be read: {error}") from None


def in_words(measure: str) -> str:
    return measure.replace("_", " ").capitalize()


def _plot(curve: "pd.DataFrame", runs: int, measure: str) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.ticker import EngFormatter, PercentFormatter

    figure = Figure(figsize=(12, 4))
    figure.subplots_adjust(left=0.05, right=0.99, bottom=0.22, top=0.92, wspace=0.17)
    wins, progress, returns = figure.subplots(1, 3)
    for level, rows in curve.groupby("level"):
        steps = rows["steps"]
        label = f"Level {level!s}" if level else "All levels"
        (line,) = wins.plot(steps, rows["win_rate"], marker=".", label=label)
        colour = line.get_color()
        wins.fill_between(steps, rows["win_low"], rows["win_high"], color=colour, alpha=0.1, lw=0)
        for axes, tested, sampled in (
            (progress, "progress", "sampled_progress"),
            (returns, "mean_return", "sampled_return"),
        ):
            axes.plot(steps, rows[tested], marker=".", color=colour)
            known = rows.dropna(subset=[sampled])
            axes.plot(known["steps"], known[sampled], color=colour, **_SAMPLED)
    across = f"across {runs} runs" if runs > 1 else "of one run"
    wins.set(title=f"Wins on unseen seeds, with 95% intervals {across}", ylim=(-0.02, 1.02))
    wins.yaxis.set_major_formatter(PercentFormatter(1))
    progress.set(title=in_words(measure), ylim=(min(0, progress.get_ylim()[0]), None))
    returns.set(title="Mean return")
    for axes in (wins, progress, returns):
        axes.set(xlabel="Training steps", xlim=(0, None))
        axes.title.set_fontsize(10)
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    keys = [
        *wins.lines,
        Line2D([], [], color="grey", marker=".", label="Best actions"),
        Line2D([], [], color="grey", label="Sampled, in training", **_SAMPLED),
    ]
    figure.legend(handles=keys, frameon=False, loc="lower center", ncols=7, fontsize=9)
    return figure
