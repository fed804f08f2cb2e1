"""Spreading a compiled loop over threads, and keeping the user's threads from colliding."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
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


class ThreadGuard:
    """The compiled loops release the GIL, so only one thread at a time may touch the worlds.

    Stepping or resetting while another thread does is a mistake, since neither could know which
    step it made: `with guard` then raises. Looking is no mistake: `with guard.waiting()` waits.
    """

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._waiting: list[None] = []

    def contend(self) -> None:
        """Wait for a lock that a reader holds, or raise if another thread is stepping."""
        if not self.lock.acquire(blocking=bool(self._waiting)):
            raise RuntimeError(
                "two threads are stepping or resetting this environment at once. Give each thread "
                "its own, or let one batch use several with num_threads"
            )

    def __enter__(self) -> None:
        if not self.lock.acquire(blocking=False):
            self.contend()

    def __exit__(self, *_: object) -> None:
        self.lock.release()

    @contextmanager
    def waiting(self) -> Iterator[None]:
        self._waiting.append(None)
        try:
            with self.lock:
                yield
        finally:
            self._waiting.pop()
