"""What the saved game holds. `docs/files.md` lists it."""

from typing import Annotated

from pydantic import Field

from suave_env.app.campaign import LONGEST, Best, Progress, Result
from suave_env.engine.config.schema import MAX_LEVEL, ByLevel
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Switch, whole
from suave_env.games.alchemist.sections import Carry
from suave_env.games.alchemist.world import MAX_SEGMENTS


class Checkpoint(Section):
    segment: Annotated[int, whole(1, MAX_SEGMENTS)]
    carry: Carry
    so_far: Best = Best(seconds=0)
    """The totals of the segments before it."""


class SavedGame(Progress):
    carries: ByLevel[Carry] = Field(default_factory=dict)
    """The levels that wins have unlocked, with what the hero brings into each."""
    checkpoints: ByLevel[Checkpoint] = Field(default_factory=dict)
    told: Annotated[int, whole(0, MAX_LEVEL)] = 0
    """The level up to which the story has been told."""
    finished: Switch = False


def added(run: Result, before: Best) -> Result:
    """A run that began at a checkpoint, with the totals that led there."""
    return run._replace(
        seconds=min(before.seconds + run.seconds, LONGEST),
        assisted=before.assisted or run.assisted,
        stats={name: before.stats.get(name, 0) + value for name, value in run.stats.items()},
    )


def healthier(one: Carry, other: Carry) -> Carry:
    return max(one, other, key=lambda carry: (carry.max_hp, carry.hp or carry.max_hp))
