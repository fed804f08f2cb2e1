"""The part of a bar that has just been lost."""

from dataclasses import dataclass


@dataclass
class Trail:
    """It rises with the bar at once, and follows it down slowly."""

    drain: float  # of the whole bar in a second
    share: float = 0.0

    def follow(self, share: float) -> None:
        self.share = max(self.share, share)

    def advance(self, seconds: float) -> None:
        self.share -= self.drain * seconds
