"""Players who try a level again after a loss, by the game's own rules of progress."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from suave_env.balance.changes import changed
from suave_env.balance.jobs import CARRY_ON, REACHED, Cell, Job
from suave_env.engine.outcome import Outcome
from suave_env.engine.progression import CarryKeys
from suave_env.learning import seeds
from suave_env.registry import load_game

if TYPE_CHECKING:
    import pandas as pd

Run = Callable[[Sequence[Job]], list["pd.DataFrame"]]

USUAL_PATIENCE = 10
PASSED, QUIT, GAME_OVER, PLAYING = "passed", "quit", "game over", "playing"


@dataclass
class SimulatedPlayer:
    """One simulated player on one level."""

    cell: Cell
    number: int
    seed: int
    """The seed of the first try. Later tries derive theirs from it."""
    carry: CarryKeys | None = None
    """The carry for the next try, or for the next level once this one is passed."""
    checkpoint: int = 0
    attempts: int = 0
    losses_here: int = 0
    seconds: float = 0.0
    status: str = PLAYING

    def __post_init__(self) -> None:
        self._rules = load_game(self.cell.config.game).progression
        checkpoints = self._rules.checkpoints(self.cell.config, self.cell.level)
        self.checkpoint = self._first = checkpoints[0]

    @property
    def next_seed(self) -> int:
        return seeds.derived(self.seed, self.attempts) if self.attempts else self.seed

    @property
    def is_at_the_start(self) -> bool:
        return self.checkpoint == self._first

    def record(self, episode: Mapping[Any, Any], patience: int) -> None:
        """Update the player after a try. Losses are counted anew at each checkpoint."""
        self.attempts, self.seconds = self.attempts + 1, self.seconds + episode["seconds"]
        outcome, carry = Outcome[episode["outcome"].upper()], json.loads(episode[CARRY_ON])
        if outcome is Outcome.WON:
            self.status, self.carry = PASSED, carry
            return
        if episode[REACHED] > self.checkpoint:
            self.checkpoint, self.carry, self.losses_here = episode[REACHED], carry, 0
        self.carry = self.carry and self._rules.revived(self.carry)
        self.losses_here += 1
        if self._rules.ends_the_game(self.cell.config, outcome):
            self.status = GAME_OVER
        elif self.losses_here >= patience:
            self.status = QUIT


def try_level(
    run: Run,
    players: Sequence[SimulatedPlayer],
    patience: int,
    goes_on: Callable[[SimulatedPlayer], bool] = lambda _: True,
) -> dict[Cell, "pd.DataFrame"]:
    """Let each player retry until they pass, stop, or `goes_on` is false for them.

    Returns the tries of each cell.
    """
    import pandas as pd

    tries: dict[Cell, list[pd.DataFrame]] = {}
    playing, from_checkpoint = list(players), cache(_from_checkpoint)
    while playing:
        groups: dict[tuple[Cell, float | None, int], list[SimulatedPlayer]] = {}
        for each in playing:
            key = each.cell, each.cell.skill_for(each.seed), each.checkpoint
            groups.setdefault(key, []).append(each)
        jobs: list[tuple[Job, list[SimulatedPlayer]]] = []
        for (cell, skill, checkpoint), own in groups.items():
            start = replace(from_checkpoint(cell, checkpoint), skill=skill, testers=())
            waiting = iter(own)
            for job in start.jobs([each.next_seed for each in own], [each.carry for each in own]):
                jobs.append((job, list(islice(waiting, len(job.seeds)))))
        for (job, own), episodes in zip(jobs, run([job for job, _ in jobs]), strict=True):
            labelled = episodes.assign(
                skill=job.skill,
                from_checkpoint=own[0].checkpoint,
                player_number=[each.number for each in own],
                attempt=[each.attempts + 1 for each in own],
            )
            tries.setdefault(own[0].cell, []).append(labelled)
            for each, episode in zip(own, episodes.to_dict("records"), strict=True):
                each.record(episode, patience)
        playing = [each for each in playing if each.status == PLAYING and goes_on(each)]

    return {
        cell: pd.concat(own).sort_values(["player_number", "attempt"], ignore_index=True)
        for cell, own in tries.items()
    }


def with_retries(run: Run, cells: Sequence[Cell], first_seeds: range) -> dict[Cell, "pd.DataFrame"]:
    """Play with retries, so that each cell's win rate is 1 / attempts per pass.

    A player who is sent back to the level's start is the same as a new player, and so stops there.
    Testers go on, because a weak tester must add more tries than a strong one.
    """

    def goes_on(player: SimulatedPlayer) -> bool:
        return bool(player.cell.testers) or not player.is_at_the_start

    players = [SimulatedPlayer(cell, seed, seed) for cell in cells for seed in first_seeds]
    return try_level(run, players, USUAL_PATIENCE, goes_on)


def _from_checkpoint(cell: Cell, checkpoint: int) -> Cell:
    keys = load_game(cell.config.game).progression.checkpoint_keys(cell.level, checkpoint)
    return replace(cell, config=changed(cell.config, keys)) if keys else cell
