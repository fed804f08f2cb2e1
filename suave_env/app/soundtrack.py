"""A game's sounds, and which piece plays when.

Its folder has `effects.toml`, and in `music/` the scores: `menu.toml`, `1.toml` and so on for the
levels, and any others.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from suave_env.envs.world_view import WorldView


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
