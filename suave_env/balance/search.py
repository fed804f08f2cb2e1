"""`tune`'s search. It prefers few keys, round values, and the middle of each target."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import combinations, islice
from typing import Any

from suave_env.balance.changes import Number, changed, touched_levels
from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Lab, Series
from suave_env.balance.search_space import Dimension
from suave_env.balance.tables import cell_row
from suave_env.balance.targets import Targets
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.errors import ConfigError

Positions = Mapping[Dimension, float]

_EPISODES, _SCREENING_EPISODES = 200, 64
_WEIGHT_OF_A_MISS = 30.0  # missing by 10 points is as bad as doubling three numbers
_INVALID = 10.0
_LUCK = 0.025  # a difference in misses that is not worth another key
_CLEAR_GAIN = 0.12  # in win rate, from a key at the end of its range
_HALVINGS = 5
_SHORT_LIST = 4


@dataclass(frozen=True)
class Candidate:
    positions: Positions
    changes: dict[str, Number]
    config: GameConfig | None
    """None if the values are not allowed."""
    size: float
    miss: float = _INVALID
    """By how much its win rates lie outside the targets, each narrowed by a margin."""
    past_middle: float = _INVALID
    """How far the worst win rate is past its target's middle, in widths of that target."""

    @property
    def is_hopeful(self) -> bool:
        return self.miss < _LUCK

    @property
    def keys(self) -> int:
        return sum(each.weight for each in self.positions if each.key in self.changes)

    @property
    def rank(self) -> tuple[float, ...]:
        """Lower is better. Sizes decide between those in the middle third of the targets."""
        return (
            self.miss // _LUCK,
            self.keys,
            max(abs(self.past_middle), 1 / 6),
            self.miss,
            self.size,
        )


class Search:
    """Every candidate plays the same seeds, so that luck does not decide between them."""

    def __init__(
        self,
        lab: Lab,
        config: GameConfig,
        targets: Targets,
        dimensions: list[Dimension],
        only_in: int | None,
    ) -> None:
        self._lab, self._config, self._targets, self._only_in = lab, config, targets, only_in
        self._dimensions = [each for each in dimensions if not each.is_fixed]
        self._tried: dict[str, Candidate] = {}
        self._wanted_ways = self._ways_to_go()

    def run(self, trials: int, report: Callable[[float], None]) -> list[Candidate]:
        """Returns every valid candidate that was tried, best first.

        It tries the most helpful keys alone, then in twos and threes, then all, and then any mix.
        """
        self._try({})  # nothing may come out worse than no change
        helpful = self._screen(lambda share: report(0.4 * share))
        for count in sorted({1, 2, 3, len(helpful)} - {0}):
            for ends in islice(combinations(helpful[: max(count, _SHORT_LIST)], count), trials):
                self._bisect(dict(ends))
            report(min(0.4 + 0.1 * count, 0.8))
            if (best := self._ranked()[0]).is_hopeful and best.keys <= count:
                break
        if not self._ranked()[0].is_hopeful and self._dimensions:
            self._explore(trials, lambda share: report(0.8 + 0.2 * share))
        self._shrink(self._ranked()[0])
        return self._ranked()

    def _ways_to_go(self) -> dict[Cell, int]:
        """For each target that is missed or nearly so: 1 if its wins must rise, and else -1."""
        rates = self._rates(self._config, self._targets, _EPISODES)
        missed = [cell for cell in rates if self._outside(rates[cell], cell)] or list(rates)
        return {cell: 1 if 2 * rates[cell] < sum(self._targets[cell]) else -1 for cell in missed}

    def _screen(self, report: Callable[[float], None]) -> list[tuple[Dimension, float]]:
        """Each key that helps, with the end of its range that does. The most helpful come first."""

        def gain_at(positions: Positions) -> float:
            if (config := self._config_at(positions)[1]) is None:
                return -_INVALID
            rates = self._rates(config, self._wanted_ways, _SCREENING_EPISODES)
            return sum(way * rates[cell] for cell, way in self._wanted_ways.items())

        start, helpful = gain_at({}), []
        for done, dimension in enumerate(self._dimensions):
            report(done / len(self._dimensions))
            ends = [self._allowed_end(dimension, end) for end in dimension.reach]
            gain, end = max((gain_at({dimension: end}) - start, end) for end in ends)
            helpful.append((gain, dimension, end))
        least = (
            _CLEAR_GAIN if max((each[0] for each in helpful), default=0) >= _CLEAR_GAIN else 1e-9
        )
        helpful.sort(key=lambda each: -each[0] / each[1].weight)
        return [(dimension, end) for gain, dimension, end in helpful if gain >= least]

    def _allowed_end(self, dimension: Dimension, end: float) -> float:
        """`end`, or half or a quarter of it if the key's own limits do not go so far."""
        shares = (end * share for share in (1, 0.5, 0.25))
        return next((each for each in shares if self._config_at({dimension: each})[1]), end)

    def _bisect(self, ends: Positions) -> None:
        """Bisect toward these ends, for the point at which the wins are in the targets' middles."""
        short, far, share = 0.0, 1.0, 1.0
        for _ in range(1 + _HALVINGS):
            tried = self._try({key: _within(key, end * share) for key, end in ends.items()})
            short, far = (share, far) if tried.past_middle < 0 else (short, share)
            share = (short + far) / 2

    def _explore(self, trials: int, report: Callable[[float], None]) -> None:
        """Search all the keys with Optuna, for targets that pull in different directions."""

        def objective(trial: Any) -> float:
            report(trial.number / trials)
            tried = self._try(
                {each: trial.suggest_float(each.key, *each.reach) for each in self._dimensions}
            )
            return tried.size + _WEIGHT_OF_A_MISS * tried.miss

        best = self._ranked()[0].positions
        with quiet_optuna() as optuna:
            sampler = optuna.samplers.TPESampler(
                seed=self._lab.request.seed, n_startup_trials=min(10, trials // 3)
            )
            study = optuna.create_study(sampler=sampler)
            study.enqueue_trial(
                {each.key: _within(each, best.get(each, 0)) for each in self._dimensions}
            )
            study.optimize(objective, n_trials=trials)

    def _shrink(self, best: Candidate) -> None:
        """Undo each key's change that brings the targets no nearer."""
        for dimension in sorted(best.positions, key=lambda each: abs(best.positions[each])):
            undone = self._try({**best.positions, dimension: 0.0})
            best = best if undone.miss > best.miss + _LUCK else undone

    def _ranked(self) -> list[Candidate]:
        return sorted(
            (each for each in self._tried.values() if each.config), key=lambda each: each.rank
        )

    def _config_at(self, positions: Positions) -> tuple[dict[str, Number], GameConfig | None]:
        values = {each: each.value_at(positions.get(each, 0.0)) for each in self._dimensions}
        changes = {each.key: value for each, value in values.items() if value != each.now}
        try:
            return changes, changed(self._config, changes, self._only_in)
        except ConfigError:
            return changes, None

    def _try(self, positions: Positions) -> Candidate:
        changes, config = self._config_at(positions)
        if repr(changes) not in self._tried:
            size = sum(each.size_of(changes[each.key]) for each in positions if each.key in changes)
            tried = Candidate(positions, changes, config, size)
            if config:
                rates = self._rates(config, self._targets, _EPISODES)
                miss = sum(self._outside(rate, cell) for cell, rate in rates.items())
                tried = replace(tried, miss=miss, past_middle=self._past_middle(rates))
            self._tried[repr(changes)] = tried
        return self._tried[repr(changes)]

    def _rates(self, config: GameConfig, cells: Mapping[Cell, Any], most: int) -> dict[Cell, float]:
        touched = touched_levels(self._config, config, {cell.level for cell in cells})
        twins = {
            cell: replace(cell, config=config if cell.level in touched else self._config)
            for cell in cells
        }
        seeds = self._lab.seeds(min(most, self._lab.request.episodes), Series.SEARCH)
        played = self._lab.play(list(twins.values()), seeds, None)
        return {cell: cell_row(twin, played[twin])["win_rate"] for cell, twin in twins.items()}

    def _past_middle(self, rates: Mapping[Cell, float]) -> float:
        """`Candidate.past_middle`, for the target that is furthest behind."""
        return min(
            way * (rates[cell] - (low + high) / 2) / max(high - low, 0.01)
            for cell, way in self._wanted_ways.items()
            for low, high in [self._targets[cell]]
        )

    def _outside(self, rate: float, cell: Cell) -> float:
        """A margin of 1.5 standard errors keeps a result from failing on fresh seeds."""
        (low, high), episodes = self._targets[cell], min(_EPISODES, self._lab.request.episodes)
        low_margin, high_margin = (
            min(1.5 * (end * (1 - end) / episodes) ** 0.5, (high - low) / 3) for end in (low, high)
        )
        return float(max(0.0, low + low_margin - rate, rate - high + high_margin))


def _within(dimension: Dimension, position: float) -> float:
    return min(max(position, dimension.reach[0]), dimension.reach[1])


@contextmanager
def quiet_optuna() -> Iterator[Any]:
    """Import Optuna, which is slow, and silence its log of each trial."""
    import optuna

    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        yield optuna
    finally:
        optuna.logging.set_verbosity(verbosity)
