"""Copies of a world that leave out its spare capacity.

Most of a slot is zeros on pages that were never written, and so take no memory. Reading such a
page keeps it so. Writing to it, even a zero, does not.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from suave_env.envs.tasks import Stage

Words = NDArray[np.uint64]
"""The memory of one slot."""


@dataclass(frozen=True)
class Snapshot:
    """One world, exactly, with its config and random streams. For this release only."""

    stage: Stage = field(repr=False)
    word_count: int = field(repr=False)
    places: bytes = field(repr=False)  # of the words that are not zero
    values: bytes = field(repr=False)

    @classmethod
    def of(cls, stage: Stage, words: Words) -> "Snapshot":
        (places,) = (words != 0).nonzero()
        return cls(stage, len(words), places.tobytes(), words[places].tobytes())

    def write_to(self, words: Words) -> None:
        words[words != 0] = 0
        words[np.frombuffer(self.places, np.intp)] = np.frombuffer(self.values, np.uint64)
