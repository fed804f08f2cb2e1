"""Looking for the smallest turn of some dials that meets the targets."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import optuna

from suave_env.balance.changes import Number, changed
from suave_env.balance.lab import Lab
from suave_env.balance.search_space import Dimension
from suave_env.balance.tables import cell_row
from suave_env.balance.targets import Targets
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.errors import ConfigError

Positions = tuple[float, ...]

_EPISODES = 200
_WEIGHT_OF_A_MISS = 30.0  # missing by 10 points is as bad as doubling three numbers
_INVALID = 10.0
_HALVINGS = 4


@dataclass(frozen=True)
class Candidate:
    positions: Positions
    changes: dict[str, Number]
    config: GameConfig | None
    """None if the values are not allowed."""
    size: float
    miss: float = _INVALID
    """By how much its win rates lie outside the targets, each narrowed by a margin."""

    @property
    def cost(self) -> float:
        return self.size + _WEIGHT_OF_A_MISS * self.miss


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
        self._lab, self._config, self._targets, self._dimensions, self._only_in = (
            lab,
            config,
            targets,
            dimensions,
            only_in,
        )
        self._tried: dict[str, Candidate] = {}

    def run(self, trials: int, report: Callable[[float], None]) -> list[Candidate]:
        """Everything tried that is allowed, the best first."""
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        try:
            self._explore(trials, report)
        finally:
            optuna.logging.set_verbosity(verbosity)
        self._try((0.0,) * len(self._dimensions))  # nothing may come out worse than no change
        self._shrink(self._ranked()[0])
        return self._ranked()

    def _explore(self, trials: int, report: Callable[[float], None]) -> None:
        def objective(trial: Any) -> float:
            report(trial.number / trials)
            return self._try(
                tuple(
                    trial.suggest_float(dimension.key, *dimension.reach)
                    for dimension in self._dimensions
                )
            ).cost

        sampler = optuna.samplers.TPESampler(
            seed=self._lab.request.seed, n_startup_trials=min(10, trials // 3)
        )
        study = optuna.create_study(sampler=sampler)
        for positions in self._plain_guesses()[: max(4, 2 * trials // 3)]:
            study.enqueue_trial(
                {
                    dimension.key: _within(dimension, positions.get(dimension, 0.0))
                    for dimension in self._dimensions
                }
            )
        study.optimize(objective, n_trials=trials)

    def _plain_guesses(self) -> list[dict[Dimension, float]]:
        """All keys one way, then each alone. Random trials move every key, and so by too much."""
        together = [
            {dimension: dimension.reach[end] * share for dimension in self._dimensions}
            for share in (0.5, 1.0)
            for end in (0, 1)
        ]
        return together + [
            {dimension: end / 2} for dimension in self._dimensions for end in dimension.reach
        ]

    def _shrink(self, best: Candidate) -> None:
        """Undo each key's change that brings the targets no nearer, then bisect toward none."""
        for index in sorted(range(len(self._dimensions)), key=lambda i: abs(best.positions[i])):
            undone = self._try((*best.positions[:index], 0.0, *best.positions[index + 1 :]))
            best = best if undone.miss > best.miss else undone
        too_little, enough = 0.0, 1.0
        for _ in range(_HALVINGS):
            share = (too_little + enough) / 2
            missed = self._try(tuple(each * share for each in best.positions)).miss > best.miss
            too_little, enough = (share, enough) if missed else (too_little, share)

    def _ranked(self) -> list[Candidate]:
        allowed = [each for each in self._tried.values() if each.config]
        return sorted(allowed, key=lambda each: (each.miss, each.size))

    def _try(self, positions: Positions) -> Candidate:
        values = {
            dimension: dimension.value_at(position)
            for dimension, position in zip(self._dimensions, positions, strict=True)
        }
        changes = {
            dimension.key: value for dimension, value in values.items() if value != dimension.now
        }
        if repr(changes) not in self._tried:
            size = sum(dimension.size_of(value) for dimension, value in values.items())
            try:
                config = changed(self._config, changes, self._only_in)
            except ConfigError:
                self._tried[repr(changes)] = Candidate(positions, changes, None, size)
            else:
                self._tried[repr(changes)] = Candidate(
                    positions, changes, config, size, self._miss(config)
                )
        return self._tried[repr(changes)]

    def _miss(self, config: GameConfig) -> float:
        episodes = min(_EPISODES, self._lab.request.episodes)
        cells = {replace(cell, config=config): target for cell, target in self._targets.items()}
        played = self._lab.play(list(cells), self._lab.seeds(episodes, series=1), None)
        return sum(
            _outside(cell_row(cell, played[cell])["win_rate"], *cells[cell], episodes)
            for cell in cells
        )


def _within(dimension: Dimension, position: float) -> float:
    return min(max(position, dimension.reach[0]), dimension.reach[1])


def _outside(rate: float, low: float, high: float, episodes: int) -> float:
    """A margin of 1.5 standard errors keeps a result from failing on fresh seeds."""
    low_margin, high_margin = (
        min(1.5 * (end * (1 - end) / episodes) ** 0.5, (high - low) / 3) for end in (low, high)
    )
    return float(max(0.0, low + low_margin - rate, rate - high + high_margin))
