"""Spreading a compiled loop over threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

_WORLDS_PER_THREAD = 1000  # with fewer, waking a thread costs more than it saves
_PIXEL_WORLDS_PER_THREAD = 400


class Threads:
    """Up to `count` threads, the caller's included. They start on first use, and anew in a fork."""

    def __init__(self, count: int, smallest_part: int) -> None:
        self._count, self._smallest_part = count, smallest_part
        self._pool: ThreadPoolExecutor | None = None
        self._process = 0

    @classmethod
    def for_batch(cls, most: int, worlds: int, *, pixels: bool) -> "Threads":
        share = _PIXEL_WORLDS_PER_THREAD if pixels else _WORLDS_PER_THREAD
        # Half a share is enough for a part, since worlds that just ended sit a step out.
        return cls(min(most, worlds // share), share // 2)

    def run(self, loop: Callable[..., None], indices: NDArray[np.int64], *arguments: Any) -> None:
        parts = min(self._count, len(indices) // self._smallest_part)
        if parts <= 1:
            loop(indices, *arguments)
            return
        if self._pool is None or self._process != os.getpid():
            self._pool, self._process = ThreadPoolExecutor(self._count - 1), os.getpid()
        mine, *others = np.array_split(indices, parts)
        started = [self._pool.submit(loop, part, *arguments) for part in others]
        try:
            loop(mine, *arguments)
        finally:
            for each in started:
                each.result()

    def close(self) -> None:
        if self._pool is not None and self._process == os.getpid():
            self._pool.shutdown()
        self._pool = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Threads, (self._count, self._smallest_part)
