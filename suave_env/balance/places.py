"""Where on its maps a level is lost, and what to call those places."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from suave_env.balance.jobs import Cell
from suave_env.engine.config.maps import MappedConfig
from suave_env.engine.outcome import Outcome
from suave_env.engine.progression import CarryKeys
from suave_env.envs.arguments import Interface
from suave_env.envs.replays.replay import Replay
from suave_env.envs.tasks import Task
from suave_env.envs.world_view import WorldView
from suave_env.envs.worlds import Worlds
from suave_env.learning.episodes import play_to_the_end, started_batch
from suave_env.learning.protocol import worlds_of
from suave_env.learning.traces import Mark, Trace, Tracer, player_field
from suave_env.registry import load_game, load_view

STALLS, TIMEOUTS, FAILURES = "stalls", "timeouts", "failed goals"

_SPOT_TILES, _SPOT_SHARE = 3.5, 0.14  # a spot's radius, or else as a share of the longer side
_ABOVE_THE_FLOOR = 0.01  # feet that stand on a tile belong to the row above it
_TICKS_PER_LOOK = 4
_THIRDS = (
    ("the top left", "the top", "the top right"),
    ("the left side", "the middle", "the right side"),
    ("the bottom left", "the bottom", "the bottom right"),
)


class Room(NamedTuple):
    name: str
    """The map's name. It is empty in a game without named maps."""
    size: tuple[float, float]
    image: tuple[str, bytes] | None
    """The type and content of its picture's file."""


class Spot(NamedTuple):
    """A place at which many episodes end in the same way."""

    mark: Mark
    count_of_losses: int


@dataclass
class TracedEpisodes:
    """Episodes of one cell with the player's path and hits, and the rooms that they visit."""

    cell: Cell
    has_pictures: bool
    rooms: dict[int, Room] = field(default_factory=dict)
    """By number, in the order in which they were entered."""
    traces: Sequence[Trace] = ()
    has_places: bool = True

    @classmethod
    def of_seeds(
        cls,
        cell: Cell,
        seeds: Sequence[int],
        *,
        pictures: bool = False,
        carries: Sequence[CarryKeys | None] = (),
    ) -> "TracedEpisodes":
        traced = cls(cell, pictures)
        with cell.player.here() as agent:
            envs, out = started_batch(agent, cell.config, cell.level, cell.skill, seeds, carries)
            tracer = Tracer(worlds_of(envs), out, traced._note)
            play_to_the_end(agent, envs, out, lambda stepped, _: tracer.follow(stepped))
        return traced._finish(tracer, worlds_of(envs))

    @classmethod
    def of_actions(
        cls, cell: Cell, seed: int, actions: list[Any], *, pictures: bool
    ) -> "TracedEpisodes":
        traced = cls(cell, pictures)
        with cell.player.here() as agent:
            envs, out = started_batch(agent, cell.config, cell.level, None, [seed])
        tracer = Tracer(worlds := worlds_of(envs), out, traced._note)
        for action in actions:
            worlds.step(worlds.everyone, worlds.actions.decode(np.array([action])), out)
            tracer.follow(worlds.everyone)
        return traced._finish(tracer, worlds)

    @classmethod
    def of_replays(cls, cell: Cell, replays: Sequence[Replay]) -> "TracedEpisodes":
        """They must have been played under the cell's rules."""
        traced, game = cls(cell, True), load_game(cell.config.game)
        task = Task(game, cell.level, cell.config, None)
        worlds = Worlds(game, Interface(frame_skip=1), [task] * len(replays))
        commands = np.zeros((max(each.ticks for each in replays), len(replays)), np.int64)
        for index, replay in enumerate(replays):
            worlds.reset(np.array([index]), [replay.seed], {"carry": replay.carry})
            commands[: replay.ticks, index] = replay._commands
        worlds.look(worlds.everyone, out := worlds.outputs())
        tracer = Tracer(worlds, out, traced._note)
        for start in range(0, len(commands), _TICKS_PER_LOOK):
            running = worlds.everyone[~out.reports["terminated"]]
            for own in commands[start : start + _TICKS_PER_LOOK]:
                worlds.step(running, own, out)
            tracer.follow(running)
        return traced._finish(tracer, worlds)

    @property
    def losses(self) -> list[Trace]:
        return [each for each in self.traces if each.outcome is not Outcome.WON]

    @property
    def has_tiles(self) -> bool:
        """Whether positions are in tiles, so that x is a column of the map."""
        return isinstance(self.cell.config, MappedConfig) and bool(self._game.rooms)

    def ending(self, trace: Trace) -> Mark:
        """Where a loss ended, with its cause in the plural."""
        end = trace.end
        own = self._game.rooms.deaths if self._game.rooms else {}
        if trace.outcome is Outcome.DIED and end.cause in own:
            return end._replace(cause=own[end.cause])
        if trace.has_stalled:
            return end._replace(cause=STALLS)
        if trace.outcome is Outcome.DIED:
            return end._replace(cause=f"deaths by {end.cause}" if end.cause else "deaths")
        return end._replace(cause=TIMEOUTS if trace.outcome is Outcome.TIMEOUT else FAILURES)

    def spots(self, losses: Sequence[Trace], most: int) -> list[Spot]:
        """The places where most of these losses end. A spot with mixed causes says "deaths"."""
        left, spots = [self.ending(each) for each in losses], list[Spot]()
        while left and len(spots) < most:
            crowd = max((self._near(mark, left) for mark in left), key=len)
            (cause, count), *_ = Counter(mark.cause for mark in crowd).most_common(1)
            x, y = np.median([(mark.x, mark.y) for mark in crowd], axis=0).tolist()
            centre = Mark(crowd[0].room, x, y, cause if 3 * count >= 2 * len(crowd) else "deaths")
            spots.append(Spot(centre, len(crowd)))
            left = [mark for mark in left if mark not in crowd]
        return spots

    @cached_property
    def _is_on_rails(self) -> bool:
        """Whether the player only moves up and down, so that a position names no place."""
        spans = np.ptp(np.concatenate([each.path[:, 1:] for each in self.traces]), axis=0)
        return bool(spans[0] == 0 < spans[1]) and not self.has_tiles

    def where(self, mark: Mark) -> str:
        """Such as "at the second gap of `piers`, column 31". It may be empty."""
        rooms, room = self._game.rooms, self.rooms.get(mark.room)
        if room is None or not self.has_places or self._is_on_rails:
            return f"in `{room.name}`" if room and room.name else ""
        config = self.cell.config.for_level(self.cell.level)
        own = rooms.landmark(config, *mark[:3]) if rooms and rooms.landmark else ""
        column, row = (
            int(np.clip(value / side, 0, 0.999) * (side if self.has_tiles else 3))
            for value, side in zip((mark.x, mark.y - _ABOVE_THE_FLOOR), room.size, strict=True)
        )
        if not self.has_tiles:
            spot = f"at {own}" if own else f"near {_THIRDS[row][column]}"
            return f"{spot} of `{room.name}`" if room.name else spot
        if own:
            return f"at {own} of `{room.name}`, column {column + 1}"
        return f"in `{room.name}` near column {column + 1}, row {row + 1}"

    @property
    def _game(self) -> Any:
        return load_game(self.cell.config.game)

    def _near(self, mark: Mark, marks: list[Mark]) -> list[Mark]:
        """The marks near `mark` that have the same kind of cause."""
        size = self.rooms[mark.room].size if mark.room in self.rooms else (0, 0)
        radius = _SPOT_TILES if self.has_tiles else _SPOT_SHARE * max(size)
        return [
            other
            for other in marks
            if (other.room, other.cause.split()[0]) == (mark.room, mark.cause.split()[0])
            and (other.x - mark.x) ** 2 + (other.y - mark.y) ** 2 <= radius**2
        ]

    def _finish(self, tracer: Tracer, worlds: Worlds) -> Self:
        self.traces = tracer.traces()
        self.has_places = isinstance(player_field(worlds, "x"), np.ndarray)
        return self

    def _note(self, room: int, view: WorldView) -> None:
        name = view.game.rooms.name(view.stage.config, room) if view.game.rooms else ""
        image = load_view(view.game.name).room_image(view) if self.has_pictures else None
        self.rooms[room] = Room(name, view.size, image)
