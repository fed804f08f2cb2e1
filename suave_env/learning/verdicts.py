"""What the editor asks the lab about the level that is being made, and what it gets back."""

from typing import Any, NamedTuple

from suave_env.engine.config.layers import Tree
from suave_env.learning.traces import Mark, Trace


class Question(NamedTuple):
    game: str
    """As a config's `game` key has it."""
    keys: Tree
    """What the user's file would hold, with its maps inline."""
    level: int
    fit: bool = False
    """Whether to look for a change that meets the level's target, after the verdict."""


class Rate(NamedTuple):
    wins: float
    low: float
    high: float
    change: tuple[float, float, float] | None
    """With its interval: since the last rules that were measured, on the seeds that both played."""


class Verdict(NamedTuple):
    rates: dict[str, Rate]
    episodes: int
    reliability: str | None
    """None until the player has been checked."""
    is_final: bool


class LossMap(NamedTuple):
    """Places are shares of their room's width and height."""

    rooms: dict[int, str]
    """The name of each room's map, by the number that marks have."""
    deaths: list[Mark]
    stalls: list[Mark]
    typical: Trace | None
    tier: str
    finding: str


class Fitted(NamedTuple):
    changes: dict[str, tuple[Any, Any]]
    """Each key, with its value before and after."""
    is_reached: bool


class Failure(NamedTuple):
    why: str


Answer = Verdict | LossMap | Fitted | Failure
