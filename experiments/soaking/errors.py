"""What the soak can find. Compiled checks cannot raise, so they return a bit for each fault."""

from typing import Any

from suave_env.engine.compiling import rule

_MEANINGS = (
    "a number in the world is NaN or infinite",
    "a pool is past its capacity",
    "an episode did not end in time",
    "something is off the map",
    "something is in a wall",
    "something has passed through a wall, or is fast enough to",
    "a body is inside another",
)
NOT_FINITE, OVERFULL, ENDLESS, OFF_MAP, IN_WALL, THROUGH_WALL, IN_BODY = (
    1 << nth for nth in range(len(_MEANINGS))
)


class SoakError(Exception):
    """A check has failed."""


@rule
def unless(holds: bool, error: int) -> int:
    return 0 if holds else error


def raise_any(errors: Any) -> None:
    """`errors` has the bits of each world."""
    if errors.any():
        world = errors.nonzero()[0][0]
        found = [text for nth, text in enumerate(_MEANINGS) if errors[world] & 1 << nth]
        raise SoakError(f"world {world}: {'; '.join(found)}")
