"""Rooms as the game draws them, with what happened in each. `maps.html` lays it over them."""

import base64
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from suave_env.balance.places import Room, Spot, TracedEpisodes
from suave_env.balance.report.words import percent
from suave_env.engine.outcome import Outcome
from suave_env.learning.traces import Mark, Trace

WIDTH, MOST_HEIGHT = 920, 620  # of a picture on the page

_WINS_DRAWN, _LOSSES_DRAWN = 1, 2
_LONGEST_PATH = 3  # times the longer side: only its end is drawn
_HEAT_PIXELS = 22  # damage is summed in squares of this side
_JUMP = 0.12  # of the longer side: a path is cut where the player was put elsewhere
_COLUMNS_PER_TICK = 5

Point = tuple[float, float]


@dataclass
class Picture:
    """Lengths are pixels of the page."""

    title: str
    note: str
    image: str
    size: Point
    zoom: Point
    columns: list[tuple[float, int]] = field(default_factory=list)
    rows: list[tuple[float, int]] = field(default_factory=list)
    paths: list[tuple[str, str]] = field(default_factory=list)
    """Each with its kind, "won" or "lost"."""
    damage: list[tuple[float, float, float]] = field(default_factory=list)
    """Each with its radius."""
    deaths: list[Point] = field(default_factory=list)
    stalls: list[Point] = field(default_factory=list)
    pins: list[tuple[float, float, str]] = field(default_factory=list)

    def at(self, x: float, y: float) -> Point:
        """A position on the picture. One outside the map moves to its edge."""
        across, down = np.clip(np.multiply((x, y), self.zoom), 3, np.subtract(self.size, 3))
        return round(float(across), 1), round(float(down), 1)


def of_losses(traced: TracedEpisodes, spots: Sequence[Spot]) -> list[Picture]:
    if not (losses := traced.losses) or not traced.has_places:
        return []
    pictures = []
    total = sum(mark.weight for trace in losses for mark in trace.hits)
    for number, room in traced.rooms.items():
        ended = sum(each.end.room == number for each in losses)
        note = f"{percent(ended / len(losses))} of losses end here"
        if total:
            here = sum(mark.weight for mark in _heat(losses, number))
            note += f", and {percent(here / total)} of their damage"
        picture = of_room(traced, number, room.name, note if len(traced.rooms) > 1 else "")
        picture.pins = [
            (*picture.at(mark.x, mark.y), str(rank))
            for rank, (mark, _) in enumerate(spots, start=1)
            if mark.room == number
        ]
        pictures.append(picture)
    return pictures


def of_room(traced: TracedEpisodes, number: int, title: str, note: str | None = None) -> Picture:
    """With the losses' damage and ends, and some paths. The note is by default the room's name."""
    room, losses = traced.rooms[number], traced.losses
    picture = _picture(traced, room, title, room.name if note is None else note)
    total = sum(mark.weight for trace in losses for mark in trace.hits)
    _add_damage(picture, _heat(losses, number), total)
    wins = [each for each in traced.traces if each.outcome is Outcome.WON]
    ended = [each for each in losses if each.end.room == number]
    for kind, traces in (("won", wins[:_WINS_DRAWN]), ("lost", _typical(ended))):
        picture.paths += [(kind, _line(picture, each, number)) for each in traces]
    for trace in ended:
        is_dead = trace.outcome is Outcome.DIED
        (picture.deaths if is_dead else picture.stalls).append(picture.at(*trace.end[1:3]))
    return picture


def of_furthest(traced: TracedEpisodes, subject: str) -> list[Picture]:
    """The room in which a search's best try ended."""
    (trace,) = traced.traces
    if not traced.has_places or (room := traced.rooms.get(trace.end.room)) is None:
        return []
    title = f"{subject}, {room.name}" if room.name else subject
    picture = _picture(traced, room, title, "the try that got furthest")
    picture.paths.append(("lost", _line(picture, trace, trace.end.room)))
    picture.stalls.append(end := picture.at(*trace.end[1:3]))
    picture.pins.append((*end, "!"))
    return [picture]


def of_win(traced: TracedEpisodes, subject: str) -> list[Picture]:
    """The last room of its one episode."""
    (trace,) = traced.traces
    if not traced.has_places or (room := traced.rooms.get(trace.end.room)) is None:
        return []
    title = f"{subject}: {room.name}" if room.name else subject
    picture = _picture(traced, room, title, f"a win in {trace.seconds:.0f} s")
    picture.paths.append(("won", _line(picture, trace, trace.end.room)))
    hits = _heat([trace], trace.end.room)
    _add_damage(picture, hits, 10 * sum(hit.weight for hit in hits))
    return [picture]


def _picture(traced: TracedEpisodes, room: Room, title: str, note: str) -> Picture:
    (width, height), (kind, content) = room.size, room.image or ("png", b"")
    zoom = min(WIDTH / width, MOST_HEIGHT / height)
    image = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    picture = Picture(title, note, image, (round(width * zoom), round(height * zoom)), (zoom, zoom))
    if traced.has_tiles:
        every = _COLUMNS_PER_TICK * (1 if zoom > 6 else 2)
        picture.columns, picture.rows = (
            [
                (round((number - 0.5) * zoom, 1), number)
                for number in range(every, int(side) + 1, every)
            ]
            for side in room.size
        )
    return picture


def _heat(losses: Sequence[Trace], room: int) -> list[Mark]:
    return [hit for trace in losses for hit in trace.hits if hit.room == room]


def _add_damage(picture: Picture, hits: Sequence[Mark], total: float) -> None:
    squares: Counter[Point] = Counter()
    for hit in hits:
        x, y = (
            value // _HEAT_PIXELS * _HEAT_PIXELS + _HEAT_PIXELS / 2
            for value in picture.at(hit.x, hit.y)
        )
        squares[x, y] += hit.weight  # type: ignore[assignment]
    picture.damage = [
        (x, y, round(min(26, 2.5 + 60 * (hp / total) ** 0.5), 1)) for (x, y), hp in squares.items()
    ]


def _typical(losses: Sequence[Trace]) -> list[Trace]:
    """The losses whose length is nearest the median."""
    median = np.median([each.seconds for each in losses] or 0)
    return sorted(losses, key=lambda each: abs(each.seconds - median))[:_LOSSES_DRAWN]


def _line(picture: Picture, trace: Trace, room: int) -> str:
    """The commands of an SVG path."""
    places, side = trace.path[trace.path[:, 0] == room, 1:] * picture.zoom, max(picture.size)
    gaps = np.linalg.norm(np.diff(places, axis=0, prepend=places[:1]), axis=1)
    is_cut = gaps > min(_JUMP * side, 6 * np.quantile(gaps[gaps > 0], 0.9) if gaps.any() else 0)
    to_go = np.cumsum(gaps[::-1])[::-1]
    drawn = np.flatnonzero((gaps > 0) & (to_go < _LONGEST_PATH * side))
    is_cut[drawn[:1]] = True
    return "".join(
        f"{'M' if cut else 'L'}{x:.0f} {y:.0f}"
        for (x, y), cut in zip(places[drawn], is_cut[drawn], strict=True)
    )
