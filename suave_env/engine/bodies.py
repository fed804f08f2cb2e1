"""Round bodies, and how they give way to each other."""

from typing import Any

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.compiling import rule
from suave_env.engine.geometry import closest_time, polar
from suave_env.engine.records import Record

_STOPS_SHORT = 0.7  # of its way to the hero, since none walks through the hero


class Spot(Record):
    x: float
    y: float


class Disc(Spot):
    radius: float
    moved_x: float  # in this tick
    moved_y: float


def place_of(spot: Spot) -> dict[str, Any]:
    """As a scene gives it."""
    return {"x": float(spot.x), "y": float(spot.y)}


def course_of(spot: Spot, vx: float, vy: float) -> dict[str, Any]:
    """A place and a velocity per tick, as a scene gives them."""
    return place_of(spot) | {"vx": float(vx) * TICKS_PER_SECOND, "vy": float(vy) * TICKS_PER_SECOND}


@rule
def around(body: Disc, other: Disc, dx: float, dy: float, give: float) -> tuple[float, float]:
    """A move, less the share `give` of its overlap with another body. None is in its own way."""
    x, y, apart = body.x + dx - other.x, body.y + dy - other.y, body.radius + other.radius
    if x * x + y * y >= apart * apart or (body.x == other.x and body.y == other.y):
        return dx, dy
    distance, out_x, out_y = polar(x, y)
    return dx + out_x * (apart - distance) * give, dy + out_y * (apart - distance) * give


@rule
def move_to(body: Disc, x: float, y: float) -> None:
    body.moved_x, body.moved_y = x - body.x, y - body.y
    body.x, body.y = x, y


@rule
def expected_offset(chaser: Disc, dx: float, dy: float, ticks: int) -> tuple[float, float]:
    """Where a chaser that is now at this offset from the hero will be after some ticks."""
    if ticks == 0:
        return dx, dy
    ahead = min(float(ticks), _STOPS_SHORT * closest_time(dx, dy, chaser.moved_x, chaser.moved_y))
    return dx + chaser.moved_x * ahead, dy + chaser.moved_y * ahead
