"""Picking the four smallest of many, without a list and without a branch."""

from suave_env.engine.compiling import rule

Ranking = tuple[int, int, int, int]

RANKS = 4
_INDEX_BITS = 12
_NOBODY = 1 << 62
EMPTY_RANKING: Ranking = (_NOBODY, _NOBODY, _NOBODY, _NOBODY)


@rule
def ranked(ranking: Ranking, index: int, score: float) -> Ranking:
    """`ranking` after entering `index`. Scores count in whole units; ties go to the lower index."""
    first, second, third, fourth = ranking
    key = (int(score) << _INDEX_BITS) | index
    first, key = min(first, key), max(first, key)
    second, key = min(second, key), max(second, key)
    third, key = min(third, key), max(third, key)
    return first, second, third, min(fourth, key)


@rule
def index_at(ranking: Ranking, rank: int) -> int:
    """The index that holds a rank, or -1."""
    key = ranking[rank]
    return -1 if key == _NOBODY else key & ((1 << _INDEX_BITS) - 1)
