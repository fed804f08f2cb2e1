"""A segment as the rules read it: its tiles, what stands on them, and the ways to its goals."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Any

import numpy as np

from suave_env.games.alchemist import terrain
from suave_env.games.alchemist.navigation.leaps import Leap, Movement, Place, movement_of
from suave_env.games.alchemist.navigation.routes import Route, find_routes, route_to_deer
from suave_env.games.alchemist.settings import MAX_SEGMENTS, Config
from suave_env.games.alchemist.terrain import MARKS, Mark
from suave_env.games.alchemist.world import NO_GOAL
from suave_env.kit import Array, Record, Spot, TextMap, derived, dtype_of, fill
from suave_env.parts.paths import Short
from suave_env.parts.tiles import MAX_CELLS, Grid, cell_of

NO_WAY = 30_000


class Placement(Spot):
    mark: int
    goal: int


class Step(Record):
    """The next move from one foothold toward a goal."""

    steps: Short
    leap: Short
    take_off: Short  # cells
    landing: Short


class Goal(Spot):
    mark: int
    way: Annotated[Array[Step], terrain.MAX_FOOTHOLDS + 1]  # the first stands for any other cell


class Layout(Record):
    start: int  # a cell
    switch: int  # these two are goals
    gateway: int
    has_deer: bool
    portal_count: int
    portals: Annotated[Array[Spot], terrain.MAX_PORTALS]
    placement_count: int
    goal_count: int
    placements: Annotated[Array[Placement], terrain.MAX_MARKS]
    grid: Grid
    foothold_of: Annotated[Array[Short], MAX_CELLS]
    goals: Annotated[Array[Goal], terrain.MAX_GOALS]
    deer: Goal


class ConfigWithLayouts(Config):
    """The config with its maps' routes. Finding those takes rules that import `settings.py`."""

    @derived
    def layouts(self) -> Annotated[Sequence[Layout], MAX_SEGMENTS]:
        return [layout_of(self.maps[name], self) for name in self.level.segments]

    @derived
    def sockets(self) -> Annotated[Sequence[int], MAX_SEGMENTS]:
        """For each segment with a guard, the batteries on the way to it since any other guard."""
        sockets, carried = [], 0
        for name in self.level.segments:
            carried += len(self.maps[name].find("B"))
            sockets.append(carried if self.maps[name].find("U") else 0)
            carried -= sockets[-1]
        return sockets

    def find_warnings(self, level: int) -> list[str]:
        return [
            f"no route was found to the {self.maps[name].rows[row][column]} at column "
            f"{column + 1}, row {row + 1} of the map {name}. A person may still find a way, but "
            "agents have no guide there"
            for name in dict.fromkeys(self.level.segments)
            for column, row in unreached_goals(self.maps[name], self)[:1]
        ]


Params = ConfigWithLayouts
"""One level's config as the rules read it: times in ticks, and speeds in tiles per tick."""


def layout_of(drawn: TextMap, config: Config) -> Any:
    kinds = list(config.enemies)
    letters = tuple((key, Mark.ENEMY + kinds.index(name)) for key, name in config.legend.items())
    return _layout(drawn, letters, *_route_settings(config))


def tour_of(drawn: TextMap, config: Config) -> Iterator[tuple[Place, list[Leap] | None]]:
    """Each goal in turn, with the leaps that lead to it, or None if no route does."""
    [place] = drawn.find("@")
    for route in find_routes(drawn, *_route_settings(config)):
        if place in route.legs:
            *leaps, (_, _, place) = route.leaps_from(place)
            yield route.place, leaps
        else:
            yield route.place, None


def unreached_goals(drawn: TextMap, config: Config) -> list[Place]:
    return [goal for goal, leaps in tour_of(drawn, config) if leaps is None]


def _route_settings(config: Config) -> tuple[Movement, str, float]:
    vital = "".join(key for key, name in config.legend.items() if config.enemies[name].vital)
    return movement_of(config), vital, min(config.shot.range)


@lru_cache(maxsize=128)
def _layout(
    drawn: TextMap,
    letters: tuple[tuple[str, int], ...],
    movement: Movement,
    vital: str,
    shot_range: float,
) -> Any:
    layout = np.zeros(1, dtype_of(Layout))[0]
    grid = terrain.plain_grid(drawn, doors_open=False)
    goals = find_routes(drawn, movement, vital, shot_range)
    fill(layout.grid, **vars(grid))
    fill(layout, switch=NO_GOAL, gateway=NO_GOAL, goal_count=len(goals))
    numbers = {place: number for number, place in enumerate(terrain.footholds_of(drawn), start=1)}
    layout.foothold_of[[cell_of(grid, *place) for place in numbers]] = list(numbers.values())
    for index, route in enumerate(goals):
        _store_route(layout.goals[index], route, grid, numbers)
    if drawn.find("E"):
        _store_route(layout.deer, route_to_deer(drawn, movement), grid, numbers)
    goal_at, marks = {goal.place: index for index, goal in enumerate(goals)}, MARKS | dict(letters)
    for place in drawn.find(marks):
        mark = marks[drawn.rows[place[1]][place[0]]]
        _place(layout, mark, cell_of(grid, *place), _feet(place), goal_at.get(place, NO_GOAL))
    return layout


def _store_route(goal: Any, route: Route, grid: Grid, numbers: dict[Place, int]) -> None:
    fill(goal, mark=route.mark, **_feet(route.place))
    goal.way["steps"] = NO_WAY
    goal.way[[numbers[place] for place in route.legs]] = [
        (min(steps, NO_WAY - 1), kind, cell_of(grid, *take_off), cell_of(grid, *landing))
        for steps, (kind, take_off, landing) in route.legs.values()
    ]


def _place(layout: Any, mark: int, cell: int, feet: dict[str, float], goal: int) -> None:
    fill(layout.placements[layout.placement_count], mark=mark, goal=goal, **feet)
    layout.placement_count += 1
    if mark == Mark.START:
        layout.start = cell
    elif mark == Mark.SWITCH:
        layout.switch = goal
    elif mark in (Mark.GATEWAY, Mark.GUARD):
        layout.gateway = goal
    elif mark == Mark.DEER:
        layout.has_deer = True
    elif mark == Mark.PORTAL:
        fill(layout.portals[layout.portal_count], **feet)
        layout.portal_count += 1


def _feet(place: Place) -> dict[str, float]:
    return {"x": place[0] + 0.5, "y": place[1] + 1.0}
