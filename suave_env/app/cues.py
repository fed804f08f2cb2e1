"""Turning events into sound cues: stereo panning, a limit on repeats, and hit-stop."""

from collections.abc import Mapping
from typing import NamedTuple

_WIDEST_PAN = 0.7
_USUAL_REST_TICKS = 4


class Cue(NamedTuple):
    """A sound effect to play."""

    effect: str
    semitones: int = 0
    pan: float = 0.0  # -1 is left


class Reaction(NamedTuple):
    cues: list[Cue]
    hit_stop: float  # seconds for which the rules should wait


class Repeats:
    """Keeps a crowd from making one sound many times over.

    `rests` gives the ticks for which a sound silences others of its name that are no larger.
    """

    def __init__(self, rests: Mapping[str, int]) -> None:
        self._rests = rests
        self._heard: dict[str, tuple[int, int]] = {}  # the tick and size of each name's last

    def admit(self, name: str, tick: int, size: int = 0) -> bool:
        """Whether the sound may play now. If so, its cooldown starts."""
        if name in self._heard:
            last_tick, last_size = self._heard[name]
            if size <= last_size and tick - last_tick < self._rests.get(name, _USUAL_REST_TICKS):
                return False
        self._heard[name] = tick, size
        return True


def pan_at(offset: float, reach: float) -> float:
    """The stereo pan of a sound `offset` to the listener's right. It is widest at `reach`."""
    return _WIDEST_PAN * max(-1.0, min(1.0, float(offset) / reach))


def reaction_to(cues: list[Cue], hit_stops: Mapping[str, float]) -> Reaction:
    """The cues, with the longest of their hit-stops. `hit_stops` gives seconds by effect."""
    return Reaction(cues, max((hit_stops.get(cue.effect, 0.0) for cue in cues), default=0.0))
