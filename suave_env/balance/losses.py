"""Why a level is lost."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from suave_env.balance.jobs import Cell
from suave_env.balance.lab import Played
from suave_env.balance.options import CASUAL
from suave_env.balance.output import REPLAYS, first_rows
from suave_env.balance.places import Spot, TracedEpisodes
from suave_env.balance.tables import is_won
from suave_env.envs.replays.files import SUFFIX, save_replay

if TYPE_CHECKING:
    import pandas as pd

_FROM = "damage_from_"
_ENOUGH_LOSSES = 20
_LOSSES_FOLLOWED, _WINS_FOLLOWED = 100, 1
_SHARE_OF_A_SPOT = 0.15


@dataclass(frozen=True)
class Losses:
    """One level's losses, by the player whose losses are the most informative."""

    cell: Cell
    episodes: "pd.DataFrame"
    first_row: int
    """The row of `episodes.csv` at which these episodes start."""
    has_pictures: bool

    @cached_property
    def traced(self) -> TracedEpisodes:
        """The first losses and a win, played again."""
        won = self.episodes[is_won(self.episodes)]
        seeds = [*self.lost["seed"][:_LOSSES_FOLLOWED], *won["seed"][:_WINS_FOLLOWED]]
        return TracedEpisodes.of_seeds(self.cell, list(map(int, seeds)), pictures=self.has_pictures)

    @cached_property
    def spots(self) -> list[Spot]:
        """The commonest place of a loss, and the next ones if they have enough losses."""
        losses = self.traced.losses
        least = max(2, _SHARE_OF_A_SPOT * len(losses))
        named: dict[tuple[str, str], Spot] = {}
        for mark, count in self.traced.spots(losses, 3):
            first, earlier = named.get(name := (mark.cause, self.traced.where(mark)), (mark, 0))
            named[name] = Spot(first, earlier + count)
        return [each for (_, at), each in named.items() if at and each.count_of_losses >= least]

    @property
    def lost(self) -> "pd.DataFrame":
        return self.episodes[~is_won(self.episodes)]

    def damage_by_kind(self) -> dict[str, float]:
        """The mean HP that each kind took in a lost episode, the most first."""
        means = {
            key.removeprefix(_FROM): self.lost[key].mean()
            for key in self.lost.columns
            if key.startswith(_FROM)
        }
        return {
            kind: means[kind]
            for kind in sorted(means, key=means.__getitem__, reverse=True)
            if means[kind]
        }

    def examples(self) -> dict[str, int]:
        """The indices of the loss with the median return, and of the one with the lowest."""
        ranked = self.lost.sort_values(["return", "seconds", "seed"]).index
        return {"typical": int(ranked[len(ranked) // 2]), "worst": int(ranked[0])}

    def save_example(self, kind: str, out: Path) -> str:
        """Write its replay, and return the file's name within `out`."""
        name = f"{REPLAYS}/level-{self.cell.level}-{kind}{SUFFIX}"
        seed = int(self.episodes["seed"][self.examples()[kind]])
        save_replay(self.cell.replay(seed), out / name)
        return name


def explain_losses(played: Played, cells: list[Cell], *, pictures: bool) -> list[Losses]:
    """For each level, the first agent at the skill nearest `casual` that loses often enough."""
    best: dict[int, tuple[tuple[bool, float], Losses]] = {}
    firsts = first_rows(played)
    for cell, episodes in played.items():
        losses = Losses(cell, episodes, firsts[cell], pictures)
        if cell in cells and cell.player.label == cells[0].player.label and len(losses.lost):
            distance = 1.0 if cell.skill is None else abs(cell.skill - CASUAL)
            rank = len(losses.lost) < _ENOUGH_LOSSES, distance
            if cell.level not in best or rank < best[cell.level][0]:
                best[cell.level] = rank, losses
    return [losses for _, losses in best.values()]
