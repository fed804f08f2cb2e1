"""How an episode stands."""

from enum import IntEnum


class Outcome(IntEnum):
    """The values of `info["outcome"]`. `FAILED` is a level's own way to lose."""

    RUNNING = 0
    WON = 1
    DIED = 2
    TIMEOUT = 3
    FAILED = 4
