"""How an episode stands."""

from enum import IntEnum


class Outcome(IntEnum):
    """Whether an episode is still running, or how it ended. `info["outcome"]` equals one of these.

    A game's `tick` rule ends the episode by setting `world.outcome`.
    """

    RUNNING = 0
    """The episode has not ended."""
    WON = 1
    """The player won the level."""
    DIED = 2
    """The player died."""
    TIMEOUT = 3
    """The level's time limit ran out. The engine sets this, and it counts as a loss."""
    FAILED = 4
    """The player lost in a way that is special to the level, such as failing to protect someone."""
