"""A map's goals in order, and the route to each from every foothold (a tile to stand in)."""

import heapq
from functools import lru_cache
from typing import NamedTuple

from suave_env.games.alchemist.navigation.leaps import Leap, LeapTester, Movement, Place
from suave_env.games.alchemist.navigation.pilot import NO_LEAP
from suave_env.games.alchemist.terrain import MARKS, STOPS_SHOTS, Mark
from suave_env.games.alchemist.world import HEIGHT
from suave_env.kit import TextMap, length
from suave_env.parts.tiles import NO_CELL, trace


class Leg(NamedTuple):
    steps: int  # to the goal
    leap: Leap


class Route(NamedTuple):
    mark: int
    place: Place
    legs: dict[Place, Leg]


@lru_cache(maxsize=256)
def find_routes(drawn: TextMap, movement: Movement, vital: str, shot_range: float) -> list[Route]:
    """The switch comes first and the gateway last, and the rest go by distance from the start.

    `vital` has the letters of the enemies that must die. Routes take no account of a power that is
    switched off, or of any enemy.
    """
    [(start, _)], tester = drawn.find("@"), LeapTester(drawn, movement, doors_open=True)
    between = sorted(drawn.find("B" + vital), key=lambda place: abs(place[0] - start))
    goals = []
    for place in [*drawn.find("S"), *between, *drawn.find("XU")]:
        mark = MARKS.get(drawn.rows[place[1]][place[0]], Mark.ENEMY)
        own = LeapTester(drawn, movement, doors_open=False) if mark is Mark.SWITCH else tester
        goals.append(Route(mark, place, _legs_to(own, _ends(own, mark, place, shot_range))))
    return goals


def _ends(tester: LeapTester, mark: Mark, place: Place, shot_range: float) -> list[Place]:
    """The footholds from which a goal can be met."""
    footholds, (x, y) = [each for platform in tester.platforms for each in platform], place
    if mark is Mark.SWITCH:
        return [each for each in footholds if _has_shot(tester, each, place, shot_range)]
    if mark is Mark.ENEMY:
        return [each for each in footholds if each[1] == y and 1 <= abs(each[0] - x) <= 2]
    return [place]


def _has_shot(tester: LeapTester, start: Place, switch: Place, shot_range: float) -> bool:
    """Along one of the eight directions that keys can give."""
    dx, dy = switch[0] - start[0], switch[1] - start[1]
    is_keyed = dx == 0 or dy == 0 or abs(dx) == abs(dy)
    is_near = 2 <= length(dx, dy) <= shot_range - 1
    x, y = start[0] + 0.5, start[1] + 1 - 0.5 * HEIGHT
    return is_keyed and is_near and trace(tester.grid, x, y, dx, dy, STOPS_SHOTS)[1] == NO_CELL


def _legs_to(tester: LeapTester, ends: list[Place]) -> dict[Place, Leg]:
    """Dijkstra's search from the ends, which tries a leap only when it would be the best way."""
    footholds = {each for platform in tester.platforms for each in platform}
    legs: dict[Place, Leg] = {}
    frontier = [(0, end, Leap(NO_LEAP, end, end)) for end in sorted(ends)]
    while frontier:
        steps, (x, y), leap = heapq.heappop(frontier)
        is_untried = leap.kind != NO_LEAP and (x, y) == leap.take_off
        if (x, y) in legs or (is_untried and not tester.can_make(leap)):
            continue
        legs[x, y] = Leg(steps, leap)
        for beside in footholds.intersection([(x - 1, y), (x + 1, y)]):
            heapq.heappush(frontier, (steps + 1, beside, leap))
        for arriving in tester.leaps_to.get((x, y), ()):
            heapq.heappush(frontier, (steps + arriving.cost, arriving.take_off, arriving))
    return legs
