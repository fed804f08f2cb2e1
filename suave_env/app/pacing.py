"""Keeping frames and ticks to the clock."""

import time

from suave_env.engine.clock import TICKS_PER_SECOND

_STALL = 0.25  # seconds; a longer frame is a stall, and its time is dropped


class Metronome:
    """Spaces frames evenly."""

    def __init__(self) -> None:
        self._last = self._due = time.perf_counter()

    def wait(self, interval: float) -> float:
        """Sleep until the next frame is due. Returns the seconds since the last."""
        now = time.perf_counter()
        self._due = max(self._due + interval, now)
        time.sleep(self._due - now)
        now = time.perf_counter()
        elapsed, self._last = now - self._last, now
        return elapsed


class Ticker:
    """Turns the time that frames take into whole ticks, whatever the frame rate."""

    def __init__(self) -> None:
        self._owed = 0.5  # mid-tick, so that jitter at 60 frames a second still gives one a frame

    def ticks_in(self, seconds: float) -> int:
        ticks, self._owed = divmod(self._owed + seconds * TICKS_PER_SECOND, 1.0)
        return int(ticks)

    @property
    def lag(self) -> float:
        return 1.0 - self._owed


def without_stall(seconds: float) -> float:
    """A frame's time as the game should feel it: it never races to catch up."""
    return 1 / TICKS_PER_SECOND if seconds > _STALL else seconds
