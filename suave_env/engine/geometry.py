"""Plane geometry from the operations that round alike on every platform. y points down."""

import math

from suave_env.engine.compiling import rule

SLACK = 1e-9
"""What rounding may cost a comparison that is an equality on paper."""


@rule
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@rule
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@rule
def polar(x: float, y: float) -> tuple[float, float, float]:
    """The length of a vector and its unit direction. A zero vector points east."""
    size = length(x, y)
    if size < SLACK:
        return 0.0, 1.0, 0.0
    scale = 1.0 / size
    return size, x * scale, y * scale


@rule
def heading(degrees: float) -> tuple[float, float]:
    """The unit vector at an angle clockwise from east: cosine and sine, without a maths library."""
    # A series for an eighth of the angle, doubled three times. Good to 1e-12 within a turn.
    a = degrees * (math.pi / 180.0 / 8.0)
    x = y = 1.0
    for n in range(14, 0, -2):
        x = 1.0 - x * a * a * (1.0 / (n * (n - 1)))
        y = 1.0 - y * a * a * (1.0 / (n * (n + 1)))
    y *= a
    for _ in range(3):
        x, y = x * x - y * y, 2.0 * x * y
    return x, y


@rule
def rotate(x: float, y: float, by_x: float, by_y: float) -> tuple[float, float]:
    """Turn a vector by the angle of the unit vector `by`."""
    return x * by_x - y * by_y, x * by_y + y * by_x


@rule
def closest_time(x: float, y: float, vx: float, vy: float) -> float:
    """When a point at (x, y) with velocity v is nearest the origin; 0 if it is leaving."""
    return max(0.0, -(x * vx + y * vy) / max(vx * vx + vy * vy, SLACK))


@rule
def closest_pass(x: float, y: float, vx: float, vy: float, within: float) -> tuple[float, float]:
    """How near the origin a moving point comes `within` a time, and when."""
    time = min(closest_time(x, y, vx, vy), within)
    return length(x + vx * time, y + vy * time), time


@rule
def path_distance_squared(x: float, y: float, dx: float, dy: float) -> float:
    """How near the origin the path from (x, y) to (x + dx, y + dy) comes, squared."""
    share = min(1.0, closest_time(x, y, dx, dy))
    x, y = x + dx * share, y + dy * share
    return x * x + y * y
