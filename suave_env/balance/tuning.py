"""`tune`: which numbers meet the targets."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Unpack

from suave_env.balance import targets
from suave_env.balance.changes import as_user_file, changed
from suave_env.balance.lab import Lab, Played, Series, open_lab
from suave_env.balance.options import Options, Request
from suave_env.balance.output import TUNED
from suave_env.balance.reliability import vetted_keys
from suave_env.balance.report.words import listed
from suave_env.balance.retraining import retrained_keys
from suave_env.balance.search_space import Dimension, entries_of, search_space
from suave_env.balance.study import Study
from suave_env.balance.tables import Row
from suave_env.balance.trust import is_trusted
from suave_env.balance.user_file import rewritten
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config_io import ConfigSource
from suave_env.envs.arguments import checked_count
from suave_env.registry import UNNAMED_GAME

if TYPE_CHECKING:
    import pandas as pd

_CHOOSING_SERIES = Series.FIRST_CHOICE, Series.SECOND_CHOICE, Series.THIRD_CHOICE

_MET, _NOT_MET = "These values meet the targets", "Not reached: the closest found"
_OUR_HEADING = re.compile(rf"^# ({_MET}|{_NOT_MET})\.\n")


def tune(
    game: str = UNNAMED_GAME,
    config: ConfigSource = None,
    *,
    free: str | Sequence[str] | Mapping[str, Sequence[float] | str | None],
    trials: int = 30,
    **options: Unpack[Options],
) -> "pd.DataFrame":
    """Search for a small change to the config that makes the levels meet their `target` win rates.

    The search prefers few keys and round values, and the result is confirmed on fresh seeds. If
    you give `level`, each of those levels is tuned separately, in its own `overrides`. With `out`,
    the result is also written as `tuned.toml`.

    Args:
        game: A game's name, an id such as `"Tenebris-v1"`, or the path of your own game. By
            default, the game that the config or a saved agent names, or else Suave.
        config: A TOML file, a dict of overrides such as `{"player.hp": 20}`, or the result of
            `load_config`. By default, the game's own config.
        free: The keys that may change, where `*` matches any name, as in `"enemies.*.hp"`. A key
            can range from a third of its value to three times its value. To set another range,
            write `"KEY=LOW:HIGH"` or `{KEY: (low, high)}`.
        trials: How many combinations of all the keys to try if no simpler change works.
        **options: The options that all studies share, except for `precision`.

    Returns:
        A row for each target, measured after the change, as `balance(check=True)` gives it. In
            `attrs`, `reached` says if all targets are met, `changes` lists each `key` with its
            value `before` and `after`, and `tuned` is the new config, which `config=` takes.

    Examples:
        >>> from suave_env.balance import tune
        >>> wanted = {"levels.4.target.casual": [0.8, 1.0]}
        >>> table = tune("suave", wanted, free="player.hp", level=4, skill="casual", episodes=50)
        >>> table.attrs["reached"], [change["key"] for change in table.attrs["changes"]]
        (True, ['player.hp'])
    """
    request = Request(game, options, config)
    config, trials = request.load(config), checked_count("trials", trials, 10_000)
    free = entries_of(free)
    levels = request.levels_in(config)
    aims = targets.targets_of(request, "before", config, levels)
    aimed = sorted({cell.level for cell in aims})
    if bare := [
        level for level in levels if level not in aimed and (request.names_levels or not aimed)
    ]:
        raise ValueError(
            f"level {bare[0]} has no target: set one, such as {targets.example(request, bare[0])}"
        )
    groups = {level: [level] for level in aimed} if request.names_levels else {None: aimed}
    dimensions = {
        alone: search_space(free, config, each, alone=alone is not None)
        for alone, each in groups.items()
    }

    with open_lab(request) as lab:
        checked = vetted_keys(lab, aims)
        played, before = targets.check(lab, checked)
        missed = {
            alone: dimensions[alone]
            for alone, group in groups.items()
            if _needs_a_change([row for row in before if row["level"] in group])
        }
        for _ in range(2):  # the changed level may get another player, with other win rates
            tuned, changes = _changed(lab, config, checked, missed, trials)
            given = {replace(cell, variant="tuned", config=tuned): aims[cell] for cell in aims}
            after = vetted_keys(lab, given)
            study = _confirmed(lab, tuned, after, played, before, changes)
            players = [[cell.player.digest for cell in each] for each in (checked, after)]
            if study.extras["reached"] or not changes or players[0] == players[1]:
                break
            checked = {replace(cell, config=config): after[cell] for cell in after}
        zeros = {each.key: None for own in dimensions.values() for each in own if each.is_fixed}
        if zeros and not study.extras["reached"]:
            study.findings.append(
                f"A zero is left alone, so {listed(zeros)} did not change. "
                f"To tune such a key, give it a range: `--free {next(iter(zeros))}=0:2`."
            )
        study.findings += targets.left_out(request, config, levels)
        return study.finish(lab)


def _needs_a_change(rows: list[Row]) -> bool:
    are_trusted = all(is_trusted(row["reliability"]) for row in rows)
    return are_trusted and not all(row["met"] for row in rows)


def _changed(
    lab: Lab,
    config: GameConfig,
    aims: targets.Targets,
    dimensions: dict[int | None, list[Dimension]],
    trials: int,
) -> tuple[GameConfig, list[Row]]:
    """Tune each level in `dimensions` separately. The key None means all levels together."""
    changes = []
    for alone, free in dimensions.items():
        own = {cell: wanted for cell, wanted in aims.items() if alone in (None, cell.level)}
        found = _best_changes(lab, config, own, free, alone, trials)
        config = changed(config, {row["key"]: row["after"] for row in found}, alone)
        changes += found
    return config, changes


def _best_changes(
    lab: Lab,
    config: GameConfig,
    aims: targets.Targets,
    dimensions: list[Dimension],
    alone: int | None,
    trials: int,
) -> list[Row]:
    """The changes of the best candidate that also passes on other seeds, or of the closest."""
    from suave_env.balance.search import Search

    search = Search(lab, config, aims, dimensions, alone)
    ranked = search.run(trials, lambda share: lab.request.progress(share, "searching"))
    hopeful = [each for each in ranked if each.is_hopeful]
    chosen = ranked[0]
    for series, candidate in zip(_CHOOSING_SERIES, hopeful, strict=False):
        cells = {replace(cell, config=candidate.config or config): aims[cell] for cell in aims}
        if all(row["met"] for row in targets.check(lab, cells, series)[1]):
            chosen = candidate
            break
    now = {dimension.key: dimension.now for dimension in dimensions}
    return [
        {"level": alone, "key": key, "before": now[key], "after": value}
        for key, value in chosen.changes.items()
    ]


def _confirmed(
    lab: Lab,
    tuned: GameConfig,
    after: targets.Targets,
    played: Played,
    before: list[Row],
    changes: list[Row],
) -> Study:
    """Judge the result on seeds that had no part in choosing it."""
    from suave_env.balance.report import verdicts

    wanted = after | retrained_keys(lab, after)
    more, rows = targets.check(lab, wanted, Series.TUNED if changes else Series.STUDY)
    reached = all(row["met"] for row in rows[: len(after)])
    text = rewritten(lab.request.source, tuned, lab.folder)
    heading = _MET if reached else _NOT_MET
    return Study(
        "tune",
        tuned,
        played | more,
        rows,
        verdicts.tuning_findings(rows, changes, reached=reached),
        [verdicts.grid(rows)],
        partial(verdicts.tuning_sections, rows, before, changes),
        {"reached": reached, "changes": changes, "before": before, "tuned": as_user_file(tuned)},
        {TUNED: f"# {heading}.\n{_OUR_HEADING.sub('', text)}"},
    )
