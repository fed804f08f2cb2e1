"""Actions made of several choices, each with logits of its own: sampling them, and their losses.

`logits` has a row for each sample, and may have further columns. `sizes` counts the options of
each choice, and `taken` has the column of each option that was taken.
"""

import math
from typing import Any

from suave_env.engine.compiling import compile_loop, rule

CLIP_RANGE = 0.2


@rule
def _softmax(logits: Any, start: int, end: int, probs: Any) -> float:
    """Fill `probs`. Returns what to take off a logit for the log of its probability."""
    top, total = logits[start], 0.0
    for option in range(start, end):
        top = max(top, logits[option])
    for option in range(start, end):
        probs[option] = math.exp(logits[option] - top)
        total += probs[option]
    for option in range(start, end):
        probs[option] *= 1.0 / total
    return float(top + math.log(total))


def _sample(
    logits: Any, sizes: Any, uniforms: Any, scratch: Any, taken: Any, log_probs: Any
) -> None:
    """`uniforms` has a draw for each choice. `log_probs` gets each row's log probability."""
    for n in range(len(logits)):
        row, start, log_probs[n] = logits[n], 0, 0.0
        for choice in range(len(sizes)):
            end = start + sizes[choice]
            offset = _softmax(row, start, end, scratch)
            option, left = start, uniforms[n, choice] - scratch[start]
            while left > 0.0 and option < end - 1:
                option += 1
                left -= scratch[option]
            taken[n, choice], start = option, end
            log_probs[n] += row[option] - offset


def _gradients(
    logits: Any,
    sizes: Any,
    taken: Any,
    old_log_probs: Any,
    advantages: Any,
    entropy_weight: float,
    imitating: bool,
    probs: Any,
    gradients: Any,
) -> None:
    """The gradient by each logit of PPO's clipped loss, less the weighted entropy.

    If `imitating`, the ratio counts as 1, which gives the cross-entropy's gradient.
    """
    for n in range(len(logits)):
        row, gradient, start, log_probs = logits[n], gradients[n], 0, 0.0
        for choice in range(len(sizes)):
            end, entropy = start + sizes[choice], 0.0
            offset = _softmax(row, start, end, probs)
            log_probs += row[taken[n, choice]] - offset
            for option in range(start, end):
                entropy -= probs[option] * (row[option] - offset)
            for option in range(start, end):
                gradient[option] = entropy_weight * probs[option] * (row[option] - offset + entropy)
            start = end
        ratio = 1.0 if imitating else math.exp(min(log_probs - old_log_probs[n], 2.0))
        is_clipped = (ratio - 1.0 if advantages[n] > 0.0 else 1.0 - ratio) > CLIP_RANGE
        pull = 0.0 if is_clipped else ratio * advantages[n]
        for option in range(start):
            gradient[option] += pull * probs[option]
        for choice in range(len(sizes)):
            gradient[taken[n, choice]] -= pull


sample, policy_gradients = compile_loop(_sample), compile_loop(_gradients)
