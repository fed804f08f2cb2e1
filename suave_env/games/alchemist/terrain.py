"""A segment's map: its tiles and marks, the checks on it, and where the player can stand."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from suave_env.kit import Glyphs, Key, MapError, TextMap, rule
from suave_env.parts.tiles import MAX_CELLS, Grid, cell_of, centre_of, lay_out

AIR = 0
SOLID = 1
PLANK = 2  # stood on from above, and passed through from below
HURTS = 4
WARD = 8  # no block can be made here
STOPS_SHOTS = 16
OPENS = 32
MADE = 64

WALL = SOLID | STOPS_SHOTS
DOOR = WALL | OPENS
BLOCK = WALL | MADE
FOOTING = SOLID | PLANK

TILES = {".": AIR, "#": WALL, "=": PLANK, "~": HURTS, ":": WARD, "%": SOLID, "D": DOOR}
"""`%` is a grate, which shots pass through."""

MAX_ENEMIES = 64
MAX_ITEMS = 32
MAX_PORTALS = 4
MAX_GOALS = 8
MAX_MARKS = 128
MAX_FOOTHOLDS = 1024


class Mark(IntEnum):
    """What stands on a tile of air. An enemy's mark is `ENEMY` plus its kind."""

    POTION = 0  # the items come first, in the order of `Item.mark`'s names
    HEART = 1
    BATTERY = 2
    START = 3
    GATEWAY = 4
    GUARD = 5
    SWITCH = 6
    DEER = 7
    PORTAL = 8
    GENERATOR = 9
    ENEMY = 10


MARKS = dict(zip("+HB@XUSEPG", Mark, strict=False))
"""The eruption guard is the gateway of the level that ends at it. A generator is scenery."""

GLYPHS = Glyphs(
    tiles={
        ".": "Air", "#": "Ground", "=": "Plank", "~": "Hazard", ":": "Ward against blocks",
        "%": "Grate", "D": "Door",
    },
    marks={
        "@": "The hero", "X": "Gateway", "+": "Potion", "H": "Heart", "S": "Switch for the doors",
        "B": "Battery", "U": "Eruption guard", "E": "The deer", "P": "Portal for hordes",
        "G": "Generator",
    },
    unique="@XUSE",
    blank=f"{'.' * 36}\n" * 12 + f"..@{'.' * 30}X..\n" + f"{'#' * 36}\n" * 3,
)  # fmt: skip


@rule
def side_of(dx: float) -> float:
    return 1.0 if dx > 0.0 else -1.0


@rule
def feet_on(grid: Grid, cell: int) -> tuple[float, float]:
    """The middle of a cell's floor."""
    x, y = centre_of(grid, cell)
    return x, y + 0.5


@lru_cache(maxsize=256)
def check_segment(drawn: TextMap, key: Key, letters: str, vital: str, kings: str) -> None:
    for error in segment_errors(drawn, key, letters, vital, kings):
        raise error


def segment_errors(
    drawn: TextMap, key: Key, letters: str, vital: str, kings: str
) -> Iterator[MapError]:
    """`letters` stand for enemies, `vital` for those that must die, and `kings` for bosses."""
    known = "".join([*TILES, *MARKS, *letters])
    for spot, glyph in drawn:
        if glyph not in known:
            problem = f"{glyph!r} is no tile, mark or enemy; these are: {' '.join(known)}"
            yield drawn.error(key, problem, spot)
    for glyphs, most, what in (
        ("@", 1, "starts"),
        ("XU", 1, "gateways"),
        ("S", 1, "switches"),
        ("E", 1, "deer"),
        (kings, 1, "kings"),
        ("P", MAX_PORTALS, "portals"),
        ("B+H", MAX_ITEMS, "items"),
        (letters, MAX_ENEMIES, "enemies"),
        ("XUSB" + vital, MAX_GOALS, "goals"),
        ("".join(MARKS) + letters, MAX_MARKS, "marks"),
    ):
        if len(found := drawn.find(glyphs)) > most:
            yield drawn.error(key, f"{len(found)} {what}; the limit is {most}", found[most])
    yield from _unmet_needs(drawn, key, vital)


def _unmet_needs(drawn: TextMap, key: Key, vital: str) -> Iterator[MapError]:
    if not drawn.find("@"):
        yield drawn.error(key, "the map needs an @, where the hero starts")
    if not drawn.find("XU" + vital):
        yield drawn.error(key, "the map needs a gateway X, or a vital enemy to destroy")
    for glyph, needed, problem in (
        ("D", "S", "a door needs a switch"),
        ("P", "E", "a horde needs a deer"),
    ):
        if drawn.find(glyph) and not drawn.find(needed):
            yield drawn.error(key, f"{problem}, {needed}", drawn.find(glyph)[0])
    footholds = footholds_of(drawn)
    if len(footholds) > MAX_FOOTHOLDS:
        yield drawn.error(key, f"{len(footholds)} tiles to stand on; the limit is {MAX_FOOTHOLDS}")
    for spot in drawn.find("@XUBEP"):
        if spot not in footholds:
            yield drawn.error(
                key, f"this {drawn.rows[spot[1]][spot[0]]} has no ground under it", spot
            )


def footholds_of(drawn: TextMap) -> list[tuple[int, int]]:
    """The tiles in which the player can stand, once the doors are open."""
    return [
        (column, row)
        for (column, row), glyph in drawn
        if glyph not in "#%~" and row + 1 < drawn.height and drawn.rows[row + 1][column] in "#%="
    ]


def plain_grid(drawn: TextMap, *, doors_open: bool) -> Any:
    """A `Grid` of plain objects, which Python reads fast. Below it lies a hazard, not a wall."""
    grid: Any = SimpleNamespace(cells=[AIR] * MAX_CELLS)
    lay_out(grid, drawn.width, drawn.height, WALL)
    tiles = TILES | ({"D": AIR} if doors_open else {})
    rows = [[tiles.get(glyph, AIR) for glyph in row] for row in drawn.rows]
    for index, row in enumerate([*rows, [HURTS] * drawn.width]):
        first = cell_of(grid, 0, index)
        grid.cells[first : first + drawn.width] = row
    return grid
