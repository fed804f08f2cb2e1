"""What the lab concludes from counts of wins."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suave_env.learning.intervals import CONFIDENCE, wilson, z_score

FALSE_ALARM_RATE = 1 - CONFIDENCE
BELOW, ABOVE = -np.inf, np.inf


def paired_difference(gained: int, lost: int, pairs: int) -> tuple[float, float, float]:
    """The change in a win rate, and its interval by Bonett and Price's adjustment of Wald's.

    `gained` and `lost` count the seeds on which only the second side, or only the first, won.
    """
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    margin = z_score() * ((up + down - (up - down) ** 2) / (pairs + 2)) ** 0.5
    return (gained - lost) / pairs, max(-1.0, up - down - margin), min(1.0, up - down + margin)


def paired_p_value(gained: int, lost: int) -> float:
    """McNemar's exact test, on both sides."""
    return min(1.0, float(_both_tails(min(gained, lost), gained + lost)))


def _both_tails(heads: Any, tosses: Any) -> Any:
    """Twice the chance that a fair coin shows so few heads."""
    from scipy import special

    return 2 * special.bdtr(heads, np.maximum(tosses, 1), 0.5)


def holm(p_values: Sequence[float]) -> list[bool]:
    """Holm's method: the chance of even one false alarm stays at 5%, however many rows."""
    clear = [False] * len(p_values)
    for rank, index in enumerate(np.argsort(p_values, kind="stable")):
        if p_values[index] > FALSE_ALARM_RATE / (len(p_values) - rank):
            break
        clear[index] = True
    return clear


def clear_rises(wins: NDArray[np.bool_], series: int) -> NDArray[np.bool_]:
    """Whether row j of `wins` clearly beats row i, at [i, j]. Each column is one seed.

    McNemar's test again, shared by Bonferroni's rule among every pair in this many series.
    """
    gained = ((~wins).astype(float) @ wins.T.astype(float)).astype(int)
    chances = _both_tails(gained.T, gained + gained.T)
    pairs = max(1, series * len(wins) * (len(wins) - 1) // 2)
    return np.asarray(chances <= FALSE_ALARM_RATE / pairs)


def is_mean_above(one: Any, other: Any) -> bool:
    """Whether the mean of one sample is clearly the higher, by three standard errors."""
    error = sum(np.var(each) / max(1, len(each) - 1) for each in (one, other)) ** 0.5
    return bool(np.mean(one) - np.mean(other) > 3 * error + 0.05)


def mean_of_counts(counts: Sequence[int]) -> tuple[float, float, float]:
    """The mean of counts that are at least 1, with its Student's t interval."""
    from scipy import special

    if len(counts) < 2:
        return float(counts[0]) if counts else np.nan, np.nan, np.nan
    mean, t = float(np.mean(counts)), special.stdtrit(len(counts) - 1, 0.5 + CONFIDENCE / 2)
    # If all are alike, one in so many may still differ.
    margin = float(
        t * max(float(np.var(counts, ddof=1)), 1 / len(counts)) ** 0.5 / len(counts) ** 0.5
    )
    return mean, max(1.0, mean - margin), mean + margin


def tries_per_win(wins: int, tries: int) -> tuple[float, float, float]:
    """The tries per win, with the inverse of Wilson's interval. It is infinite without a win."""
    if not tries:
        return np.nan, np.nan, np.nan
    low, high = wilson(wins, tries)
    return inverse(wins / tries), inverse(high), inverse(low)


def inverse(rate: float) -> float:
    return 1 / rate if rate else np.inf


def around_median(values: Sequence[float]) -> tuple[float, float]:
    """A confidence interval for the median, from order statistics. It needs six values."""
    count = len(values)
    outside = int((_both_tails(np.arange(count), count) <= FALSE_ALARM_RATE).sum())
    ranked = sorted(values)
    return (ranked[outside - 1], ranked[-outside]) if outside else (np.nan, np.nan)


def half_way_skill(skills: Sequence[float], rates: Sequence[float]) -> float:
    """The skill at which rising rates first reach 50%, between neighbours on the logit scale."""
    logits = -np.log(1 / np.clip(rates, 0.001, 0.999) - 1)
    if logits[0] > 0:
        return BELOW
    for (skill, logit), (next_skill, next_logit) in pairwise(zip(skills, logits, strict=True)):
        if logit <= 0 <= next_logit:
            return float(skill + (next_skill - skill) * -logit / max(next_logit - logit, 1e-12))
    return ABOVE
