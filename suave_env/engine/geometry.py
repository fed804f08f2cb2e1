"""Plane geometry from the operations that round alike on every platform. y points down."""

import math

from suave_env.engine.compiling import rule

SLACK = 1e-9
"""A tolerance for rounding errors.

`distance <= reach + SLACK` is true whenever the two are equal on paper.
"""


@rule
def clamp(value: float, low: float, high: float) -> float:
    """Return `value`, limited to the range from `low` to `high`."""
    return min(max(value, low), high)


@rule
def length(x: float, y: float) -> float:
    """Return the length of the vector `(x, y)`. Rules use this in place of `math.hypot`."""
    return math.sqrt(x * x + y * y)


@rule
def polar(x: float, y: float) -> tuple[float, float, float]:
    """Split the vector `(x, y)` into its length and its unit direction.

    A zero vector gives `(0, 1, 0)`, which points east.

    ```py
    distance, toward_x, toward_y = kit.polar(player.x - enemy.x, player.y - enemy.y)
    ```
    """
    size = length(x, y)
    if size < SLACK:
        return 0.0, 1.0, 0.0
    scale = 1.0 / size
    return size, x * scale, y * scale


@rule
def heading(degrees: float) -> tuple[float, float]:
    """Return the unit vector `(cosine, sine)` at an angle, in degrees clockwise from east.

    Rules use this in place of `math.cos` and `math.sin`, whose results differ between machines.
    Keep `degrees` from -360 to 360, since larger angles lose accuracy.
    """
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
    """Rotate the vector `(x, y)` by the angle of the unit vector `(by_x, by_y)`, from `heading`."""
    return x * by_x - y * by_y, x * by_y + y * by_x


@rule
def closest_time(x: float, y: float, vx: float, vy: float) -> float:
    """Return the time at which a moving point is nearest to the origin, or 0 if it is moving away.

    `(x, y)` is its position and `(vx, vy)` its velocity. With a velocity per tick, the time is in
    ticks. For a projectile and the player, pass the projectile's offset from the player.
    """
    return max(0.0, -(x * vx + y * vy) / max(vx * vx + vy * vy, SLACK))


@rule
def closest_pass(x: float, y: float, vx: float, vy: float, within: float) -> tuple[float, float]:
    """Return `(distance, time)` of a moving point's closest approach to the origin.

    `(x, y)` is its position and `(vx, vy)` its velocity. Only times from 0 to `within` count.
    """
    time = min(closest_time(x, y, vx, vy), within)
    return length(x + vx * time, y + vy * time), time


@rule
def path_distance_squared(x: float, y: float, dx: float, dy: float) -> float:
    """Return the squared distance from the origin to the segment from `(x, y)` to `(x+dx, y+dy)`.

    Use it to test whether a fast projectile touched something at any moment of a tick.
    """
    share = min(1.0, closest_time(x, y, dx, dy))
    x, y = x + dx * share, y + dy * share
    return x * x + y * y
