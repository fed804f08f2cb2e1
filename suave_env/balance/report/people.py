"""The report of `calibrate`: the testers beside the model."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean, median

import numpy as np
from matplotlib.figure import Figure

from suave_env.balance.changes import differences
from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Played
from suave_env.balance.measures import measures_of
from suave_env.balance.options import AS_GIVEN
from suave_env.balance.places import TracedEpisodes
from suave_env.balance.playtest import ABANDONED, OTHER_CONFIG, Playtest, Run
from suave_env.balance.report import maps, plots
from suave_env.balance.report.page import Grid, Marked, Section, Verbatim
from suave_env.balance.report.words import counted, grouped, listed, percent, reliability_of
from suave_env.balance.report.words import levels as named_levels
from suave_env.balance.skill_model import PLAYED_SKILLS
from suave_env.balance.statistics import FALSE_ALARM_RATE
from suave_env.balance.tables import Row, is_won
from suave_env.engine.config.schema import TIERS, GameConfig
from suave_env.engine.config_io import load
from suave_env.engine.game import Game
from suave_env.engine.outcome import Outcome
from suave_env.learning.intervals import wilson

_MOST_NAMED, _MOST_LISTED, _MOST_PLOTTED = 12, 300, 60
_MOST_LEVELS_DRAWN, _RUNS_FOLLOWED, _ROOMS_DRAWN = 6, 30, 2
_SIDES = "too_high", "too_low"
_VAGUE = 0.4  # the width of an interval of skill


@dataclass(frozen=True)
class People:
    game: Game
    rows: list[Row]
    predictions: list[Row]
    playtest: Playtest
    groups: dict[Cell, list[Run]]
    played: Played
    inferred: GameConfig | None
    """The config, if the user gave none."""

    @cached_property
    def skills(self) -> dict[str, float]:
        return {row["player"]: row["skill"] for row in self.rows}

    def findings(self) -> list[str]:
        fitting = [row for row in self.rows if row["fits"]]
        ranked = sorted(self.rows, key=lambda row: (row["fits"], row["skill"]))
        said = [_overview(fitting, len(self.rows)), *self._stand_ins()]
        said += [
            *map(_verdict, ranked[:_MOST_NAMED]),
            self._tests(),
            *self._left_out(),
            *self._config(),
        ]
        if fitting:
            said.append("To run any study for these testers, give `players.toml` to `--skill`.")
        return said

    @cached_property
    def compared(self) -> dict[Cell, list[Run]]:
        """The runs of the testers who fit, since the others have no skill to compare at."""
        fitting = {row["player"] for row in self.rows if row["fits"]} or self.skills
        kept = {c: [r for r in runs if r.player in fitting] for c, runs in self.groups.items()}
        return {cell: runs for cell, runs in kept.items() if runs}

    def _stand_ins(self) -> list[str]:
        if not (count := sum(not run.is_human for run in self.playtest.runs)):
            return []
        return [
            f"Agents played {count} of the {len(self.playtest.runs)} runs: "
            "those are stand-ins, not people."
        ]

    def _tests(self) -> str:
        tested = [row for row in self.predictions if row["runs"] and row["fits"]]
        if not tested:
            return (
                "No prediction was tested. That takes a tester who fits and has played two levels."
            )
        agree = sum(row["p_value"] >= FALSE_ALARM_RATE for row in tested)
        return (
            "With each level left out of the fit in turn, the wins of those who fit are as "
            f"predicted in {agree} of {counted(len(tested), 'case', 'cases')}."
        )

    def _left_out(self) -> list[str]:
        left_out = self.playtest.left_out
        reasons = Counter(each["reason"] for each in left_out)
        if not reasons:
            return ["No run was left out."]
        how = listed(f"{reason} ({count})" for reason, count in reasons.most_common())
        files = len(left_out) + len(self.playtest.runs)
        said = f"This leaves out {len(left_out)} of {files} files, as {how}."
        if reasons[ABANDONED]:
            said += " One who abandons runs that go badly seems better than they are."
        if reasons[OTHER_CONFIG]:
            said += " To use the runs of another config, give it with --config."
        gone = list(
            {each["player"]: None for each in left_out if each["player"] not in self.skills}
        )
        return [Verbatim(said + (f" No run by {_names(gone)} could be used." if gone else ""))]

    def _config(self) -> list[str]:
        if not self.inferred:
            return []
        defaults = load(self.game, named=self.inferred.game)
        if not (keys := list(differences(defaults.to_dict(), self.inferred.to_dict()))):
            return []
        more = f" and {len(keys) - 1} more" * (len(keys) > 1)
        return [
            f"This uses the config of most runs. It differs from the game's in `{keys[0]}`{more}."
        ]


def grid(rows: list[Row]) -> Grid:
    lines = [
        [
            Verbatim(row["player"]),
            *(str(row[key]) for key in ("runs", "wins")),
            f"{row['skill']:.2f}",
            f"{row['skill_low']:.2f} to {row['skill_high']:.2f}",
            ("yes, in another style" if row["has_own_style"] else "yes")
            if row["fits"]
            else Marked("NO"),
            reliability_of([row]),
        ]
        for row in rows
    ]
    headings = ["player", "runs", "wins", "skill", "interval", "the model fits", "reliability"]
    return Grid(headings, lines, "The skill at which the model plays most like each tester")


def sections(found: People) -> list[Section]:
    text = (
        "A skill comes from wins, time, and rates such as damage taken and dealt. "
        "Red marks a tester whom no skill explains, so that the figure means little."
    )
    every = [Section("Skills", text, [_skills(found.rows)], [grid(found.rows)]), _levels(found)]
    every += [_on_the_map(found, cell) for cell in _most_lost(found.compared)]
    if found.predictions:
        every.append(_predictions(found.predictions))
    if left_out := found.playtest.left_out:
        lines = [list[str](map(Verbatim, each.values())) for each in left_out[:_MOST_LISTED]]
        text = "They are also listed in summary.json. No file was changed."
        every.append(Section("Runs left out", text, grids=[Grid([*left_out[0]], lines)]))
    return every


def _names(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed(names[:_MOST_NAMED] + [f"{more} more"] * (more > 0))


def _tier(skill: float) -> str:
    return min(TIERS, key=lambda tier: abs(TIERS[tier] - skill))


def _overview(fitting: list[Row], everyone: int) -> str:
    if not fitting:
        return "The model fits none of the testers, so its results may not hold for them."
    said = f"The model fits {len(fitting)} of {counted(everyone, 'tester', 'testers')}."
    skills = [row["skill"] for row in fitting]
    spread = (
        f" Their skills run from {min(skills):.2f} to {max(skills):.2f}, and the middle one "
        f"is nearest to {_tier(median(skills))}."
    )
    return said + spread * (len(skills) > 1)


def _verdict(row: Row) -> str:
    if not row["fits"]:
        odd = [_spoken(name, more=key == "too_high") for key in _SIDES for name in row[key]]
        why = (
            [f"Compared with the model at the nearest skill, they have {listed(odd)}."]
            if odd
            else []
        )
        if missed := row["mispredicted"]:
            why.append(f"Their other runs do not predict their wins on {named_levels(missed)}.")
        if row["skill_high"] == 1 and row["wins"] == row["runs"]:
            why.append("They may be better than the model at its best.")
        return Verbatim(f"The model does not fit {row['player']}. {' '.join(why)}")
    said = (
        f"{row['player']} plays like skill {row['skill']:.2f} ({row['skill_low']:.2f} to "
        f"{row['skill_high']:.2f}), nearest to {_tier(row['skill'])}, "
        f"in {counted(row['runs'], 'run', 'runs')}."
    )
    said += " Their style is not the model's, so only their results count." * row["has_own_style"]
    is_vague = row["skill_high"] - row["skill_low"] > _VAGUE
    return Verbatim(said + " It takes more runs, or harder levels, to say more." * is_vague)


def _spoken(measure: str, *, more: bool) -> str:
    own = {"wins": ("fewer wins", "more wins"), "seconds": ("shorter runs", "longer runs")}
    rate = measure.replace("_", " ")
    return own.get(measure, (f"a lower rate of {rate}", f"a higher rate of {rate}"))[more]


def _skills(rows: list[Row]) -> Figure:
    ranked = sorted(rows[:_MOST_PLOTTED], key=lambda row: -row["skill"])
    figure, axes = plots.intervals(
        [row["player"][:30] for row in ranked],
        [(row["skill_low"], row["skill"], row["skill_high"]) for row in ranked],
        [plots.BLUE if row["fits"] else plots.BAD for row in ranked],
    )
    plots.tier_ticks(axes)
    axes.set_xlim(-0.03, 1.03)
    return figure


def _levels(found: People) -> Section:
    measures, results = measures_of(found.game)
    lines, labels, spans, expected = [], [], [], []
    for cell, runs in found.compared.items():
        episodes, wins = found.played[cell], sum(run.outcome is Outcome.WON for run in runs)
        gaps = episodes["skill"].to_numpy()[:, None] - [found.skills[run.player] for run in runs]
        weights = np.maximum(1e-9, PLAYED_SKILLS[1] - abs(gaps)).sum(axis=1)
        means = {key: np.average(episodes[key], weights=weights) for key in measures[:results]}
        expected.append(float(np.average(is_won(episodes), weights=weights)))
        theirs = [
            fmean({**run.stats, "seconds": run.seconds}[key] for run in runs) for key in means
        ]
        pairs = (
            f"{own:.0f} / {mean:.0f}" if mean > 10 else f"{own:.1f} / {mean:.1f}"
            for own, mean in zip(theirs, means.values(), strict=True)
        )
        labels.append(_situation(cell))
        low, high = wilson(wins, len(runs))
        spans.append((low, wins / len(runs), high))
        both = f"{percent(wins / len(runs))} / {percent(expected[-1])}"
        lines.append([labels[-1], str(len(runs)), both, *pairs])
    shown = slice(_MOST_PLOTTED)
    figure, axes = plots.intervals(labels[shown], spans[shown], [plots.BLUE] * len(spans[shown]))
    axes.plot(expected[shown], range(len(spans[shown])), "D", color=plots.BAD, fillstyle="none")
    axes.set_xlabel("Wins: the testers with their interval, and the model (◇)")
    plots.percent_axis(axes, "x")
    headings = ["level", "runs", "wins", *(key.replace("_", " ") for key in measures[:results])]
    table = Grid(headings, lines, "The mean of a run: the testers / the model")
    text = "The model plays each level at the skills of those who played it, with their choices."
    if len({row["fits"] for row in found.rows}) > 1:
        text += " Those whom it does not fit are left out here, and on the maps."
    return Section("The testers beside the model", text, [figure], [table])


def _situation(cell: Cell) -> str:
    return f"Level {cell.level}" + f", {cell.variant}" * (cell.variant != AS_GIVEN)


def _predictions(rows: list[Row]) -> Section:
    def verdict(row: Row) -> str:
        if not row["runs"]:
            return "" if row["fits"] else Marked("not to be trusted")
        return "as predicted" if row["p_value"] >= FALSE_ALARM_RATE else Marked("not as predicted")

    lines = [
        [
            Verbatim(row["player"]),
            str(row["level"]),
            f"{percent(row['win_rate'])} ({percent(row['win_low'])} to {percent(row['win_high'])})",
            f"{row['wins']} of {row['runs']}" if row["runs"] else "not played",
            verdict(row),
        ]
        for row in rows[:_MOST_LISTED]
    ]
    text = (
        "Each level's wins are predicted from the tester's runs on the other levels. "
        "For a level that they have not played, the prediction assumes the config's own choices."
    )
    return Section(
        "Predictions", text, grids=[Grid(["player", "level", "predicted", "won", ""], lines)]
    )


def _most_lost(groups: dict[Cell, list[Run]]) -> list[Cell]:
    """The cells to draw: for each level the one with most losses, limited to the worst few."""

    def losses(cell: Cell) -> int:
        return sum(run.outcome is not Outcome.WON for run in groups[cell])

    worst = (max(own, key=losses) for own in grouped(groups, lambda cell: cell.level).values())
    chosen = sorted(filter(losses, worst), key=losses)[-_MOST_LEVELS_DRAWN:]
    return sorted(chosen, key=lambda cell: cell.level)


def _on_the_map(found: People, cell: Cell) -> Section:
    every = found.compared[cell]
    runs = every[:: -(-len(every) // _RUNS_FOLLOWED)]
    replays, skill = [r.source.load() for r in runs], fmean(found.skills[r.player] for r in runs)
    people, starts = (
        TracedEpisodes.of_replays(cell, replays),
        (replays * _RUNS_FOLLOWED)[:_RUNS_FOLLOWED],
    )
    model = TracedEpisodes.of_seeds(
        replace(cell, skill=skill, testers=()),
        [replay.seed + n // len(replays) for n, replay in enumerate(starts)],
        pictures=True,
        carries=[replay.carry for replay in starts],
    )
    rooms = model.rooms = people.rooms = model.rooms | people.rooms
    lost = [Counter(each.end.room for each in traced.losses) for traced in (people, model)]
    lines = [
        [
            room.name,
            *(f"{own[n]} of {len(s.traces)}" for own, s in zip(lost, (people, model), strict=True)),
        ]
        for n, room in rooms.items()
    ]
    pictures = [
        maps.of_room(traced, number, title)
        for number, _ in lost[0].most_common(_ROOMS_DRAWN)
        if number in rooms and people.has_places
        for traced, title in ((people, "The testers"), (model, "The model"))
    ]
    text = (
        f"{counted(len(runs), 'run', 'runs')} by the testers, and {_RUNS_FOLLOWED} by the model "
        f"from the same starts, at their mean skill of {skill:.2f}."
    )
    grids = [Grid(["map", "the testers", "the model"], lines, "Runs that are lost there")]
    title = f"Where they lose: {_situation(cell).lower()}"
    return Section(title, text, grids=grids * (len(rooms) > 1), maps=pictures, are_maps_paired=True)
