"""What the scenes of all games share: their keys, and checks of where and how much."""

from typing import Annotated, Any

from suave_env.engine.clock import to_ticks
from suave_env.engine.config.sections import ConfigKeyError, Key, Section, not_allowed
from suave_env.engine.config.values import MAX_TIME_LIMIT, Coordinate, TimeLimit, number
from suave_env.engine.records import fill
from suave_env.parts.tiles import Grid, cell_at, has

Timer = Annotated[float, number(0, MAX_TIME_LIMIT + 1)]
Quantity = Annotated[float, number(0, 1e12)]


class AnyScene(Section):
    """A game's scene extends this. The engine sets `time_left`."""

    time_left: TimeLimit | None = None


class Placed(Section):
    x: Coordinate
    y: Coordinate


class MaybePlaced(Section):
    """Something that has a place of its own if the scene gives it none."""

    x: Coordinate | None = None
    y: Coordinate | None = None


def on_map(
    grid: Grid, x: float, y: float, key: Key, solid: int = 0, side: float = 1.0
) -> tuple[float, float]:
    """A point of the map that is on no tile with a flag of `solid`. `side` is a tile's."""
    for axis, value, extent in (("x", x, grid.width * side), ("y", y, grid.height * side)):
        if not 0 <= value < extent:
            raise not_allowed((*key, axis), value, f"on the map: 0 or more, and under {extent:g}")
    if has(grid, cell_at(grid, x / side, y / side), solid):
        raise ConfigKeyError(key, f"({x:g}, {y:g}) is inside a tile that blocks it")
    return x, y


def ticks_if_given(seconds: float | None) -> int | None:
    return None if seconds is None else to_ticks(seconds)


def fill_given(record: object, **values: object) -> None:
    """Set the fields for which a scene gives a value."""
    fill(record, **{name: value for name, value in values.items() if value is not None})


def check_at_most(key: Key, given: float | None, most: float, reason: str) -> None:
    if given is not None and given > most:
        raise not_allowed(key, given, f"at most {most:g}, {reason}")


def set_hp(enemy: Any, hp: float | None) -> None:
    """More than its kind has becomes its full HP."""
    if hp is not None:
        enemy.hp, enemy.max_hp = hp, max(hp, enemy.max_hp)
