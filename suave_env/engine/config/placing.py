"""Checking where a scene puts things on a tile map."""

from typing import Annotated

from suave_env.engine.clock import to_ticks
from suave_env.engine.config.sections import Key, KeyFaultError, Section, not_allowed
from suave_env.engine.config.values import MAX_TIME_LIMIT, Coordinate, number
from suave_env.engine.records import fill
from suave_env.engine.tiles import Grid, cell_at, has

Timer = Annotated[float, number(0, MAX_TIME_LIMIT + 1)]
Quantity = Annotated[float, number(0, 1e12)]


class Placed(Section):
    x: Coordinate
    y: Coordinate


def on_map(
    grid: Grid, x: float, y: float, key: Key, solid: int = 0, side: float = 1.0
) -> tuple[float, float]:
    """A point of the map that is on no tile with a flag of `solid`. `side` is a tile's."""
    for axis, value, extent in (("x", x, grid.width * side), ("y", y, grid.height * side)):
        if not 0 <= value < extent:
            raise not_allowed((*key, axis), value, f"on the map: 0 or more, and under {extent:g}")
    if has(grid, cell_at(grid, x / side, y / side), solid):
        raise KeyFaultError(key, f"({x:g}, {y:g}) is inside a tile that blocks it")
    return x, y


def ticks_if_given(seconds: float | None) -> int | None:
    return None if seconds is None else to_ticks(seconds)


def fill_given(record: object, **values: object) -> None:
    """Set the fields for which a scene gives a value."""
    fill(record, **{name: value for name, value in values.items() if value is not None})
