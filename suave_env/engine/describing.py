"""Reading the parts of a world as plain data, for scenes, totals and checksums."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from numpy.typing import NDArray

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.records import Array, named_values
from suave_env.parts.tiles import Grid, cell_count

T = TypeVar("T")


def live(pool: Array[T], count: int) -> list[T]:
    return [pool[i] for i in range(count)]


def place_of(thing: Any) -> dict[str, Any]:
    return {"x": float(thing.x), "y": float(thing.y)}


def course_of(thing: Any) -> dict[str, Any]:
    """Its place, and its velocity per second."""
    vx, vy = float(thing.vx) * TICKS_PER_SECOND, float(thing.vy) * TICKS_PER_SECOND
    return place_of(thing) | {"vx": vx, "vy": vy}


def aim_of(hero: Any) -> dict[str, Any]:
    return {"aim_x": float(hero.aim_x), "aim_y": float(hero.aim_y)}


def rows_of(grid: Grid) -> NDArray[Any]:
    """The tiles by row and column, without the ring."""
    cells: Any = grid.cells
    rows: NDArray[Any] = cells[: cell_count(grid)].reshape(-1, grid.stride)[1:-1, 1:-1]
    return rows


def values_of(things: Iterable[Any], *fields: str) -> list[float]:
    return [thing[field] for thing in things for field in fields]


def totals(ledger: Any, kinds: Iterable[str], others: Mapping[str, int]) -> dict[str, int | float]:
    """A ledger's `stats`, and its `damage_from` each kind and each other source at its index."""
    lost = ledger["damage_from"].tolist()
    stats = named_values(ledger["stats"])
    stats |= {key: round(total, 3) for key, total in stats.items() if type(total) is float}
    stats |= {f"damage_from_{kind}": hp for kind, hp in zip(kinds, lost, strict=False)}
    return stats | {f"damage_from_{source}": lost[index] for source, index in others.items()}
