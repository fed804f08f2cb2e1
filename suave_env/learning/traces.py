"""Following episodes step by step: where the player went, was hurt, and stopped getting on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.clock import to_seconds
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.envs.worlds import Indices, Outputs, Worlds

Floats = NDArray[np.float64]

_SURELY_STUCK, _MAYBE_STUCK = 20.0, 4.0  # seconds without progress
_SQUARES_ACROSS = 10
_STUCK_SHARE = 0.3  # of an episode


class Mark(NamedTuple):
    """Something that happened at a place."""

    room: int
    x: float
    y: float
    cause: str = ""
    weight: float = 1.0


@dataclass
class Trace:
    path: Floats = field(default_factory=lambda: np.zeros((0, 3)))
    """The room, x and y at each step."""
    hits: list[Mark] = field(default_factory=list)
    """Each with its source, and the HP that it took."""
    outcome: Outcome = Outcome.RUNNING
    seconds: float = 0.0
    idle_seconds: float = 0.0
    """At its end, since it last got further than ever or came to a new part of the map."""
    is_last_hit_an_enemys: bool = False

    @property
    def has_stalled(self) -> bool:
        """To be killed by enemies soon after the last progress is a lost fight, and no stall."""
        is_outfought = self.outcome is not Outcome.TIMEOUT and self.is_last_hit_an_enemys
        least = max(_SURELY_STUCK if is_outfought else _MAYBE_STUCK, _STUCK_SHARE * self.seconds)
        return self.outcome is not Outcome.WON and self.idle_seconds >= least

    @property
    def is_outplayed(self) -> bool:
        """Whether it was still getting on when enemies or the clock ended it."""
        by_accident = self.outcome is Outcome.DIED and self.hits and not self.is_last_hit_an_enemys
        return not self.has_stalled and not by_accident

    @property
    def end(self) -> Mark:
        """Where and how it ended. A death lies at the last hit, since a fall moves the player."""
        if self.outcome is Outcome.DIED and self.hits:
            return self.hits[-1]._replace(weight=1.0)
        room, x, y = self.path[-1].tolist()
        return Mark(int(room), x, y)


class Headway:
    """When each world's return, or else the game's own measure of progress, was last at a peak.

    What the return pays for being hurt is left out.
    """

    def __init__(self, worlds: Worlds, out: Outputs) -> None:
        every = worlds.slots["world"]
        self._ticks, self._reports = every["tick"], out.reports
        self._progress = statistic(worlds, worlds.game.progress)
        self._gain, self._peak_tick, self._seen_tick = np.zeros((3, len(every)))
        self._peaks = np.zeros((2, len(every)))

    def follow(self) -> None:
        """After each step. A world whose clock went back has started a new episode."""
        ticks, earned = self._ticks, self._reports["reward"] - self._reports["info"]["reward_hurt"]
        self._gain += earned * (ticks > self._seen_tick)
        self._gain[is_new := ticks < self._seen_tick] = 0
        now = np.array([self._gain, self._progress])
        rises = is_new | (now > self._peaks).any(axis=0)
        self._peaks = np.where(is_new, now, np.maximum(now, self._peaks))
        self._peak_tick[rises], self._seen_tick[:] = ticks[rises], ticks

    @property
    def idle_seconds(self) -> Floats:
        idle: Floats = (self._seen_tick - self._peak_tick) * to_seconds(1)
        return idle


def places_of(worlds: Worlds) -> Floats:
    """A row for each world: its room, and the player's x and y, which are 0 if it has none."""
    every, rooms = worlds.slots["world"], worlds.game.rooms
    places = np.zeros((len(every), 3))
    places[:, 0] = rooms.index(every) if rooms else 0
    for axis, name in enumerate("xy", start=1):
        places[:, axis] = player_field(worlds, name)
    return places


def player_field(worlds: Worlds, name: str) -> Any:
    """Of every world, or 0 for a game whose player has no such field."""
    every = worlds.slots["world"]
    return every["player"][name] if name in _fields_in(every, "player") else 0


def statistic(worlds: Worlds, name: str) -> Any:
    """Of every world, or zeros for a game that has no such statistic."""
    every = worlds.slots["world"]
    return every["stats"][name] if name in _fields_in(every, "stats") else np.zeros(len(every))


def _fields_in(every: Any, record: str) -> tuple[str, ...]:
    return (every.dtype[record].names or ()) if record in every.dtype.names else ()


def _share_on_old_ground(path: Floats, cell: float) -> float:
    """The last share of a path, in which it came to no new square of this side."""
    _, firsts = np.unique(path // (1, cell, cell), axis=0, return_index=True)
    return 1 - int(firsts.max()) / len(path)


class Tracer:
    """Call `follow` after each step. `on_room` sees one world early in each room reached."""

    def __init__(
        self,
        worlds: Worlds,
        out: Outputs,
        on_room: Callable[[int, WorldView], None] = lambda room, view: None,
    ) -> None:
        self._worlds, self._headway, self._on_room = worlds, Headway(worlds, out), on_room
        self._places, self._rooms = [places_of(worlds)], set[int]()
        self._traces = [Trace() for _ in worlds.everyone]
        view = worlds.world_view(0)
        self._sources = worlds.game.stats.sources(view.stage.config)
        self._damage = self._damage_so_far()

    def follow(self, stepped: Indices) -> None:
        before, places, damage = self._places[-1], places_of(self._worlds), self._damage_so_far()
        for index, source in np.argwhere(damage > self._damage).tolist():
            room, x, y = before[index].tolist()
            name, is_enemy = self._sources.get(source, ("", True))
            lost, trace = (
                float(damage[index, source] - self._damage[index, source]),
                self._traces[index],
            )
            trace.hits.append(Mark(int(room), x, y, name, lost))
            trace.is_last_hit_an_enemys = is_enemy
        settled = stepped[places[stepped, 0] == before[stepped, 0]]
        self._places.append(places)
        self._note_rooms(settled)
        self._damage = damage
        self._headway.follow()

    def traces(self) -> Sequence[Trace]:
        self._note_rooms(self._worlds.everyone)  # an episode may end in the step that enters a room
        paths, idle = np.array(self._places), self._headway.idle_seconds
        for index, trace in enumerate(self._traces):
            end = self._worlds.world_view(index)
            trace.path = paths[: int(end.slot["steps"]) + 1, index]
            trace.outcome, trace.seconds = end.outcome, to_seconds(end.tick)
            on_old_ground = _share_on_old_ground(trace.path, max(end.size) / _SQUARES_ACROSS)
            trace.idle_seconds = min(float(idle[index]), on_old_ground * trace.seconds)
            if trace.idle_seconds == trace.seconds and not trace.path.any():
                trace.idle_seconds = 0.0  # with no place and no reward, nothing shows a stall
        return self._traces

    def _note_rooms(self, indices: Indices) -> None:
        rooms = self._places[-1][indices, 0].astype(int).tolist()
        for room, index in dict(zip(rooms, indices.tolist(), strict=True)).items():
            if room not in self._rooms:
                self._rooms.add(room)
                self._on_room(room, self._worlds.world_view(index))

    def _damage_so_far(self) -> Any:
        """A column for each source, or else one of all the HP that is gone."""
        every = self._worlds.slots["world"]
        if self._sources:
            return every["damage_from"].copy()
        return np.zeros((len(every), 1)) - np.reshape(player_field(self._worlds, "hp"), (-1, 1))
