"""95% confidence intervals."""

from collections.abc import Mapping, Sequence
from statistics import NormalDist, fmean, stdev
from typing import Any

CONFIDENCE = 0.95


def z_score(confidence: float = CONFIDENCE) -> float:
    return NormalDist().inv_cdf(0.5 + confidence / 2)


def wilson(wins: float, episodes: int, confidence: float = CONFIDENCE) -> tuple[float, float]:
    """Wilson's score interval for a win rate."""
    z, rate = z_score(confidence), wins / episodes
    centre = rate + z * z / (2 * episodes)
    margin = z * (rate * (1 - rate) / episodes + (z / (2 * episodes)) ** 2) ** 0.5
    low, high = ((centre + side * margin) / (1 + z * z / episodes) for side in (-1, 1))
    return 0.0 if wins == 0 else low, 1.0 if wins == episodes else high


def of_mean_rate(rates: Sequence[float]) -> tuple[float, float]:
    """Student's interval for the mean of two or more rates, kept within 0 and 1."""
    from scipy import special  # which is slow to import

    t = special.stdtrit(len(rates) - 1, 0.5 + CONFIDENCE / 2)
    mean, margin = fmean(rates), t * stdev(rates) / len(rates) ** 0.5
    return max(0.0, float(mean - margin)), min(1.0, float(mean + margin))


def win_interval(row: Mapping[Any, Any]) -> str:
    """The interval of a row of results, in words."""
    return f"{row['win_low']:.1%} to {row['win_high']:.1%}"
