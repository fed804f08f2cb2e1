"""The tiles and marks of a map."""

from enum import IntEnum

from suave_env.kit import rule
from suave_env.parts.tiles import Grid, centre_of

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


class Mark(IntEnum):
    """What stands on a tile of air. An enemy's mark is `ENEMY` plus its kind."""

    START = 0
    GATEWAY = 1
    GUARD = 2
    SWITCH = 3
    BATTERY = 4
    POTION = 5
    HEART = 6
    DEER = 7
    PORTAL = 8
    GENERATOR = 9
    ENEMY = 10


MARKS = dict(zip("@XUSB+HEPG", Mark, strict=False))
"""The eruption guard is the gateway of the level that ends at it. A generator is scenery."""


@rule
def feet_on(grid: Grid, cell: int) -> tuple[float, float]:
    """The middle of a cell's floor."""
    x, y = centre_of(grid, cell)
    return x, y + 0.5
