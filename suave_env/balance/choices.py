"""`balance --choices`: is one class, ability or upgrade the only right one, or a trap?"""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from suave_env.balance.changes import forced
from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Lab, Played
from suave_env.balance.options import CASUAL
from suave_env.balance.precision import measure
from suave_env.balance.reliability import vetted_keys
from suave_env.balance.report.words import grouped
from suave_env.balance.retraining import retrained_keys
from suave_env.balance.study import Study
from suave_env.balance.tables import (
    CANNOT_TELL,
    DOMINANT,
    LEAST_GAP,
    TRAP,
    Row,
    cell_row,
    difference_rows,
)
from suave_env.balance.trust import is_trusted
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.game import Game

Variants = dict[tuple[str, str], GameConfig]
"""A config for each (choice, option), such as ("class", "mage")."""


def variants_of(game: Game, config: GameConfig) -> Variants:
    declared = game.choices(config) if game.choices else {}
    variants = {
        (choice, option): forced(config, keys)
        for choice, options in declared.items()
        for option, keys in options.items()
        if len(options) > 1
    }
    if not variants:
        raise ValueError(
            f"{game.name} declares no choices for its player; "
            "to compare the values of any key, use suave sweep"
        )
    return variants


def rank_choices(lab: Lab, config: GameConfig, variants: Variants, levels: Sequence[int]) -> Study:
    """Each choice is varied alone, with the others as the config has them."""
    labels: dict[Cell, tuple[str, str]] = {}
    for own in grouped(variants, lambda label: label[0]).values():
        given = {
            Cell(" = ".join(label), variants[label], level, *entrant): label
            for level in levels
            for entrant in lab.request.entrants([CASUAL])
            for label in own
        }
        labels |= vetted_keys(lab, given)
    labels |= retrained_keys(lab, labels)
    contests = grouped(labels, lambda c: (c.level, labels[c][0], c.player.label, c.skill))
    played = measure(lab, contests.values(), paired=False)
    rows = [
        {"choice": labels[cell][0], "option": labels[cell][1]} | row
        for level in levels
        for cells in contests.values()
        if cells[0].level == level
        for cell, row in _ranked(cells, played).items()
    ]
    from suave_env.balance.report import rankings

    flagged = [row for row in rows if row["verdict"] in (DOMINANT, TRAP)]
    return Study(
        "balance",
        config,
        played,
        rows,
        rankings.findings(rows),
        rankings.grids(rows),
        partial(rankings.sections, rows),
        {"choices": flagged},
        title="Is one choice the only right one?",
    )


def _ranked(cells: list[Cell], played: Played) -> dict[Cell, Row]:
    """The rows, best first. An option is flagged only if it clearly differs from all others."""
    rows = {cell: cell_row(cell, played[cell]) for cell in cells}
    order = sorted(cells, key=lambda cell: -rows[cell]["win_rate"])
    pairs = list(combinations(order, 2))
    is_clear = {
        pair: row["verdict"] == "harder" and -row["difference"] >= LEAST_GAP
        for pair, row in zip(pairs, difference_rows(pairs, played), strict=True)
    }

    def verdict(cell: Cell) -> str:
        if not is_trusted(cell.trust.reliability):
            return CANNOT_TELL
        if not all(clear for pair, clear in is_clear.items() if cell in pair):
            return ""
        return DOMINANT if cell is order[0] else TRAP if cell is order[-1] and order[2:] else ""

    def rank(cell: Cell) -> int:
        return 1 + sum(rows[other]["win_rate"] > rows[cell]["win_rate"] for other in order)

    return {cell: rows[cell] | {"rank": rank(cell), "verdict": verdict(cell)} for cell in order}
