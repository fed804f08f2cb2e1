"""A map's goals in order, and the route to each from every foothold (a tile to stand in)."""

import heapq
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import takewhile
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

    def leaps_from(self, start: Place) -> list[Leap]:
        """The leaps from `start` to the goal. The last is `NO_LEAP`, at the place that meets it."""
        leaps = [self.legs[start].leap]
        while leaps[-1].kind != NO_LEAP:
            leaps.append(self.legs[leaps[-1].landing].leap)
        return leaps


@lru_cache(maxsize=1024)
def find_routes(drawn: TextMap, movement: Movement, vital: str, shot_range: float) -> list[Route]:
    """The route to each goal: the switch, then the others by distance, then the gateway.

    `vital` has the letters of the enemies that must die. Routes ignore enemies, and assume that
    every power is enabled.
    """
    [start], tester = drawn.find("@"), LeapTester(drawn, movement, doors_open=True)
    between = sorted(drawn.find("B" + vital), key=lambda place: abs(place[0] - start[0]))
    routes = []
    for place in [*drawn.find("S"), *between, *drawn.find("XU")]:
        mark = MARKS.get(drawn.rows[place[1]][place[0]], Mark.ENEMY)
        own = LeapTester(drawn, movement, doors_open=False) if mark is Mark.SWITCH else tester
        route = Route(mark, place, _legs_to(own, _ends(own, mark, place, shot_range)))
        if start not in route.legs:  # a released id must keep the routes that it has
            _search_on(own, route, shot_range)
        routes.append(route)
        start = route.leaps_from(start)[-1].landing if start in route.legs else start
    return routes


def route_to_deer(drawn: TextMap, movement: Movement) -> Route:
    [place] = drawn.find("E")
    return Route(Mark.DEER, place, _legs_to(LeapTester(drawn, movement, doors_open=True), [place]))


def _ends(tester: LeapTester, mark: int, place: Place, shot_range: float) -> list[Place]:
    """The footholds from which a goal can be met."""
    footholds, (x, y) = sorted(tester.footholds), place
    if mark == Mark.SWITCH:
        return [each for each in footholds if _has_shot(tester, each, place, shot_range)]
    if mark == Mark.ENEMY:
        return [each for each in footholds if each[1] == y and 1 <= abs(each[0] - x) <= 2]
    return [place]


def _has_shot(tester: LeapTester, start: Place, switch: Place, shot_range: float) -> bool:
    """Whether a shot from `start` hits `switch`, along one of the eight keyboard directions."""
    dx, dy = switch[0] - start[0], switch[1] - start[1]
    is_keyed = dx == 0 or dy == 0 or abs(dx) == abs(dy)
    is_near = 2 <= length(dx, dy) <= shot_range - 1
    x, y = start[0] + 0.5, start[1] + 1 - 0.5 * HEIGHT
    return is_keyed and is_near and trace(tester.grid, x, y, dx, dy, STOPS_SHOTS)[1] == NO_CELL


def _has_jump_shot(tester: LeapTester, start: Place, target: Place, shot_range: float) -> bool:
    x, y = start
    for up in takewhile(lambda up: tester.is_open(x, y - up), range(tester.rise + 1)):
        if _has_shot(tester, (x, y - up), target, shot_range):
            return True
    return False


def _legs_to(tester: LeapTester, ends: list[Place]) -> dict[Place, Leg]:
    legs: dict[Place, Leg] = {}
    frontier = [(0, end, Leap(NO_LEAP, end, end)) for end in ends]
    _spread(tester, legs, frontier, lambda place: tester.leaps_to.get(place, ()), tester.can_make)
    return legs


def _search_on(tester: LeapTester, route: Route, shot_range: float) -> None:
    """Add legs where there are none, by a slower search that takes any leap that ends on the route.

    A goal that can be shot may then also be shot from a jump.
    """

    def ends_on_route(leap: Leap) -> bool:
        return all(landing in route.legs for landing in tester.landings(leap))

    def arriving(place: Place) -> list[Leap]:
        return [leap for leap in tester.every_leap_to(place) if leap.take_off not in route.legs]

    frontier = [
        (leg.steps + leap.cost, leap.take_off, leap)
        for place, leg in route.legs.items()
        for leap in arriving(place)
    ]
    _spread(tester, route.legs, frontier, arriving, ends_on_route)
    if route.mark in (Mark.SWITCH, Mark.ENEMY):
        ends = [
            at for at in tester.footholds if _has_jump_shot(tester, at, route.place, shot_range)
        ]
        frontier = [(0, end, Leap(NO_LEAP, end, end)) for end in ends]
        _spread(tester, route.legs, frontier, arriving, ends_on_route)


def _spread(
    tester: LeapTester,
    legs: dict[Place, Leg],
    frontier: list[tuple[int, Place, Leap]],
    arriving: Callable[[Place], Iterable[Leap]],
    can_make: Callable[[Leap], bool],
) -> None:
    """Dijkstra's search from the goal, which tries a leap only when it would be the best way."""
    heapq.heapify(frontier)
    while frontier:
        steps, (x, y), leap = heapq.heappop(frontier)
        is_untried = leap.kind != NO_LEAP and (x, y) == leap.take_off
        if (x, y) in legs or (is_untried and not can_make(leap)):
            continue
        legs[x, y] = Leg(steps, leap)
        for beside in tester.footholds.intersection([(x - 1, y), (x + 1, y)]):
            heapq.heappush(frontier, (steps + 1, beside, leap))
        for each in arriving((x, y)):
            heapq.heappush(frontier, (steps + each.cost, each.take_off, each))
