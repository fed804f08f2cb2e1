"""Checking the win rates that a config's levels ask for."""

from collections.abc import Sequence
from functools import cache

from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Lab, Played
from suave_env.balance.options import Request
from suave_env.balance.reliability import vetted
from suave_env.balance.tables import Row, cell_row
from suave_env.balance.trust import is_trusted
from suave_env.engine.config.schema import TIERS, GameConfig
from suave_env.learning.agents import LEARNED
from suave_env.learning.bots import bot_names

Targets = dict[Cell, tuple[float, float]]

CAP = 3200
"""The most episodes that a check adds up to, unless more were asked for at the start."""


def targets_of(
    request: Request, variant: str, config: GameConfig, levels: Sequence[int]
) -> Targets:
    """A cell for each target. Named agents and skills pick among them, or replace `learned`."""
    if request.precision:
        raise ValueError("a target is played until it is met or missed, so leave precision out")
    named = cache(request.player)
    bots = bot_names(request.game)
    targets: Targets = {}
    for level in levels:
        for who, wanted in config.levels[level].target.items():
            skill = TIERS.get(who)
            if who in bots:
                players = [each for each in request.players if each.name == who]
                players = players if request.names_entrants else [named(who)]
            else:
                players = [
                    each for each in request.players or [named(LEARNED)] if each.name not in bots
                ]
            if not request.skills or skill in request.skills:
                targets |= {
                    Cell(variant, config, level, player, skill): wanted for player in players
                }
    return targets


def vetted_targets(lab: Lab, targets: Targets) -> Targets:
    return {cell: targets[given] for given, cell in vetted(lab, list(targets)).items()}


def check(lab: Lab, targets: Targets, series: int = 0) -> tuple[Played, list[Row]]:
    """Double each cell's episodes until its interval is inside its target or outside it."""
    played: Played = {}
    rows: dict[Cell, Row] = {}
    undecided, done, total = list(targets), 0, lab.request.episodes
    while undecided:
        note = f"checking {len(undecided)} targets with {total} episodes"
        lab.play_on(played, undecided, lab.seeds(total, series)[done:], note)
        rows |= {cell: judged(cell_row(cell, played[cell]), targets[cell]) for cell in undecided}
        undecided = [cell for cell in undecided if not rows[cell]["decided"] and total < CAP]
        done, total = total, min(2 * total, CAP)
    return played, list(rows.values())


def judged(row: Row, target: tuple[float, float]) -> Row:
    """`met` goes by the estimate, and `decided` says whether the whole interval agrees with it."""
    low, high = target
    inside = low <= row["win_low"] and row["win_high"] <= high
    outside = row["win_high"] < low or high < row["win_low"]
    verdict = {"met": low <= row["win_rate"] <= high, "decided": inside or outside}
    if not is_trusted(row["reliability"]):  # and more episodes would not help
        verdict = {"met": False, "decided": True}
    return row | {"target_low": low, "target_high": high} | verdict
