"""What the saved game holds. `docs/files.md` lists it."""

from typing import Annotated, Any

from pydantic import Field

from suave_env.app.campaign import LONGEST, Best, Progress, Result
from suave_env.engine.config.schema import MAX_LEVEL, ByLevel
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Switch, whole
from suave_env.games.alchemist.settings import MAX_SEGMENTS, Carry, Upgrades


class Checkpoint(Section):
    segment: Annotated[int, whole(1, MAX_SEGMENTS)]
    carry: Carry
    so_far: Best = Best(seconds=0)
    """The totals of the segments before it."""


class SavedGame(Progress):
    carries: ByLevel[Carry] = Field(default_factory=dict)
    """The levels that wins have unlocked, with what the player brings into each."""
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


def carry_from(keys: Any) -> Carry:
    """Without any keys that a user's copy of the game has added, which a save cannot hold."""
    upgrades = _known(keys.get("upgrades", {}), Upgrades)
    return Carry.checked(_known(keys, Carry) | {"upgrades": upgrades})


def _known(keys: dict[str, Any], form: type[Section]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if key in form.model_fields}


def healthier(one: Carry, other: Carry) -> Carry:
    return max(one, other, key=lambda carry: (carry.max_hp, carry.hp or carry.max_hp))
