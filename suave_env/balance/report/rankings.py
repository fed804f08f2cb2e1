"""The report of `balance --choices`."""

from matplotlib.figure import Figure

from suave_env.balance.report import plots
from suave_env.balance.report.page import Grid, Marked, Section
from suave_env.balance.report.words import (
    grouped,
    how_many,
    levels,
    percent,
    reliability_of,
    who,
)
from suave_env.balance.tables import CANNOT_TELL, DOMINANT, LEAST_GAP, TRAP, Row
from suave_env.balance.trust import RETRAINED

_NEARLY_ALWAYS = 0.95
_MOST_PANELS = 24
_COLOURS = {DOMINANT: plots.BAD, TRAP: plots.BAD, CANNOT_TELL: plots.PLAIN}
_CAVEAT = (
    "One policy plays every option, and may suit some better than others. "
    "`--retrain 1000000` also shows a copy that has practised with each."
)


def findings(rows: list[Row]) -> list[str]:
    flags, others = [], dict[tuple[str, str, str], list[int]]()
    for (level, choice, player), own in _contests(rows).items():
        flagged = [row for row in own if row["verdict"] in (DOMINANT, TRAP)]
        flags += [_flag(row, own) for row in flagged]
        if not flagged:
            others.setdefault((_without_a_flag(own), choice, player), []).append(level)
    rest = [
        form.format(choice=choice, levels=levels(numbers), player=player)
        for (form, choice, player), numbers in others.items()
    ]
    return [*flags, *rest, *[_CAVEAT] * bool(flags)]


def grids(rows: list[Row]) -> list[Grid]:
    return [_grid(choice, own) for choice, own in grouped(rows, lambda row: row["choice"]).items()]


def sections(rows: list[Row]) -> list[Section]:
    text = (
        "Every option plays the same seeds. One dominates if it clearly wins at least "
        f"{100 * LEAST_GAP:.0f} points more than every other, "
        "and is a trap if it wins that much less."
    )
    return [
        Section(f"Choice of {choice}", "" if n else text, [_plot(own)], [_grid(choice, own)])
        for n, (choice, own) in enumerate(grouped(rows, lambda row: row["choice"]).items())
    ]


def _contests(rows: list[Row]) -> dict[tuple[int, str, str], list[Row]]:
    return grouped(rows, lambda row: (row["level"], row["choice"], who(row)))


def _flag(row: Row, contest: list[Row]) -> str:
    rates = [each["win_rate"] for each in contest if each is not row]
    others = " to ".join(dict.fromkeys(percent(pick(rates)) for pick in (min, max)))
    verdict = "dominates" if row["verdict"] == DOMINANT else "is a trap"
    practised = ", even after practice" * (row["reliability"] == RETRAINED)
    return (
        f"On level {row['level']}, {row['option']} {verdict} as the choice of {row['choice']}: "
        f"{who(row)} wins {percent(row['win_rate'])} with it{practised}, and {others} otherwise."
    )


def _without_a_flag(contest: list[Row]) -> str:
    rates = [row["win_rate"] for row in contest]
    if any(row["verdict"] == CANNOT_TELL for row in contest):
        return "The lab cannot rank the choice of {choice} on {levels}."
    if min(rates) >= _NEARLY_ALWAYS or max(rates) <= 1 - _NEARLY_ALWAYS:
        way = "wins" if min(rates) >= _NEARLY_ALWAYS else "loses"
        return (
            "Wins say nothing about the choice of {choice} on {levels}, where {player} "
            f"nearly always {way}. Try another `--skill`."
        )
    return "On {levels}, no choice of {choice} is clearly dominant or a trap for {player}."


def _grid(choice: str, rows: list[Row]) -> Grid:
    """The options that win most come first."""
    totals = grouped(rows, lambda row: row["option"])
    options = sorted(totals, key=lambda name: -sum(row["win_rate"] for row in totals[name]))
    lines = [
        [
            str(level),
            player,
            *(_cell(row) for name in options for row in own if row["option"] == name),
            reliability_of(own),
        ]
        for (level, _, player), own in _contests(rows).items()
    ]
    caption = f"Wins in {how_many(rows)}, by the choice of {choice}"
    return Grid(["level", "player", *options, "reliability"], lines, caption)


def _cell(row: Row) -> str:
    text = percent(row["win_rate"])
    return Marked(f"{text}, {row['verdict']}") if row["verdict"] else text


def _plot(rows: list[Row]) -> Figure:
    contests = list(_contests(rows).items())[-_MOST_PANELS:]
    figure, every = plots.panels(len(contests), 0.9 + 0.26 * len(contests[0][1]))
    for axes, ((level, _, player), own) in zip(every, contests, strict=True):
        colours = [_COLOURS.get(row["verdict"], plots.BLUE) for row in own]
        plots.dots(axes, [row["option"] for row in own], list(map(plots.rate_span, own)), colours)
        axes.set(title=plots.plain(f"Level {level}, {player}: wins"))
        plots.percent_axis(axes, "x")
    return figure
