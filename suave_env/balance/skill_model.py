"""Which skill explains some runs: a synthetic likelihood, learned from the model's own episodes.

A run is whether it was won, and some measures. For each skill, the model's episodes at nearby
skills give the chance of a win, and the mean and covariance of the measures for that outcome.

The first measures are results, such as time and damage. The rest show a style, such as how often
the player attacks. Those sharpen the estimate, but only for a player whose style is the model's.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suave_env.learning.intervals import CONFIDENCE, z_score

Floats = NDArray[np.float64]

PLAYED_SKILLS = tuple(n / 10 for n in range(11))
SKILLS = np.arange(101) / 100

_BANDWIDTH, _SPREAD_BANDWIDTH = 0.18, 0.35
_FREEDOM = 14  # of Student's t, which forgives an odd run
_LEAST_VARIANCE, _LEAST_CHANCE = 0.25, 0.004
_RIDGE = 0.05
_CAUTION = 1.5  # measures are not quite normal, which would make the intervals too narrow
_LEAST_MARGIN = 0.03
_LEAST_DEPARTURE = 0.5  # standard deviations of one run
_OTHER_STYLE, _OTHER_RESULTS = 3.5, 2.8  # standard errors
_DOUBT_OF_A_STYLE = 1.2  # on the logit scale, for a level that it was not seen on
_DRAWS = 2000


class Runs(NamedTuple):
    """A row for each run."""

    won: NDArray[np.bool_]
    measures: Floats
    carries: Floats
    """The numbers that it started with."""


class Evidence(NamedTuple):
    """What some runs of one situation say, with a row for each of `SKILLS`."""

    results: int
    """How many of the measures are results."""
    runs: int
    wins: int
    log_likelihoods: Floats
    """By the results alone, and by every measure."""
    win_chances: Floats
    residuals: Floats
    """Summed over the runs, in standard deviations: of the win, and then of each measure."""
    noise: float
    """By how much the model's own chance errors multiply the variance of those sums."""
    logit_errors: Floats


class Situation:
    """The model on one level with one set of choices."""

    def __init__(self, skills: Floats, runs: Runs, results: int) -> None:
        self._sorted, self._results = np.sort(runs.measures, axis=0), results
        self._centre, spreads = runs.carries.mean(axis=0), runs.carries.std(axis=0)
        self._scale = np.where(spreads > 1e-9, spreads, np.inf)
        offsets = skills - SKILLS[:, np.newaxis]
        weights = np.exp(-0.5 * (offsets / _BANDWIDTH) ** 2)
        self._effective = float(np.median(weights.sum(1) ** 2 / (weights**2).sum(1)))
        inputs, scores = self._inputs(runs, offsets), self._scores(runs)
        self._logits, self._logit_covariances = _logistic(inputs[..., :-1], runs.won, weights)
        self._slopes = _solved(inputs, weights) @ (inputs.mT * weights[:, np.newaxis]) @ scores
        own = np.rint(skills * (len(SKILLS) - 1)).astype(int), np.arange(len(skills))
        errors = scores - np.einsum("ni,nik->nk", inputs[own], self._slopes[own[0]])
        spread = np.exp(-0.5 * (offsets / _SPREAD_BANDWIDTH) ** 2)
        covariances = np.einsum("sn,nj,nk->sjk", spread / spread.sum(1)[:, None], errors, errors)
        spent = min(0.5, inputs.shape[-1] / (2 * self._effective))
        self._covariances = covariances / (1 - spent) + _LEAST_VARIANCE * np.eye(scores.shape[1])

    def evidence(self, runs: Runs) -> Evidence:
        inputs = self._inputs(runs, np.zeros((len(SKILLS), len(runs.won))))
        logits = np.einsum("sni,si->sn", inputs[..., :-1], self._logits)
        chances = np.clip(_sigmoid(logits), _LEAST_CHANCE, 1 - _LEAST_CHANCE)
        errors = self._scores(runs) - inputs @ self._slopes
        of_wins = np.log(np.where(runs.won, chances, 1 - chances))
        of_measures = [
            _log_density(errors[..., :k], self._covariances[:, :k, :k])
            for k in (self._results, errors.shape[-1])
        ]
        deviations = np.sqrt(np.diagonal(self._covariances, axis1=1, axis2=2))[:, np.newaxis]
        surprises = (runs.won - chances) / np.sqrt(chances * (1 - chances))
        typical, noise = inputs[..., :-1].mean(1), 1 + len(runs.won) / self._effective
        return Evidence(
            self._results,
            len(runs.won),
            int(runs.won.sum()),
            (of_wins + np.array(of_measures)).sum(-1) / noise,
            chances.mean(1),
            np.clip(np.dstack([surprises, errors / deviations]), -3, 3).sum(1),
            noise,
            np.einsum("si,sij,sj->s", typical, self._logit_covariances, typical) ** 0.5,
        )

    def _inputs(self, runs: Runs, offsets: Floats) -> Floats:
        """For each skill and run: 1, the run's skill less that one, its carry, and its win."""
        carries = (runs.carries - self._centre) / self._scale
        rest = np.column_stack([carries, runs.won - 0.5])
        firsts = np.dstack([np.ones_like(offsets), offsets / _BANDWIDTH])
        return np.dstack([firsts, np.broadcast_to(rest, (len(SKILLS), *rest.shape))])

    def _scores(self, runs: Runs) -> Floats:
        """Normal scores: each measure by its rank among the model's episodes."""
        from scipy import special

        ranks = [
            np.searchsorted(known, own, "left") + np.searchsorted(known, own, "right")
            for known, own in zip(self._sorted.T, runs.measures.T, strict=True)
        ]
        return np.asarray(special.ndtri((np.transpose(ranks) + 1) / (2 * len(self._sorted) + 2)))


def _log_density(errors: Floats, covariances: Floats) -> Floats:
    """Of Student's t, less a constant."""
    distances = ((errors @ np.linalg.inv(covariances)) * errors).sum(-1)
    tails = (_FREEDOM + errors.shape[-1]) * np.log1p(distances / (_FREEDOM - 2))
    return np.asarray(-(np.linalg.slogdet(covariances)[1][:, np.newaxis] + tails) / 2)


def _solved(inputs: Floats, weights: Floats) -> Floats:
    """For each skill, the inverse of the weighted normal equations."""
    ridge = _RIDGE * np.eye(inputs.shape[-1])
    return np.asarray(np.linalg.inv((inputs.mT * weights[:, np.newaxis]) @ inputs + ridge))


def _logistic(inputs: Floats, won: Any, weights: Floats) -> tuple[Floats, Floats]:
    """For each skill, a weighted regression's coefficients and their covariance, by Newton."""
    slopes = np.zeros((len(SKILLS), inputs.shape[-1]))
    for _ in range(12):
        chances = _sigmoid(np.einsum("sni,si->sn", inputs, slopes))
        inverse = _solved(inputs, weights * chances * (1 - chances))
        gradient = np.einsum("sni,sn->si", inputs, weights * (won - chances)) - _RIDGE * slopes
        slopes += np.clip(np.einsum("sij,sj->si", inverse, gradient), -1, 1)
    return slopes, inverse


def _sigmoid(logits: Any) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


class Prediction(NamedTuple):
    """A win rate with its interval, and the chance of wins as far from it as were seen."""

    rate: float
    low: float
    high: float
    p_value: float


class Fit:
    """Of one player. `odd` has each result that no skill explains, and whether it is too high.

    A result is 0 for the wins, and the measures count from 1.
    """

    def __init__(self, evidence: Sequence[Evidence]) -> None:
        self._evidence = evidence
        totals = np.sum([each.log_likelihoods for each in evidence], axis=0) / _CAUTION
        by_results, by_all = totals - totals.max(axis=1, keepdims=True)
        self.has_own_style = bool(self._departures(by_all, _OTHER_STYLE))
        self._support = by_results if self.has_own_style else by_all
        odd = self._departures(by_results, _OTHER_RESULTS) if self.has_own_style else {}
        self.odd = {n: is_high for n, is_high in odd.items() if n <= evidence[0].results}
        self._weights = np.exp(self._support) / np.exp(self._support).sum()
        self.skill = round(float(self._weights @ SKILLS), 2)

    @property
    def interval(self) -> tuple[float, float]:
        """By the likelihood ratio. Smoothing across skills allows none narrower than a margin."""
        is_likely = self._support >= -(z_score() ** 2) / 2
        low, *_, high = SKILLS[is_likely | (abs(SKILLS - self.skill) < _LEAST_MARGIN + 1e-9)]
        return float(low), float(high)

    def predict(self, there: Sequence[Evidence], *, is_unplayed: bool) -> Prediction:
        """For such runs, over the doubt in the skill, in the model, and of another style.

        A few runs can miss a style, so the prediction for an unplayed level always allows for one.
        """
        chance = np.random.default_rng(0)
        at = chance.choice(len(SKILLS), _DRAWS, p=self._weights) + chance.integers(-2, 3, _DRAWS)
        at, rates = np.clip(at, 0, len(SKILLS) - 1), np.zeros(_DRAWS)
        shift = (self.has_own_style or is_unplayed) * _DOUBT_OF_A_STYLE * chance.normal(size=_DRAWS)
        count, wins = sum(each.runs for each in there), sum(each.wins for each in there)
        for each in there:
            own, errors = each.win_chances[at], np.minimum(each.logit_errors[at], 1.5)
            logits = np.log(own / (1 - own)) + errors * chance.normal(size=_DRAWS) + shift
            rates += each.runs / count * _sigmoid(logits)
        drawn = chance.binomial(count, rates)
        p_value = 2 * min(0.5, float(np.mean(drawn <= wins)), float(np.mean(drawn >= wins)))
        low, rate, high = np.quantile(rates, [(1 - CONFIDENCE) / 2, 0.5, (1 + CONFIDENCE) / 2])
        ends = math.floor(100 * low) / 100, math.ceil(100 * high) / 100
        return Prediction(round(float(rate), 3), *ends, p_value)

    def _departures(self, support: Floats, errors: float) -> dict[int, bool]:
        """At the likeliest skill, each mean residual that is both large and beyond chance."""
        total = np.sum([each.residuals[support.argmax()] for each in self._evidence], axis=0)
        count = sum(each.runs for each in self._evidence)
        error = sum(each.runs * each.noise for each in self._evidence) ** 0.5
        odd = np.flatnonzero(abs(total) > max(errors * error, _LEAST_DEPARTURE * count))
        return {int(n): bool(total[n] > 0) for n in sorted(odd, key=lambda n: -abs(total[n]))}
