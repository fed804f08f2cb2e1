"""The names that reports give to places in a segment, such as "the second gap"."""

from typing import Any

from suave_env.games.alchemist.layouts import tour_of
from suave_env.games.alchemist.navigation.leaps import Leap
from suave_env.games.alchemist.navigation.pilot import BLOCK_LEAP, DASH_LEAP
from suave_env.games.alchemist.settings import Config
from suave_env.kit import TextMap, length

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_NEAR = 2.5  # tiles
_GOALS = {"S": "the switch", "B": "a battery", "X": "the gateway", "U": "the gateway"}


def segment_of(worlds: Any) -> Any:
    return worlds["segment"]


def map_of(config: Config, segment: int) -> str:
    return str(config.level.segments[segment])


def landmark(config: Config, segment: int, x: float, y: float) -> str:
    """Name the goal or leap of the route nearest to (x, y), or "" if none is near."""
    drawn = config.maps[map_of(config, segment)]
    distances: dict[str, float] = {}
    counted: dict[str, list[set[Any]]] = {}
    for (column, row), leaps in tour_of(drawn, config):
        glyph = drawn.rows[row][column]
        goal = _GOALS.get(glyph) or f"the {config.legend[glyph]}"
        distances[goal] = min(length(column + 0.5 - x, row + 1 - y), distances.get(goal, _NEAR))
        for leap in leaps or ():
            sort, ends = _sort_of(leap, drawn), {leap.take_off, leap.landing}
            if ends not in (earlier := counted.setdefault(sort, [])):
                earlier.append(ends)
                name = (
                    f"the {_ORDINALS[len(earlier) - 1]} {sort}"
                    if len(earlier) <= len(_ORDINALS)
                    else f"{sort} {len(earlier)}"
                )
                distances[name] = _distance(leap, x, y, sort == "gap")
    nearest = min(distances, key=distances.__getitem__)
    return nearest if distances[nearest] < _NEAR else ""


def _sort_of(leap: Leap, drawn: TextMap) -> str:
    kind, (x, y), (to_x, to_y) = leap
    between = range(min(x, to_x) + 1, max(x, to_x))
    falls = ("".join(row[column] for row in drawn.rows[max(y, to_y) :]) for column in between)
    if kind == DASH_LEAP or any(fall.lstrip(".:")[:1] in ("~", "") for fall in falls):
        return "gap"
    return "wall" if kind == BLOCK_LEAP else "drop" if to_y > y else "jump"


def _distance(leap: Leap, x: float, y: float, is_gap: bool) -> float:
    """The distance from (x, y) to the box that a leap spans. A gap's box has no bottom."""
    (left, right), (top, bottom) = map(sorted, zip(leap.take_off, leap.landing, strict=True))
    below = 0.0 if is_gap else y - bottom - 1
    return length(max(left + 0.5 - x, x - right - 0.5, 0.0), max(top - 2 - y, below, 0.0))
