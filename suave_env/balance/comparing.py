"""`compare`: what a change does."""

from functools import partial
from typing import TYPE_CHECKING, Unpack

from suave_env.balance.changes import differences, touched_levels
from suave_env.balance.jobs import Cell
from suave_env.balance.lab import open_lab
from suave_env.balance.options import Options, Request
from suave_env.balance.precision import measure
from suave_env.balance.reliability import vetted
from suave_env.balance.retraining import retrained
from suave_env.balance.study import Study
from suave_env.balance.tables import difference_rows, unchanged_row
from suave_env.engine.config.schema import TIERS, GameConfig
from suave_env.engine.config_io import ConfigSource, game_named_in, load
from suave_env.registry import UNNAMED_GAME

if TYPE_CHECKING:
    import pandas as pd


def compare(
    game: str = UNNAMED_GAME,
    config: ConfigSource = None,
    baseline: ConfigSource = None,
    **options: Unpack[Options],
) -> "pd.DataFrame":
    """Measure how a change to the config moves the win rates.

    Both configs play the same seeds at the four skill tiers. Unless you give `level`, only the
    levels whose rules differ are played. If no level differs, nothing is played, and each row has
    0 `episodes`.

    Args:
        game: A game's name, an id such as `"Tenebris-v1"`, or the path of your own game. By
            default, the game that the config or a saved agent names, or else Suave.
        config: The changed config: a TOML file, a dict of overrides such as `{"player.hp": 20}`,
            or the result of `load_config`.
        baseline: The config to compare with, in the same forms. By default, the game's own.
        **options: The options that all studies share, such as `level`, `episodes` and `out`.

    Returns:
        A row for each `level`, `agent` and `skill`. `baseline` and `changed` are the two win
            rates. `difference` is `changed` minus `baseline`, with the interval `low` to `high`
            and a `p_value`. `verdict` is `"easier"`, `"harder"`, `"no clear change"`, or
            `"cannot tell"` if the agent plays the level badly.

    Examples:
        >>> from suave_env.balance import compare
        >>> table = compare("suave", {"player.hp": 1}, level=4, skill="casual", episodes=20)
        >>> table["verdict"].tolist()
        ['harder']
    """
    request = Request(game, options, config, baseline)
    after = request.load(config)
    before = load(request.game, baseline, named="" if game_named_in(baseline) else after.game)
    shared = [level for level in request.levels_in(after) if level in before.levels]
    if not shared:
        raise ValueError(
            "the baseline has none of these levels; measure new ones with `suave balance`"
        )
    touched = touched_levels(before, after, shared)
    levels = shared if request.names_levels or not touched else touched
    pairs = [
        (Cell("baseline", before, level, *entrant), Cell("changed", after, level, *entrant))
        for level in levels
        for entrant in request.entrants(list(TIERS.values()))
    ]
    on_one_side = sorted(before.levels.keys() ^ after.levels.keys())
    with open_lab(request) as lab:
        if touched:
            checked = vetted(lab, [cell for pair in pairs for cell in pair])
            pairs = [(checked[first], checked[second]) for first, second in pairs]
            twins = retrained(lab, [cell for pair in pairs for cell in pair])
            pairs += [(twins[first], twins[second]) for first, second in pairs if first in twins]
        played = measure(lab, pairs if touched else [])
        from suave_env.balance.report import comparison

        if not touched:
            rows = [unchanged_row(second) for _, second in pairs]
            findings = comparison.no_findings(
                shared, on_one_side, are_equal=before.to_dict() == after.to_dict()
            )
            return Study("compare", after, {}, rows, findings, [], list).finish(lab)
        rows = difference_rows(pairs, played)
        untouched = [level for level in shared if level not in touched]
        findings = comparison.findings(rows, untouched, on_one_side)
        sections = partial(comparison.sections, rows, _changes(before, after, touched))
        return Study(
            "compare", after, played, rows, findings, [comparison.grid(rows)], sections
        ).finish(lab)


def _changes(
    before: GameConfig, after: GameConfig, levels: list[int]
) -> dict[tuple[str, str, str], list[int]]:
    """Each changed (key, old value, new value), with the levels that it affects."""
    changes: dict[tuple[str, str, str], list[int]] = {}
    for level in levels:
        for key, (old, new) in differences(before.in_play(level), after.in_play(level)).items():
            changes.setdefault((key, "" if old is None else str(old), str(new)), []).append(level)
    return changes
