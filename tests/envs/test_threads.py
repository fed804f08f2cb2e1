"""How a batch is shared between threads."""

import numpy as np
import pytest

from suave_env.envs.threads import Threads


@pytest.mark.parametrize(
    ("most", "worlds", "running", "pixels", "sizes"),
    [
        (2, 1999, 1999, False, [1999]),
        (2, 2000, 1990, False, [995, 995]),
        (2, 2000, 10, False, [10]),
        (8, 3000, 3000, False, [1000] * 3),
        (2, 9000, 9000, False, [4500] * 2),
        (2, 799, 799, True, [799]),
        (8, 800, 790, True, [395, 395]),
    ],
)
def test_the_size_of_the_batch_decides_the_threads(most, worlds, running, pixels, sizes):
    threads, parts = Threads.for_batch(most, worlds, pixels=pixels), []
    threads.run(parts.append, np.arange(running))
    threads.close()
    assert [len(part) for part in parts] == sizes
