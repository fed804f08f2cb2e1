"""What happened in a step: listed for one world, or counted for many."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.compiling import compile_loop
from suave_env.engine.errors import GameError
from suave_env.engine.game import Game
from suave_env.engine.records import Records, dtype_of, offset_of
from suave_env.engine.world import MAX_EVENTS, LoggedEvent

_WORD = 8  # bytes
_WORDS_PER_EVENT = dtype_of(LoggedEvent).itemsize // _WORD


class GameEvent(NamedTuple):
    """Something that happened during a step. Each game's page lists its kinds of event.

    Attributes:
        kind: What happened, such as "hit".
        tick: The tick of the episode in which it happened, counted from 1.
        x: Where it happened, horizontally.
        y: Where it happened, vertically.
        amount: A number whose meaning depends on `kind`, such as the damage done.
    """

    kind: str
    tick: int
    x: float
    y: float
    amount: float


def event_names(game: Game) -> tuple[str, ...]:
    return tuple(kind.name.lower() for kind in game.events)


def events_in(game: Game, world: Any) -> list[GameEvent]:
    logged = world["events"][: world["event_count"]].tolist()
    try:
        return [GameEvent(game.events(kind).name.lower(), *rest) for kind, *rest in logged]
    except (ValueError, TypeError):
        raise _unlisted(game) from None


def count_events(game: Game, slots: Records) -> NDArray[np.int64]:
    kinds = np.fromiter(game.events, np.int64)
    counts = np.zeros((len(slots), len(kinds)), np.int64)
    places = (offset_of(slots.dtype, "world", name) // _WORD for name in ("event_count", "events"))
    if not _count(slots.view(np.int64).reshape(len(slots), -1), *places, kinds, counts):
        raise _unlisted(game)
    return counts


def _counted(words: Any, count_at: int, events_at: int, kinds: Any, counts: Any) -> bool:
    """Returns whether every event is of one of these kinds."""
    for i in range(len(words)):
        for event in range(min(words[i, count_at], MAX_EVENTS)):
            kind, column = words[i, events_at + event * _WORDS_PER_EVENT], 0
            while column < len(kinds) and kinds[column] != kind:
                column += 1
            if column == len(kinds):
                return False
            counts[i, column] += 1
    return True


_count: Any = compile_loop(_counted)


def _unlisted(game: Game) -> GameError:
    return GameError(f"{game.place}: a rule emits an event that Game's `events` does not list")
