"""`tune`: which numbers meet the targets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Unpack

import pandas as pd
import tomlkit

from suave_env.balance import targets
from suave_env.balance.changes import as_user_file
from suave_env.balance.dials import Dial, dials_for
from suave_env.balance.lab import Lab, open_lab
from suave_env.balance.options import Options, Request
from suave_env.balance.output import TUNED
from suave_env.balance.report import verdicts
from suave_env.balance.retraining import retrained
from suave_env.balance.study import Study
from suave_env.balance.tables import Row
from suave_env.engine.config.loading import ConfigSource, load
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.storage import write_atomically
from suave_env.envs.arguments import checked_count
from suave_env.registry import DEFAULT_GAME, load_game

_CONFIRMATIONS = 3  # candidates, each on seeds of its own
_FIRST_FRESH_SERIES = 2


def tune(
    game: str = DEFAULT_GAME,
    config: ConfigSource = None,
    *,
    free: str | Sequence[str],
    trials: int = 30,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """Find the smallest change of the `free` keys that meets the levels' targets.

    Each named `level` is tuned alone, in its `overrides`. The rows are the targets on fresh seeds;
    `attrs` has `reached`, the `changes`, and `tuned`: the result as a config source.
    """
    request = Request(load_game(game), options)
    config, trials = load(request.game, config), checked_count("trials", trials, 10_000)
    free = [free] if isinstance(free, str) else list(free)
    levels = request.levels_in(config)
    aims = targets.targets_of(request, "before", config, levels)
    aimed = sorted({cell.level for cell in aims})
    if bare := [
        level for level in levels if level not in aimed and (request.names_levels or not aimed)
    ]:
        raise ValueError(
            f"level {bare[0]} has no target: "
            f"set one, such as levels.{bare[0]}.target.casual=[0.5,0.7]"
        )
    groups = {level: [level] for level in aimed} if request.names_levels else {None: aimed}
    dials = {
        alone: dials_for(free, config, each, alone=alone is not None)
        for alone, each in groups.items()
    }

    with open_lab(request) as lab:
        played, before = targets.check(lab, aims)
        tuned, changes, series = config, list[Row](), dict.fromkeys(aimed, _FIRST_FRESH_SERIES)
        for alone, group in groups.items():
            if all(row["met"] for row in before if row["level"] in group):
                series |= dict.fromkeys(group, 0)  # nothing to fit, so these seeds are still fresh
                continue
            own = {cell: wanted for cell, wanted in aims.items() if cell.level in group}
            tuned, found, used = _tune_group(lab, tuned, own, dials[alone], alone, trials)
            changes += found
            series |= dict.fromkeys(group, used)
        after = {
            replace(cell, variant="tuned", config=tuned): wanted for cell, wanted in aims.items()
        }
        after |= {twin: after[cell] for cell, twin in retrained(lab, list(after)).items()}
        rows = []
        for level in aimed:
            more, judged = targets.check(
                lab, {cell: after[cell] for cell in after if cell.level == level}, series[level]
            )
            played |= more
            rows += judged
        return _conclude(
            lab,
            Study("tune", tuned, played, rows, [], [verdicts.grid(rows)], list),
            before,
            changes,
        )


def _tune_group(
    lab: Lab,
    config: GameConfig,
    aims: targets.Targets,
    dials: list[Dial],
    alone: int | None,
    trials: int,
) -> tuple[GameConfig, list[Row], int]:
    """The first candidate that holds on fresh seeds, or the closest; its changes; the series."""
    from suave_env.balance.search import Search

    ranked = Search(lab, config, aims, dials, alone).run(
        trials, lambda share: lab.request.progress(share, "searching")
    )
    if not ranked:
        raise ValueError("the config refuses every value tried; give bounds, as in KEY=LOW:HIGH")
    chosen, series = ranked[0], _FIRST_FRESH_SERIES
    hopeful = [each for each in ranked if not each.miss] or ranked[:1]
    for fresh, candidate in enumerate(hopeful[:_CONFIRMATIONS], _FIRST_FRESH_SERIES):
        trial = {
            replace(cell, config=candidate.config or config): wanted
            for cell, wanted in aims.items()
        }
        if all(row["met"] for row in targets.check(lab, trial, fresh)[1]):
            chosen, series = candidate, fresh
            break
    now = {dial.key: dial.now for dial in dials}
    changes = [
        {"level": alone, "key": key, "before": now[key], "after": value}
        for key, value in chosen.changes.items()
    ]
    return chosen.config or config, changes, series


def _conclude(lab: Lab, study: Study, before: list[Row], changes: list[Row]) -> pd.DataFrame:
    reached = all(row["met"] for row in study.rows if not row["agent"].endswith(" retrained"))
    user_file = as_user_file(study.config)
    if lab.request.out:
        heading = (
            "These values meet the targets."
            if reached
            else "Not reached: this is the closest found."
        )
        write_atomically(lab.folder / TUNED, f"# {heading}\n{tomlkit.dumps(user_file)}".encode())
    study.findings = verdicts.tuning_findings(study.rows, changes, reached=reached)
    study.sections = partial(verdicts.tuning_sections, study.rows, before, changes)
    study.extras = {"reached": reached, "changes": changes, "before": before, "tuned": user_file}
    return study.hand_over(lab)
