"""A small rasteriser for pixel observations. A game lists its shapes in the units of its map.

Shapes light one colour channel each and never darken a pixel, so a shape in one channel cannot
hide one in another. However small a shape is, it lights at least the pixel of its centre.
"""

from typing import Any, NamedTuple

from suave_env.kit import FRAME_SIDE, Spot, clamp, rule
from suave_env.parts.prediction import Flying

SIDE = FRAME_SIDE
RED, GREEN, BLUE = 0, 1, 2
GAUGES = 6
"""Bars under the map, two to a row."""

_MAP_ROWS = SIDE - GAUGES // 2 - 1  # the last row is for the human limits
_GAUGE_WIDTH = SIDE // 2 - 1


class Canvas(NamedTuple):
    """A frame, with the map from (left, top) stretched to fill it."""

    frame: Any
    scale_x: float
    scale_y: float
    left: int
    top: int


@rule
def fit(frame: Any, width: float, height: float, left: int = 0, top: int = 0) -> Canvas:
    return Canvas(frame, SIDE / width, _MAP_ROWS / height, left, top)


@rule
def _in_pixels(canvas: Canvas, x: float, y: float) -> tuple[float, float]:
    return (x - canvas.left) * canvas.scale_x, (y - canvas.top) * canvas.scale_y


@rule
def _light(frame: Any, column: int, row: int, channel: int, level: int) -> None:
    frame[row, column, channel] = max(int(frame[row, column, channel]), level)


@rule
def _pixel(position: float, count: int) -> int:
    return min(max(int(position), 0), count - 1)


@rule
def _on_map(x: float, y: float) -> bool:
    return 0.0 <= x < SIDE and 0.0 <= y < _MAP_ROWS


@rule
def _within(dx: float, dy: float, across: float, down: float) -> bool:
    """Whether an offset lies in the ellipse with these half-axes."""
    dx, dy = dx * down, dy * across
    return dx * dx + dy * dy <= across * across * down * down


@rule
def disc(canvas: Canvas, x: float, y: float, radius: float, channel: int, level: int) -> None:
    x, y = _in_pixels(canvas, x, y)
    across, down = radius * canvas.scale_x, radius * canvas.scale_y
    _light(canvas.frame, _pixel(x, SIDE), _pixel(y, _MAP_ROWS), channel, level)
    for row in range(_pixel(y - down, _MAP_ROWS), _pixel(y + down, _MAP_ROWS) + 1):
        for column in range(_pixel(x - across, SIDE), _pixel(x + across, SIDE) + 1):
            if _within(column + 0.5 - x, row + 0.5 - y, across, down):
                _light(canvas.frame, column, row, channel, level)


@rule
def square(canvas: Canvas, column: int, row: int, channel: int, level: int) -> None:
    """One tile of a map whose unit is the tile, counted from the canvas's corner."""
    left, right = int(column * canvas.scale_x), int((column + 1) * canvas.scale_x)
    top, bottom = int(row * canvas.scale_y), int((row + 1) * canvas.scale_y)
    for y in range(top, min(max(bottom, top + 1), _MAP_ROWS)):
        for x in range(left, min(max(right, left + 1), SIDE)):
            _light(canvas.frame, x, y, channel, level)


@rule
def line(
    canvas: Canvas, x: float, y: float, dx: float, dy: float, channel: int, level: int
) -> None:
    """From (x, y) along (dx, dy), for as long as it stays on the map."""
    x, y = _in_pixels(canvas, x, y)
    dx, dy = dx * canvas.scale_x, dy * canvas.scale_y
    steps = int(max(abs(dx), abs(dy))) + 1
    for step in range(1, steps + 1):
        column, row = x + dx * step / steps, y + dy * step / steps
        if not _on_map(column, row):
            break
        _light(canvas.frame, int(column), int(row), channel, level)


@rule
def spoke(
    canvas: Canvas,
    body: Spot | Flying,
    radius: float,
    dx: float,
    dy: float,
    channel: int,
    level: int,
) -> None:
    """A line from the centre of a disc, drawn on until a pixel of it clears the rim."""
    line(canvas, body.x, body.y, dx, dy, channel, level)
    x, y = _in_pixels(canvas, body.x, body.y)
    across, down = radius * canvas.scale_x, radius * canvas.scale_y
    dx, dy = dx * canvas.scale_x, dy * canvas.scale_y
    pixels = max(abs(dx), abs(dy))
    tip_x, tip_y = x + dx, y + dy
    while pixels > 0.0 and _on_map(tip_x, tip_y):
        column, row = int(tip_x), int(tip_y)
        is_centre = column == _pixel(x, SIDE) and row == _pixel(y, _MAP_ROWS)
        if not (is_centre or _within(column + 0.5 - x, row + 0.5 - y, across, down)):
            _light(canvas.frame, column, row, channel, level)
            break
        tip_x, tip_y = tip_x + dx / pixels, tip_y + dy / pixels


@rule
def streak(
    canvas: Canvas, shot: Flying, radius: float, ticks: float, level: int, tail: int
) -> None:
    """A projectile in blue, with a tail of its last `ticks`, so that one frame gives its speed."""
    disc(canvas, shot.x, shot.y, radius, BLUE, level)
    spoke(canvas, shot, radius, -shot.vx * ticks, -shot.vy * ticks, BLUE, tail)


@rule
def gauge(canvas: Canvas, index: int, share: float) -> None:
    """A grey bar. Its last pixel is as bright as it is full, so that small changes show."""
    filled = clamp(share, 0.0, 1.0) * _GAUGE_WIDTH
    for step in range(_GAUGE_WIDTH):
        level = int(clamp(filled - step, 0.0, 1.0) * (140 + 50 * (index // 2)))
        _grey(canvas.frame, index % 2 * (SIDE // 2) + step, _MAP_ROWS + index // 2, level)


@rule
def _grey(frame: Any, column: int, row: int, level: int) -> None:
    frame[row, column, RED] = frame[row, column, GREEN] = frame[row, column, BLUE] = level
