"""Playing each cell for a set number of episodes, or until its interval is narrow enough."""

from collections.abc import Iterable, Iterator, Sequence

from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Lab, Played
from suave_env.balance.tables import cell_row, difference_rows

EPISODES_PER_LOOK = 80  # a cell that is always won needs 73 episodes for 5 points


def measure(lab: Lab, groups: Iterable[Sequence[Cell]], *, paired: bool = True) -> Played:
    """The cells of a group are compared seed by seed, so they stop together.

    If `paired`, each one's difference from the group's first must be as precise as its own rate.
    """
    left, precision = list(groups), lab.request.precision
    if precision is None:
        return lab.play([cell for group in left for cell in group], lab.seeds())
    played: Played = {}
    looks, done = _looks(), 0
    while left:
        cells, total = [cell for group in left for cell in group], next(looks)
        lab.play_on(
            played, cells, lab.seeds(total)[done:], f"{len(cells)} cells to {total} episodes"
        )
        done, left = total, [each for each in left if _margin(each, played, paired) > precision]
    return played


def _looks() -> Iterator[int]:
    """The totals at which the intervals are checked. From 800 on, they grow by up to a fifth."""
    total = 0
    while True:
        yield (total := total + EPISODES_PER_LOOK * max(1, total // (5 * EPISODES_PER_LOOK)))


def _margin(group: Sequence[Cell], played: Played, paired: bool) -> float:
    """The widest distance from an estimate to an end of its interval, in percentage points."""
    rates = (cell_row(cell, played[cell]) for cell in group)
    differences = difference_rows([(group[0], cell) for cell in group[1:] if paired], played)
    spans = [(row["win_low"], row["win_rate"], row["win_high"]) for row in rates]
    spans += [(row["low"], row["difference"], row["high"]) for row in differences]
    return 100 * float(max(max(middle - low, high - middle) for low, middle, high in spans))
