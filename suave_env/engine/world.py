"""What the world of every game has: a clock, an outcome, and a log of what just happened."""

from typing import Annotated

from suave_env.engine.compiling import rule
from suave_env.engine.records import Array, Record

MAX_EVENTS = 1024
"""Events kept for one step. Rewards and statistics never depend on them."""


class LoggedEvent(Record):
    kind: int
    tick: int
    x: float
    y: float
    amount: float


class BaseWorld(Record):
    """A game's world extends this. The engine counts `tick`, and the rules do the rest."""

    events: Annotated[Array[LoggedEvent], MAX_EVENTS]  # first, to keep the busy fields together
    event_count: int
    tick: int
    outcome: int
    ticks_left: int


class BaseInfo(Record):
    """A game's `info` extends this with its own keys and one `reward_<term>` for each term.

    The engine fills `level`, `time_left` and `outcome`.
    """

    level: int
    hp: int
    time_left: float
    outcome: int
    reward_hurt: float
    reward_win: float
    reward_loss: float


@rule
def emit(world: BaseWorld, kind: int, x: float, y: float, amount: float) -> None:
    if world.event_count < MAX_EVENTS:
        event = world.events[world.event_count]
        event.kind = kind
        event.tick = world.tick
        event.x = x
        event.y = y
        event.amount = amount
        world.event_count += 1
