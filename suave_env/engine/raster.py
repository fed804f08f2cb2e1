"""A small rasteriser for pixel observations. A game lists its shapes in the units of its map.

Shapes light one colour channel each and never darken a pixel, so a shape in one channel cannot
hide one in another. However small a shape is, it lights at least the pixel of its centre.
"""

from typing import Any, NamedTuple

from suave_env.engine.compiling import rule

SIDE = 84
RED, GREEN, BLUE = 0, 1, 2
GAUGES = 6
"""Bars under the map, two to a row."""

_MAP_ROWS = SIDE - GAUGES // 2 - 1  # the last row is for the human limits
_GAUGE_WIDTH = SIDE // 2 - 1


class Sheet(NamedTuple):
    """A frame, with the map stretched to fill it."""

    frame: Any
    scale_x: float
    scale_y: float


@rule
def sheet_for(frame: Any, width: float, height: float) -> Sheet:
    return Sheet(frame, SIDE / width, _MAP_ROWS / height)


@rule
def clear(frame: Any) -> None:
    every = frame.flat
    for index in range(SIDE * SIDE * 3):
        every[index] = 0


@rule
def _light(frame: Any, column: int, row: int, channel: int, level: int) -> None:
    frame[row, column, channel] = max(int(frame[row, column, channel]), level)


@rule
def _pixel(position: float, count: int) -> int:
    return min(max(int(position), 0), count - 1)


@rule
def disc(sheet: Sheet, x: float, y: float, radius: float, channel: int, level: int) -> None:
    x, y = x * sheet.scale_x, y * sheet.scale_y
    across, down = radius * sheet.scale_x, radius * sheet.scale_y
    _light(sheet.frame, _pixel(x, SIDE), _pixel(y, _MAP_ROWS), channel, level)
    for row in range(_pixel(y - down, _MAP_ROWS), _pixel(y + down, _MAP_ROWS) + 1):
        for column in range(_pixel(x - across, SIDE), _pixel(x + across, SIDE) + 1):
            dx, dy = (column + 0.5 - x) * down, (row + 0.5 - y) * across
            if dx * dx + dy * dy <= across * across * down * down:
                _light(sheet.frame, column, row, channel, level)


@rule
def square(sheet: Sheet, column: int, row: int, channel: int, level: int) -> None:
    """One tile of a map whose unit is the tile."""
    for y in range(int(row * sheet.scale_y), min(int((row + 1) * sheet.scale_y), _MAP_ROWS)):
        for x in range(int(column * sheet.scale_x), min(int((column + 1) * sheet.scale_x), SIDE)):
            _light(sheet.frame, x, y, channel, level)


@rule
def line(sheet: Sheet, x: float, y: float, dx: float, dy: float, channel: int, level: int) -> None:
    """From (x, y) along (dx, dy), for as long as it stays on the map."""
    x, y, dx, dy = x * sheet.scale_x, y * sheet.scale_y, dx * sheet.scale_x, dy * sheet.scale_y
    steps = int(max(abs(dx), abs(dy))) + 1
    for step in range(1, steps + 1):
        column, row = x + dx * step / steps, y + dy * step / steps
        if not (0.0 <= column < SIDE and 0.0 <= row < _MAP_ROWS):
            break
        _light(sheet.frame, int(column), int(row), channel, level)


@rule
def gauge(sheet: Sheet, index: int, share: float) -> None:
    """A grey bar. Its last pixel is as bright as it is full, so that small changes show."""
    filled = min(max(share, 0.0), 1.0) * _GAUGE_WIDTH
    for step in range(_GAUGE_WIDTH):
        level = int(min(max(filled - step, 0.0), 1.0) * (140 + 50 * (index // 2)))
        _grey(sheet.frame, index % 2 * (SIDE // 2) + step, _MAP_ROWS + index // 2, level)


@rule
def strip(frame: Any, values: Any) -> None:
    """Numbers from -1 to 1, as greys from black to white along the last row."""
    for column in range(SIDE):
        value = float(values[column * len(values) // SIDE])
        _grey(frame, column, SIDE - 1, int((value + 1.0) * 127.5))


@rule
def _grey(frame: Any, column: int, row: int, level: int) -> None:
    frame[row, column, RED] = frame[row, column, GREEN] = frame[row, column, BLUE] = level
