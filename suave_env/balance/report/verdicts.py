"""The reports of `balance --check` and `tune`: win rates against their targets."""

from matplotlib.figure import Figure

from suave_env.balance.report import plots
from suave_env.balance.report.page import Grid, Marked, Section
from suave_env.balance.report.words import (
    grouped,
    levels,
    listed,
    percent,
    reliability_of,
    tries,
    wanted,
    wanted_tries,
    who,
)
from suave_env.balance.statistics import tries_per_win
from suave_env.balance.tables import Row
from suave_env.balance.trust import is_trusted
from suave_env.engine.config.layers import plain
from suave_env.engine.config.schema import ATTEMPTS
from suave_env.learning.intervals import win_interval

_HOW = "Episodes are added until each interval lies inside its target (the band) or outside it."


def findings(rows: list[Row]) -> list[str]:
    missed = [row for row in rows if not row["met"]]
    said = [f"Targets met: {len(rows) - len(missed)} of {len(rows)}."]
    said += [
        f"Level {row['level']} misses: {who(row)} {_result(row)}, "
        f"and {_wanted(row)} {'are' if _is_tries(row) else 'is'} wanted."
        for row in missed
        if is_trusted(row["reliability"])
    ]
    if doubted := _doubted(rows):
        said.append(f"The targets of {levels(doubted)} cannot be judged, and count as missed.")
    return said + [
        f"Level {row['level']}, {who(row)}, was still too close to call at the cap of "
        f"{row['episodes']} episodes, so it goes by the estimate, {_estimate(row)}."
        for row in rows
        if not row["decided"]
    ]


def grid(rows: list[Row]) -> Grid:
    lines = [
        [
            str(row["level"]),
            who(row),
            _wanted(row),
            *_measured(row),
            str(row["episodes"]),
            _verdict(row),
            reliability_of([row]),
        ]
        for row in rows
    ]
    result = "result" if any(map(_is_tries, rows)) else "wins"
    headings = ["level", "player", "target", result, "interval", "episodes", "verdict"]
    return Grid([*headings, "reliability"], lines, "Wins against their targets")


def sections(rows: list[Row]) -> list[Section]:
    return [_section("Targets", _HOW, rows)]


def tuning_findings(rows: list[Row], changes: list[Row], *, reached: bool) -> list[str]:
    moves = [
        listed(f"{row['key']} from {plain(row['before'])} to {plain(row['after'])}" for row in own)
        + (f" in level {level} alone" if level else "")
        for level, own in grouped(changes, lambda row: row["level"]).items()
    ]
    if not moves and (doubted := _doubted(rows)):
        lead = f"Nothing was changed, since the lab cannot judge {levels(doubted)}."
    elif not reached:
        lead = "The targets were not reached. The closest found " + (
            f"changes {listed(moves)}." if moves else "changes nothing."
        )
    elif moves:
        agree = "confirm it" if all(row["decided"] for row in rows) else "agree, though narrowly"
        lead = f"To meet the targets, change {listed(moves)}. Fresh seeds {agree}."
    else:
        lead = "Nothing needs to change."
    return [lead, *findings(rows)]


def tuning_sections(rows: list[Row], before: list[Row], changes: list[Row]) -> list[Section]:
    if not changes:
        return sections(rows)
    lines = [
        [
            row["key"],
            *(str(plain(row[side])) for side in ("before", "after")),
            str(row["level"] or "all"),
        ]
        for row in changes
    ]
    listing = Grid(["key", "before", "after", "levels"], lines)
    text = "tuned.toml holds this, with the rest of your config."
    return [
        Section("The change", text, grids=[listing]),
        _section("After", f"On seeds that the search never saw. {_HOW}", rows),
        _section("Before", "The same targets, with the config as it was given.", before),
    ]


def _section(title: str, text: str, rows: list[Row]) -> Section:
    return Section(title, text, [_plot(rows)], [grid(rows)])


def _wanted(row: Row) -> str:
    low, high = row["target_low"], row["target_high"]
    return f"{wanted_tries(1 / high, 1 / low)} attempts" if _is_tries(row) else wanted(low, high)


def _is_tries(row: Row) -> bool:
    return bool(row["asks"] == ATTEMPTS)


def _measured(row: Row) -> tuple[str, str]:
    """The estimate and its interval."""
    if not _is_tries(row):
        return percent(row["win_rate"]), win_interval(row)
    value, low, high = map(tries, tries_per_win(row["wins"], row["episodes"]))
    return f"{value} attempts", f"{low} to {high}"


def _result(row: Row) -> str:
    return f"{'takes' if _is_tries(row) else 'wins'} {_measured(row)[0]}"


def _estimate(row: Row) -> str:
    return _measured(row)[0] if _is_tries(row) else f"{row['win_rate']:.1%}"


def _doubted(rows: list[Row]) -> list[int]:
    return sorted({row["level"] for row in rows if not is_trusted(row["reliability"])})


def _verdict(row: Row) -> str:
    if not is_trusted(row["reliability"]):
        return Marked("NOT JUDGED")
    basis = "" if row["decided"] else ", by the estimate"
    return f"met{basis}" if row["met"] else Marked(f"MISSED{basis}")


def _plot(rows: list[Row]) -> Figure:
    figure, axes = plots.intervals(
        [f"Level {row['level']}, {who(row)}{', with retries' * _is_tries(row)}" for row in rows],
        list(map(plots.rate_span, rows)),
        [plots.GOOD if row["met"] else plots.BAD for row in rows],
    )
    lows, highs = ([row[key] for row in rows] for key in ("target_low", "target_high"))
    widths = [high - low for low, high in zip(lows, highs, strict=True)]
    axes.barh(range(len(rows)), widths, left=lows, height=0.7, color=plots.BLUE, alpha=0.16)
    axes.set_xlabel("Wins")
    plots.percent_axis(axes, "x")
    return figure
