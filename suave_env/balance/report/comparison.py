"""The report of `compare`."""

from collections.abc import Callable

from suave_env.balance.report import plots
from suave_env.balance.report.page import Grid, Marked, Section
from suave_env.balance.report.words import (
    by_level,
    grouped,
    how_many,
    levels,
    listed,
    percent,
    points,
    reliability_of,
    who,
)
from suave_env.balance.tables import CANNOT_TELL, NO_CLEAR_CHANGE, Row


def findings(rows: list[Row], untouched: list[int], on_one_side: list[int]) -> list[str]:
    said = []
    for level, own in by_level(rows).items():
        if all(row["verdict"] == CANNOT_TELL for row in own):
            said.append(f"Level {level}: the lab cannot tell what the change does.")
            continue
        clear = grouped(
            (row for row in own if row["verdict"] in ("easier", "harder")),
            lambda row: row["verdict"],
        )
        said += [
            f"Level {level} is {verdict} for {listed(map(_move, each))}."
            for verdict, each in clear.items()
        ]
        said += [f"Level {level}: {NO_CLEAR_CHANGE}."] * (not clear)
    if untouched:
        said.append(f"The change does not touch the rules of {levels(untouched)}.")
    if on_one_side:
        said.append(
            f"Only one side has {levels(on_one_side)}, so there is nothing to compare there."
        )
    return said


def no_findings(untouched: list[int], on_one_side: list[int], *, are_equal: bool) -> list[str]:
    if are_equal:
        return ["Nothing was played, since nothing differs. Give a change with --set or --config."]
    return ["Nothing was played.", *findings([], untouched, on_one_side)]


def grid(rows: list[Row], name: Callable[[Row], str] = who) -> Grid:
    lines = [
        [
            str(row["level"]),
            name(row),
            percent(row["baseline"]),
            percent(row["changed"]),
            points(row["difference"]),
            f"{points(row['low'])} to {points(row['high'])}",
            row["verdict"] if row["verdict"] == NO_CLEAR_CHANGE else Marked(row["verdict"]),
            reliability_of([row]),
        ]
        for own in by_level(rows).values()
        for row in own
    ]
    headings = ["level", "player", "baseline", "changed", "points", "interval", "verdict"]
    return Grid(
        [*headings, "reliability"], lines, f"Wins in {how_many(rows, 'pair', 'pairs')} of episodes"
    )


def sections(rows: list[Row], changes: dict[tuple[str, str, str], list[int]]) -> list[Section]:
    ordered = [row for own in by_level(rows).values() for row in own]
    figure = plots.differences([f"Level {row['level']}, {who(row)}" for row in ordered], ordered)
    text = (
        "Both sides play the same seeds. Each interval stands for its own row, but a verdict "
        "allows for the number of rows, so an interval that barely misses zero can still be "
        "no clear change."
    )
    result = Section("Differences", text, [figure], [grid(rows)])
    if not changes:
        return [result]
    lines = [[*change, listed(felt)] for change, felt in changes.items()]
    listing = Grid(["key", "baseline", "changed", "levels"], lines)
    return [result, Section("The change", "The numbers that differ in play.", grids=[listing])]


def _move(row: Row) -> str:
    return f"{who(row)} ({percent(row['baseline'])} to {percent(row['changed'])})"
