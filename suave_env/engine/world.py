"""What the world of every game has, and the marks that a field of a world can carry."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, TypeVar

import numpy as np

from suave_env.engine.compiling import rule
from suave_env.engine.config.schema import BaseReward
from suave_env.engine.config.values import MAX_TIME_LIMIT, Coordinate, TimeLimit, seconds
from suave_env.engine.records import Array, Record
from suave_env.engine.rng import Rng

T = TypeVar("T")

MAX_EVENTS = 1024
"""Events kept for one step. Rewards and statistics never depend on them."""


class Mark(Enum):
    COUNTS_DOWN = auto()
    HIDDEN = auto()
    REQUIRED = auto()
    UNCLEARED = auto()


COUNTS_DOWN = Mark.COUNTS_DOWN
"""Marks an `int` field of the world, which the engine lowers by 1 before each tick, down to 0."""
UNCLEARED = Mark.UNCLEARED
"""Marks a large array that a reset does not zero, to save time. Checksums leave it out.

Your rules must write each entry before they read it.
"""

Hidden = Annotated[T, Mark.HIDDEN]
"""`Hidden[T]` is a field of the type `T` that scenes and `describe` leave out."""
Required = Annotated[T, Mark.REQUIRED]
"""`Required[T]` is a field that a scene must give whenever it gives the record."""
Seconds = Annotated[int, seconds(0, MAX_TIME_LIMIT + 1)]
"""The type of a field of the world that holds ticks. Scenes and statistics give it in seconds."""
Timer = Annotated[Seconds, COUNTS_DOWN]
"""The type of a `Seconds` field that counts down to 0 by itself, such as a cooldown."""


@dataclass(frozen=True)
class Called:
    """Gives a field another key in scenes and statistics: `Annotated[Timer, Called("fires_in")]`.

    Without it, the key is the field's name, with any ending `_ticks` removed.
    """

    key: str


@dataclass(frozen=True)
class Sources:
    """Marks the world's `damage_from` array, in which rules add up the HP lost to each source.

    The array has an entry for each kind, then one for each of `others`, and a last one for damage
    with no source. All but the last become statistics named `damage_from_<source>`.

    ```py
    damage_from: Annotated[kit.Array[int], kit.Sources("enemies", 64, ("spikes",))]
    ```
    """

    table: str
    """The key of the config's `Kinds` table."""
    most_kinds: int
    """That table's capacity, which is also the index of the first of `others`."""
    others: tuple[str, ...] = ()
    """The names of the sources that are not kinds."""

    @property
    def length(self) -> int:
        """The number of entries in the array."""
        return self.most_kinds + len(self.others) + 1


class Spot(Record):
    """A record with a position, `x` and `y`. Extend it for the player, enemies and the like."""

    x: Coordinate
    y: Coordinate


class LoggedEvent(Record):
    kind: int
    tick: int
    x: float
    y: float
    amount: float


class BaseWorld(Record):
    """The base class for a game's state: everything that changes during an episode.

    The engine zeroes the world, except for pools and `UNCLEARED` arrays, before each `reset`. A
    field whose type has a range, such as `Hp`, can be set by a scene. The engine also looks for
    three optional fields by name:

    - `player`: a record whose `hp` becomes `info["hp"]`, and whose `x` and `y` place deaths on the
    lab's maps.
    - `stats`: a record whose fields become the episode's statistics.
    - `damage_from`: an array marked with `Sources`.
    """

    events: Annotated[Array[LoggedEvent], MAX_EVENTS, UNCLEARED]  # first, to keep the rest together
    """The events of the current step. Add one with `emit`."""
    event_count: int
    """How many of `events` are in use."""
    tick: int
    """The number of the current tick: 0 in `reset`, and 1 in the first call of `tick`."""
    outcome: int
    """An `Outcome`. Set it to end the episode."""
    ticks_left: Annotated[TimeLimit, Called("time_left")]
    """The ticks until the level's time limit."""
    seed: np.uint64
    """The episode's seed, for `seed_rng`."""
    rng: Rng
    """The random number generator, which the engine has already seeded."""
    earned: BaseReward
    """The amount of each reward term in the current step. See `BaseReward`."""


class BaseInfo(Record):
    """The keys of `info`. Extend it with `int`, `float` or `bool` fields for `Game.report` to fill.

    The engine fills the keys declared here, and adds `reward_<term>` for each reward term.
    """

    level: int
    """The number of the level."""
    hp: int
    """`world.player.hp`. In a game without that field, it is 1 until the player dies."""
    time_left: float
    """The seconds until the level's time limit."""
    outcome: int
    """An `Outcome`, as a plain `int`."""
    reward_hurt: float
    reward_win: float
    reward_loss: float


@rule
def emit(world: BaseWorld, kind: int, x: float, y: float, amount: float) -> None:
    """Record an event, for sounds, effects, `env.unwrapped.events` and tests.

    Only the first 1,024 events of a step are kept.

    Args:
        world: The world.
        kind: A member of the game's `events` enum.
        x: Where it happened, horizontally.
        y: Where it happened, vertically.
        amount: Any number that goes with it, such as the damage done.
    """
    if world.event_count < MAX_EVENTS:
        event = world.events[world.event_count]
        event.kind = kind
        event.tick = world.tick
        event.x = x
        event.y = y
        event.amount = amount
        world.event_count += 1
