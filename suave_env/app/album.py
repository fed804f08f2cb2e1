"""A game's folder of scores: `menu.toml`, and `1.toml` and so on for its levels."""

from pathlib import Path
from typing import NamedTuple

from suave_env.app.view import Piece


class Album(NamedTuple):
    folder: Path
    levels: int  # that have a score of their own

    def music(self, level: int | None) -> Piece:
        """A level past the shipped ones gets a variation on one of their pieces."""
        if level is None:
            return Piece(self.folder / "menu.toml")
        variation, score = divmod(level - 1, self.levels)
        return Piece(self.folder / f"{score + 1}.toml", variation)

    def theme(self, name: str, level: int) -> Piece:
        """Another score of the folder, varied as the level's own is."""
        return Piece(self.folder / f"{name}.toml", self.music(level).variation)
