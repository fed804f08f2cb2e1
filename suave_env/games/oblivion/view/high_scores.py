"""The high scores of every profile. Each has a file, so that two windows never write the same."""

from suave_env.app.stores import Shelf
from suave_env.games.oblivion.view.saves import FinalScore


class HighScores:
    """Without a shelf, there are none."""

    def __init__(self, shelf: Shelf[FinalScore] | None) -> None:
        self._shelf = shelf

    def ranked(self) -> list[FinalScore]:
        """The quicker of two equal scores is first. A game that was ended twice counts once."""
        entries = self._shelf.read().values() if self._shelf else ()
        games: dict[tuple[str, int], FinalScore] = {}
        for entry in sorted(entries, key=lambda each: (-each.score, each.time, each.ended)):
            games.setdefault((entry.name, entry.seed), entry)
        return list(games.values())

    def enter(self, entry: FinalScore) -> int | None:
        """Returns its place, from 1. A game without a point has none."""
        if not self._shelf or not entry.score:
            return None
        self._shelf.add(entry)
        games = [(each.name, each.seed) for each in self.ranked()]
        return games.index((entry.name, entry.seed)) + 1
