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
"""The engine takes one off this field before each tick, until it is 0."""
UNCLEARED = Mark.UNCLEARED
"""The engine does not zero this large array at a reset, since the rules fill what they read."""

Hidden = Annotated[T, Mark.HIDDEN]
"""A field that scenes and `describe` leave out."""
Required = Annotated[T, Mark.REQUIRED]
"""A key that a scene must give, if it gives the record at all."""
Seconds = Annotated[int, seconds(0, MAX_TIME_LIMIT + 1)]
"""A number of ticks, which scenes give in seconds."""
Timer = Annotated[Seconds, COUNTS_DOWN]
"""The same, and it counts down by itself."""


@dataclass(frozen=True)
class Called:
    """A field's key in scenes and statistics. By default, that is its name less any `_ticks`."""

    key: str


@dataclass(frozen=True)
class Sources:
    """The entries of `damage_from`: one for each kind in a table, the others, and one for nobody."""

    table: str
    most_kinds: int
    others: tuple[str, ...] = ()

    @property
    def length(self) -> int:
        return self.most_kinds + len(self.others) + 1


class Spot(Record):
    """Something with a place."""

    x: Coordinate
    y: Coordinate


class LoggedEvent(Record):
    kind: int
    tick: int
    x: float
    y: float
    amount: float


class BaseWorld(Record):
    """The state of one episode. A game extends this, and the engine zeroes it before each reset.

    A field whose type has a range, such as `Hp`, is also a key of the game's scenes. The engine
    looks for three more fields by name: `player`, `stats` and `damage_from`.
    """

    events: Annotated[Array[LoggedEvent], MAX_EVENTS, UNCLEARED]  # first, to keep the rest together
    event_count: int
    tick: int
    outcome: int
    ticks_left: Annotated[TimeLimit, Called("time_left")]
    seed: np.uint64
    rng: Rng
    earned: BaseReward
    """The amount of each reward term since the last step."""


class BaseInfo(Record):
    """A game may extend this with its own keys of `info`. The engine adds the reward terms."""

    level: int
    hp: int
    time_left: float
    outcome: int
    reward_hurt: float
    reward_win: float
    reward_loss: float


@rule
def emit(world: BaseWorld, kind: int, x: float, y: float, amount: float) -> None:
    """Note that something happened, for sounds, effects and tests."""
    if world.event_count < MAX_EVENTS:
        event = world.events[world.event_count]
        event.kind = kind
        event.tick = world.tick
        event.x = x
        event.y = y
        event.amount = amount
        world.event_count += 1
