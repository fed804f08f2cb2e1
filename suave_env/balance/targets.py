"""Checking the win rates that a config's levels ask for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from statistics import fmean

from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Lab, Played, Series
from suave_env.balance.options import Request
from suave_env.balance.players import POOLED, Player
from suave_env.balance.report import words
from suave_env.balance.tables import Row, cell_row
from suave_env.balance.trust import UNDOUBTED, is_trusted
from suave_env.engine.config.schema import ATTEMPTS, PLAYERS, TIERS, GameConfig
from suave_env.learning.agents import LEARNED
from suave_env.learning.bots import bot_names

Targets = dict[Cell, tuple[float, float]]

CAP = 3200
"""The most episodes that a check adds up to, unless more were asked for at the start."""


def targets_of(
    request: Request, variant: str, config: GameConfig, levels: Sequence[int]
) -> Targets:
    """A cell for each target. `skill` and `agent` filter them, and an agent replaces `learned`."""
    if request.precision:
        raise ValueError("a target is played until it is met or missed, so leave precision out")
    named, targets = cache(request.player), Targets()
    for level in levels:
        for who, wanted, retries in _wanted_in(config, level):
            for player, skill, testers in _entrants(request, who, named):
                cell = Cell(variant, config, level, player, skill, UNDOUBTED, testers, retries)
                targets[cell] = wanted
    return targets


def example(request: Request, level: int) -> str:
    return f"levels.{level}.target.{PLAYERS if request.testers else 'casual'}=[0.5,0.7]"


def left_out(request: Request, config: GameConfig, levels: Sequence[int]) -> list[str]:
    """A finding about skipped targets: a check plays the testers' targets or the others."""
    others = {
        (level, who): None
        for level in levels
        for who, _, _ in _wanted_in(config, level)
        if (who == PLAYERS) != bool(request.testers)
        and TIERS.get(who, -1) not in request.named_skills
    }
    if not others:
        return []
    where = words.levels(dict.fromkeys(level for level, _ in others))
    if not request.testers:
        return [
            f"The `players` target of {where} was not checked: it needs `--skill players.toml`."
        ]
    names = words.listed(dict.fromkeys(who for _, who in others))
    return [f"The targets for {names} on {where} were not checked: leave out `--skill` for those."]


def _wanted_in(config: GameConfig, level: int) -> Iterator[tuple[str, tuple[float, float], bool]]:
    """Each target as (who, range of win rates, with retries). A win rate is 1 / attempts."""
    for who, wanted in config.levels[level].target.items():
        if who == ATTEMPTS:
            yield from (
                (name, (1 / most, 1 / least), True) for name, (least, most) in wanted.items()
            )
        else:
            yield who, wanted, False


def _entrants(
    request: Request, who: str, named: Callable[[str], Player]
) -> list[tuple[Player, float | None, tuple[float, ...]]]:
    """The players that one target applies to, each with its skill and its testers' skills."""
    bots, skill = bot_names(request.game), TIERS.get(who)
    if who == PLAYERS:
        skills = tuple(each.skill for each in request.testers)
        return [(replace(named(LEARNED), label=POOLED), fmean(skills), skills)] if skills else []
    if who in bots:
        players = [each for each in request.players if each.name == who]
        players = players if request.names_entrants else [named(who)]
    else:
        players = [each for each in request.players or [named(LEARNED)] if each.name not in bots]
    is_asked = not request.skills or skill in request.named_skills
    return [(player, skill, ()) for player in players if is_asked]


def check(lab: Lab, targets: Targets, series: int = Series.STUDY) -> tuple[Played, list[Row]]:
    """Double each cell's episodes until its interval is inside its target or outside it."""
    played: Played = {}
    rows: dict[Cell, Row] = {}
    undecided, done, total = list(targets), 0, lab.request.episodes
    while undecided:
        note = f"checking {len(undecided)} targets with {total} episodes"
        lab.play_on(played, undecided, lab.seeds(total, series)[done:], note)
        for cell in undecided:
            asks = {"asks": ATTEMPTS if cell.retries else "wins"}
            rows[cell] = judged(cell_row(cell, played[cell]) | asks, targets[cell])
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
