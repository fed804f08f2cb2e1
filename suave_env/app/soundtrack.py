"""A game's sounds: which piece plays when, and how events become cues.

Its folder has `effects.toml`, and in `music/` the scores: `menu.toml`, `1.toml` and so on for the
levels, and any others.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from suave_env.envs.world_view import WorldView

_WIDEST_PAN = 0.7
_USUAL_REST_TICKS = 4


class Piece(NamedTuple):
    score: Path
    variation: int = 0


@dataclass(frozen=True)
class Soundtrack:
    folder: Path
    theme: Callable[[WorldView], str | None] = lambda _: None
    """Names a score to play now in place of the level's, such as a boss theme, or gives None."""

    @property
    def effects(self) -> Path:
        return self.folder / "effects.toml"

    @property
    def menu(self) -> Piece:
        return self.piece("menu")

    def piece(self, name: str, variation: int = 0) -> Piece:
        return Piece(self.folder / "music" / f"{name}.toml", variation)

    def of_level(self, level: int) -> Piece:
        """A level past the shipped ones gets a variation on one of their pieces."""
        variation, score = divmod(level - 1, self._levels)
        return self.piece(str(score + 1), variation)

    def at(self, world_view: WorldView) -> Piece:
        """The piece to play now: the level's own, or a `theme` with the same variation."""
        own, theme = self.of_level(world_view.stage.level), self.theme(world_view)
        return self.piece(theme, own.variation) if theme else own

    @cached_property
    def _levels(self) -> int:
        return len(list((self.folder / "music").glob("[0-9]*.toml")))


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
