"""Learning curves: the tests made at each checkpoint, as a table and a plot."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from suave_env.engine.storage import replacing
from suave_env.learning.intervals import of_mean_rate, wilson

TABLE, PLOT = "curves.csv", "curves.png"

_MOST_LEVELS_NAMED = 10


class Point(NamedTuple):
    steps: int
    seconds: float
    level: int
    episodes: int
    wins: int = 0
    mean_return: float = 0.0

    @property
    def win_rate(self) -> float:
        return self.wins / self.episodes


def curve_of(runs: list[list[Point]]) -> pd.DataFrame:
    """A row for each checkpoint and level. With several runs, the interval is across them."""
    points = pd.DataFrame([point for run in runs for point in run])
    rows = []
    for _, same in points.groupby(["steps", "level"]):
        rates = (same["wins"] / same["episodes"]).tolist()
        low, high = (
            of_mean_rate(rates)
            if len(same) > 1
            else wilson(same["wins"].sum(), same["episodes"].sum())
        )
        rows.append(
            {key: same[key].max() for key in ("steps", "seconds", "level", "episodes")}
            | {
                "runs": len(same),
                "win_rate": sum(rates) / len(rates),
                "win_low": low,
                "win_high": high,
            }
            | {"mean_return": same["mean_return"].mean()}
        )
    return pd.DataFrame(rows)


def write_curves(runs: list[list[Point]], folder: Path) -> pd.DataFrame:
    curve = curve_of(runs)
    with replacing(folder / TABLE) as draft:
        curve.round(4).to_csv(draft, index=False, lineterminator="\n")
    with replacing(folder / PLOT) as draft:
        _plot(curve, len(runs)).savefig(draft, dpi=110)
    return curve


def _plot(curve: pd.DataFrame, runs: int) -> Figure:
    figure = Figure(figsize=(9.5, 3.8), layout="constrained")
    wins, returns = figure.subplots(1, 2)
    for level, rows in curve.groupby("level"):
        (line,) = wins.plot(rows["steps"], rows["win_rate"], marker=".", label=f"Level {level}")
        wins.fill_between(
            rows["steps"],
            rows["win_low"],
            rows["win_high"],
            color=line.get_color(),
            alpha=0.12,
            lw=0,
        )
        returns.plot(rows["steps"], rows["mean_return"], marker=".")
    across = f"across {runs} runs" if runs > 1 else "of one run"
    wins.set(title=f"Wins on unseen seeds, with 95% intervals {across}", ylim=(-0.02, 1.02))
    wins.yaxis.set_major_formatter(PercentFormatter(1))
    returns.set(title="Mean return")
    for axes in (wins, returns):
        axes.set(xlabel="Training steps", xlim=(0, None))
        axes.title.set_fontsize(10)
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    if curve["level"].nunique() <= _MOST_LEVELS_NAMED:
        wins.legend(frameon=False, loc="lower right")
    return figure
