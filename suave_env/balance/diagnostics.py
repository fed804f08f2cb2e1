"""Signs that the agent, and not the level, is the reason why a level is lost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice

import numpy as np

from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Lab, Played, Series
from suave_env.balance.options import CASUAL
from suave_env.balance.places import TracedEpisodes
from suave_env.balance.players import Player, as_skill
from suave_env.balance.report.words import percent
from suave_env.balance.tables import Row, cell_row, is_won
from suave_env.engine.config.schema import TIERS
from suave_env.engine.outcome import Outcome
from suave_env.learning.episodes import play_to_the_end, started_batch
from suave_env.learning.protocol import worlds_of

NOTE = "checking the agent"

PROBES, _PROBES_WON = 24, 22
_EPISODES, _REPLAYED = 64, 8
_SELDOM, _HARDLY_EVER, _NEARLY_ALWAYS = 0.5, 0.1, 0.9
_CLEARLY_FALLING, _CLEARLY_BETTER, _FAR_BETTER = 0.05, 0.1, 0.25
_OFTEN_STALLED = 0.15


@dataclass(frozen=True)
class Diagnosis:
    """How one player does on one variant of a level. It depends only on the study's seed."""

    hints: tuple[str, ...]
    """Signs that a very hard level would give too. Each is a clause."""
    faults: tuple[str, ...]
    """Signs that only the player can cause."""
    unlimited: Row
    best_bot: Row | None
    winner: tuple[Cell, int] | None
    """A cell that won, and the seed on which it did."""

    @property
    def signs(self) -> tuple[str, ...]:
        """In an order that reads as one sentence."""
        return tuple(sorted(self.hints + self.faults, key=lambda sign: ", which" in sign))

    @property
    def plays_well(self) -> bool:
        """A policy that dies at once shows no fault, so it must also win sometimes."""
        return not self.faults and _rate(self.unlimited) >= _HARDLY_EVER


def unlimited(cell: Cell) -> Cell:
    return replace(cell, skill=None, testers=(), retries=False)


def is_in_doubt(probe: Row, *ladder: Row) -> bool:
    """Whether a full diagnosis is needed, judging by a few episodes and the study's own rows."""
    able = [row for row in ladder if row["skill"] is None or row["skill"] >= CASUAL]
    return (
        probe["wins"] < _PROBES_WON
        or any(row["timeouts"] >= _OFTEN_STALLED * row["episodes"] for row in able)
        or any(_falls(ladder))
    )


def diagnose(lab: Lab, cell: Cell, *, needless: str = "") -> Diagnosis:
    """Play at every tier and without limits, and look for signs of trouble.

    `needless` names a mechanic that is switched off, and that the player's own wins do not use.
    """
    cell = unlimited(cell)
    ladder = [replace(cell, skill=skill) for skill in (None, *TIERS.values())]
    played = lab.play(ladder, seeds := lab.seeds(_EPISODES, Series.CHECKS), NOTE)
    rows = [cell_row(each, played[each]) for each in ladder]
    rate, best = _rate(rows[0]), None
    hints = [f"wins {percent(rate)} without limits"] if rate < _SELDOM else []
    faults = [
        *islice(_falls(rows), 1),
        *(_stalls(played, ladder[0]) or _stalls(played, ladder[-1])),
    ]
    if rate < _NEARLY_ALWAYS or faults:
        bots = [bot_on(cell, name) for name in lab.request.game.bots]
        played |= lab.play(bots, seeds, NOTE)
        for bot in sorted(bots, key=lambda each: -len(seeds_won(played, each)))[:1]:
            best = cell_row(bot, played[bot])
            said = f"does worse than {best['agent']}, which wins {percent(_rate(best))}"
            if _is_above(best, rows[0]) and _is_a_fair_rival(lab, bot, rows[-1]):
                faults.insert(0, said)
            elif _is_above(best, rows[0], _FAR_BETTER):
                hints.append(said)
    if needless and rate < _SELDOM:
        faults.append(f"collapses without {needless}, which its own wins do not need")
    winner = next(((each, won[0]) for each in played if (won := seeds_won(played, each))), None)
    return Diagnosis(tuple(hints), tuple(faults), rows[0], best, winner)


def _is_a_fair_rival(lab: Lab, bot: Cell, expert: Row) -> bool:
    """A bot may win by inhuman reflexes, so it must also win under an expert's limits."""
    limited = replace(bot, skill=expert["skill"])
    played = lab.play([limited], lab.seeds(_EPISODES, Series.CHECKS), NOTE)
    return _is_above(cell_row(limited, played[limited]), expert, _FAR_BETTER)


def bot_on(cell: Cell, name: str) -> Cell:
    return replace(cell, player=Player(name, name), skill=None)


def seeds_won(played: Played, cell: Cell) -> list[int]:
    return [int(seed) for seed in played[cell]["seed"][is_won(played[cell])]]


def wins_unchanged(lab: Lab, whole: Cell, without: Cell) -> bool:
    """Whether the very commands that win with a mechanic mostly win without it too."""
    seeds = lab.seeds(_REPLAYED, Series.CHECKS)
    with whole.player.here() as agent:
        envs, out = started_batch(agent, whole.config, whole.level, None, seeds)
        copies, copies_out = started_batch(agent, without.config, without.level, None, seeds)
        outcomes = worlds_of(copies).slots["world"]["outcome"]

        def follow(stepped: np.ndarray, commands: np.ndarray) -> None:
            running = stepped[outcomes[stepped] == Outcome.RUNNING]
            worlds_of(copies).step(running, commands, copies_out)

        play_to_the_end(agent, envs, out, follow)
    return bool(2 * np.count_nonzero(outcomes == Outcome.WON) > _REPLAYED)


def is_clearly_better(one: Diagnosis, other: Diagnosis) -> bool:
    return _is_above(one.unlimited, other.unlimited)


def _rate(row: Row) -> float:
    return float(row["win_rate"])


def _is_above(one: Row, other: Row, by: float = _CLEARLY_BETTER) -> bool:
    return bool(one["win_low"] > other["win_high"] and _rate(one) - _rate(other) >= by)


def _falls(ladder: Sequence[Row]) -> Iterator[str]:
    """A clause for each pair of skills at which the higher wins less, the largest drop first."""
    rising = sorted(ladder, key=lambda row: 2 if row["skill"] is None else row["skill"])
    pairs = [pair for pair in combinations(rising, 2) if _is_above(*pair, _CLEARLY_FALLING)]
    for pair in sorted(pairs, key=lambda pair: _rate(pair[1]) - _rate(pair[0])):
        low, high = (f"{percent(_rate(row))} {as_skill(row['skill'])}" for row in pair)
        yield f"wins less as its skill rises ({low}, but {high})"


def _stalled(played: Played, cell: Cell) -> list[int]:
    """The seeds that may be stalls, if there are many. Deaths under limits do not count."""
    ways = ["timeout"] if cell.skill is not None else ["timeout", "died", "failed"]
    seeds = played[cell]["seed"][played[cell]["outcome"].isin(ways)].tolist()
    return seeds if len(seeds) >= _OFTEN_STALLED * _EPISODES else []


def _stalls(played: Played, cell: Cell) -> list[str]:
    if not (seeds := _stalled(played, cell)):
        return []
    traced = TracedEpisodes.of_seeds(cell, seeds)
    is_never_won = len(seeds) > (1 - _HARDLY_EVER) * _EPISODES
    stuck = [
        each
        for each in traced.traces
        if each.has_stalled or (is_never_won and not each.is_outplayed)
    ]
    for mark, count in traced.spots(stuck, most=1):
        if count >= _OFTEN_STALLED * _EPISODES or 2 * len(stuck) > _EPISODES:
            tier = "" if cell.skill is None else f" {as_skill(cell.skill)}"
            place = f" (mostly {where})" if (where := traced.where(mark)) else ""
            return [f"gets stuck in {percent(len(stuck) / _EPISODES)} of its runs{tier}{place}"]
    return []
