"""Actions made of several choices, each with logits of its own: sampling them, and their losses.

`logits` has a row for each sample, and may have further columns. `sizes` counts the options of
each choice, and `taken` has the column of each option that was taken.
"""

import math
from typing import Any

import numpy as np

from suave_env.engine.compiling import compile_loop, rule

CLIP_RANGE = 0.2


@rule
def _softmax(logits: Any, start: int, end: int, chances: Any) -> float:
    """Fill `chances`. Returns what to take off a logit for the log of its chance."""
    top, total = logits[start], 0.0
    for option in range(start, end):
        top = max(top, logits[option])
    for option in range(start, end):
        chances[option] = math.exp(logits[option] - top)
        total += chances[option]
    for option in range(start, end):
        chances[option] *= 1.0 / total
    return float(top + math.log(total))


def _sample(logits: Any, sizes: Any, shares: Any, scratch: Any, taken: Any, log_probs: Any) -> None:
    """`shares` has a uniform number for each choice. `log_probs` gets each row's log chance."""
    for n in range(len(logits)):
        row, start, log_probs[n] = logits[n], 0, 0.0
        for choice in range(len(sizes)):
            end = start + sizes[choice]
            offset = _softmax(row, start, end, scratch)
            option, left = start, shares[n, choice] - scratch[start]
            while left > 0.0 and option < end - 1:
                option += 1
                left -= scratch[option]
            taken[n, choice], start = option, end
            log_probs[n] += row[option] - offset


def _slopes(
    logits: Any,
    sizes: Any,
    taken: Any,
    old_log_probs: Any,
    advantages: Any,
    entropy_weight: float,
    chances: Any,
    slopes: Any,
) -> None:
    """The gradient by each logit of PPO's clipped loss, less the weighted entropy.

    Where an old log chance is NaN, the ratio counts as 1, which gives the cross-entropy's gradient.
    """
    for n in range(len(logits)):
        row, slope, start, log_probs = logits[n], slopes[n], 0, 0.0
        for choice in range(len(sizes)):
            end, entropy = start + sizes[choice], 0.0
            offset = _softmax(row, start, end, chances)
            log_probs += row[taken[n, choice]] - offset
            for option in range(start, end):
                entropy -= chances[option] * (row[option] - offset)
            for option in range(start, end):
                slope[option] = entropy_weight * chances[option] * (row[option] - offset + entropy)
            start = end
        ratio = (
            1.0 if np.isnan(old_log_probs[n]) else math.exp(min(log_probs - old_log_probs[n], 2.0))
        )
        is_clipped = (ratio - 1.0 if advantages[n] > 0.0 else 1.0 - ratio) > CLIP_RANGE
        pull = 0.0 if is_clipped else ratio * advantages[n]
        for option in range(start):
            slope[option] += pull * chances[option]
        for choice in range(len(sizes)):
            slope[taken[n, choice]] -= pull


sample, policy_slopes = compile_loop(_sample), compile_loop(_slopes)
