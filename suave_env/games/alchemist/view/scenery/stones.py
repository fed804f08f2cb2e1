"""A patch of stones or bricks that repeats without a seam."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

PATCH = 144
TONES = 6
"""An outline, a joint, three faces and a lit edge."""


@cache
def stones(shape: tuple[int, int, float]) -> tuple[Bytes, Bytes]:
    """The tone of each pixel, and a number from 0 to 9 that is the same all over one stone."""
    chance, stone = np.random.default_rng(5), _numbered(*shape)

    def borders(across: int, down: int) -> NDArray[np.bool_]:
        differs: NDArray[np.bool_] = stone != np.roll(stone, (-across, -down), (0, 1))
        return differs

    tones = chance.integers(2, 5, stone.max() + 1)[stone]
    tones -= chance.random(stone.shape) < 0.05
    tones[borders(0, 2)] = 2
    tones[borders(0, -1) | borders(-1, 0)] += 1
    tones[borders(0, 1) | borders(1, 0)] = 1
    sway = chance.integers(0, 10, stone.max() + 1)[stone]
    return tones.astype(np.uint8), sway.astype(np.uint8)


def _numbered(width: int, height: int, stray: float) -> NDArray[np.int_]:
    """Which stone each pixel belongs to: the one whose middle is nearest."""
    columns, rows = PATCH // width, PATCH // height
    x, y = np.arange(PATCH)[:, None] / width, np.arange(PATCH)[None, :] / height
    if stray == 0:
        return np.asarray((x + y // 1 / 2) // 1 % columns * rows + y // 1, int)
    middles = 0.5 + stray * (np.random.default_rng(2).random((2, columns * rows)) - 0.5)
    numbers, distances = [], []
    for across, down in product((-1, 0, 1), repeat=2):
        column, row = x.astype(int) + across, y.astype(int) + down
        number = column % columns * rows + row % rows
        numbers.append(number)
        distances.append(
            (column - x + middles[0][number]) ** 2 + (row - y + middles[1][number]) ** 2
        )
    return np.asarray(np.choose(np.argmin(distances, axis=0), numbers))
