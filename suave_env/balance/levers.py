"""The keys that move a level's win rate most."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from suave_env.balance.changes import NOT_RULES, Number, changed, numbers_in
from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Lab, Played, Series
from suave_env.balance.search_space import Dimension, is_usual
from suave_env.balance.tables import NO_CLEAR_CHANGE, Row, difference_rows, is_won
from suave_env.engine.config.layers import plain
from suave_env.engine.errors import ConfigError

_CANDIDATES = 12
_ROUNDS = ((32, 7), (80, 3))  # how many episodes each candidate plays, and how many go on
_EPISODES = 200
_BY_HALF = 0.585  # log2(1.5)
OF_THE_PLAYER = ("player", "hero", "jump", "run", "carry")

Trial = tuple[Dimension, float]
"""A key, and the position that it is moved to."""


def keys_that_matter(
    lab: Lab, cell: Cell, damage: Mapping[str, float], *, easier: bool
) -> list[Row]:
    """Find up to three keys that move the win rate most, and measure the effect of each.

    `damage` is the damage taken from each source. The likeliest keys are first doubled or halved.
    The best are then changed by a factor of 1.5 and checked on other seeds.
    """
    sign = 1 if easier else -1
    trials = [(each, 1.0) for each in likeliest_keys(cell, damage)[:_CANDIDATES]]
    for episodes, kept in _ROUNDS:
        played, twins = _play(lab, cell, trials, episodes, Series.LEVERS_SCREENED)
        moves = {trial: sign * _gain(played, cell, twin) for trial, twin in twins.items()}
        ranked = sorted(moves, key=lambda trial: -abs(moves[trial]))[:kept]
        # A key that moves the wins the wrong way is tried the other way.
        trials = [(key, at if moves[key, at] > 0 else -at) for key, at in ranked if moves[key, at]]
    trials = [(key, at * _BY_HALF) for key, at in trials]
    played, twins = _play(lab, cell, trials, _EPISODES, Series.LEVERS_CHECKED)
    rows = [
        {"key": key.key, "before": plain(key.now), "after": plain(key.value_at(at))} | row
        for (key, at), row in zip(
            twins, difference_rows([(cell, twin) for twin in twins.values()], played), strict=True
        )
        if row["verdict"] != NO_CLEAR_CHANGE and sign * row["difference"] > 0
    ]
    return sorted(rows, key=lambda row: -abs(row["difference"]))


def likeliest_keys(cell: Cell, damage: Mapping[str, float]) -> list[Dimension]:
    """The numeric keys, led by those of the most harmful enemies, the player and the level."""
    total = sum(damage.values()) or 1

    def priority(key: str) -> float:
        owners = key.split(".")[:-1]
        damage_share = sum(damage.get(owner, 0) for owner in owners) / total
        is_central = any(owner in (*OF_THE_PLAYER, "levels") for owner in owners)
        return (0.5 * is_central + 2 * damage_share + 0.1) * (3 if is_usual(key) else 1)

    numbers: dict[str, Number] = numbers_in(cell.config.in_play(cell.level))
    keys = [key for key, now in numbers.items() if now and not key.startswith(NOT_RULES)]
    keys.sort(key=priority, reverse=True)
    return [Dimension(key, numbers[key]) for key in keys]


def _play(
    lab: Lab, cell: Cell, trials: Sequence[Trial], episodes: int, series: int
) -> tuple[Played, dict[Trial, Cell]]:
    twins = {}
    for key, at in trials:
        with suppress(ConfigError):
            config = changed(cell.config, {key.key: key.value_at(at)}, cell.level)
            twins[key, at] = replace(cell, config=config)
    seeds = lab.seeds(min(episodes, lab.request.episodes), series)
    return lab.play([cell, *twins.values()], seeds, "trying keys"), twins


def _gain(played: Played, cell: Cell, twin: Cell) -> float:
    return float(is_won(played[twin]).mean() - is_won(played[cell]).mean())
