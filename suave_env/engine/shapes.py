"""Drawing with shapes. One list of them makes the window, the videos and the pixel observation."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

from suave_env.engine.compiling import rule
from suave_env.engine.geometry import clamp
from suave_env.engine.records import Array, Record

MAX_SHAPES = 2048
FRAME_SIDE = 84
"""The width and height of the pixel observation. Its last row shows the human limits."""

_ROWS = FRAME_SIDE - 1
_LONGEST_LINE = 1000.0  # in pixels of the frame


class ShapeKind(IntEnum):
    CIRCLE = 0
    BOX = 1
    LINE = 2


class Shape(NamedTuple):
    """A circle's radius is its `width`. A line ends `width` across and `height` down."""

    kind: ShapeKind
    x: float
    y: float
    width: float
    height: float
    colour: tuple[int, int, int]


class _Listed(Record):
    kind: int
    x: float
    y: float
    width: float
    height: float
    colour: int


class Shapes(Record):
    """The list that a game's `draw` rule adds to, with `box`, `circle` and `line`.

    Positions are in the units of `Game.size`, from the top left. A colour is `0xRRGGBB`. Later
    shapes cover earlier ones, and those after the first 2,048 are not drawn.
    """

    count: int
    listed: Annotated[Array[_Listed], MAX_SHAPES]


@rule
def circle(shapes: Shapes, x: float, y: float, radius: float, colour: int) -> None:
    """Draw a filled circle with its centre at `(x, y)`. `colour` is `0xRRGGBB`."""
    _add(shapes, ShapeKind.CIRCLE, x, y, radius, radius, colour)


@rule
def box(shapes: Shapes, left: float, top: float, width: float, height: float, colour: int) -> None:
    """Draw a filled rectangle with its top left corner at `(left, top)`. `colour` is `0xRRGGBB`."""
    _add(shapes, ShapeKind.BOX, left, top, width, height, colour)


@rule
def line(shapes: Shapes, x: float, y: float, to_x: float, to_y: float, colour: int) -> None:
    """Draw a line from `(x, y)` to `(to_x, to_y)`. `colour` is `0xRRGGBB`."""
    _add(shapes, ShapeKind.LINE, x, y, to_x - x, to_y - y, colour)


def as_tuples(shapes: Any) -> list[Shape]:
    return [
        Shape(ShapeKind(kind), x, y, width, height, _channels(colour))
        for kind, x, y, width, height, colour in shapes["listed"][: shapes["count"]].tolist()
    ]


@rule
def _add(
    shapes: Shapes, kind: int, x: float, y: float, width: float, height: float, colour: int
) -> None:
    if shapes.count < MAX_SHAPES:
        shape = shapes.listed[shapes.count]
        shape.kind, shape.colour = kind, colour
        shape.x, shape.y, shape.width, shape.height = x, y, width, height
        shapes.count += 1


@rule
def _channels(colour: int) -> tuple[int, int, int]:
    return colour >> 16 & 255, colour >> 8 & 255, colour & 255


@rule
def paint_shapes(frame: Any, shapes: Shapes, width: float, height: float) -> None:
    """Draw shapes into the pixel observation. Even the smallest shape gets one pixel."""
    across, down = FRAME_SIDE / width, _ROWS / height
    for i in range(shapes.count):
        shape = shapes.listed[i]
        x, y, w, h = shape.x * across, shape.y * down, shape.width * across, shape.height * down
        if shape.kind == ShapeKind.LINE:
            steps = int(min(max(abs(w), abs(h)), _LONGEST_LINE)) + 1
            for step in range(steps + 1):
                _dot(frame, x + w * step / steps, y + h * step / steps, shape.colour)
        elif shape.kind == ShapeKind.BOX and w > 0.0 and h > 0.0:
            _fill(frame, x + w / 2.0, y + h / 2.0, w / 2.0, h / 2.0, False, shape.colour)
        elif shape.kind == ShapeKind.CIRCLE:
            _fill(frame, x, y, w, h, True, shape.colour)


@rule
def _fill(frame: Any, x: float, y: float, w: float, h: float, is_round: bool, colour: int) -> None:
    """Fill an ellipse or a rectangle with its centre at (x, y), and half-extents `w` and `h`."""
    _dot(frame, x, y, colour)
    for row in range(int(clamp(y - h, 0.0, _ROWS)), int(clamp(y + h + 1.0, 0.0, _ROWS))):
        for column in range(
            int(clamp(x - w, 0.0, FRAME_SIDE)), int(clamp(x + w + 1.0, 0.0, FRAME_SIDE))
        ):
            dx, dy = (column + 0.5 - x) * h, (row + 0.5 - y) * w
            if not is_round or dx * dx + dy * dy <= w * w * h * h:
                _dot(frame, column, row, colour)


@rule
def _dot(frame: Any, x: float, y: float, colour: int) -> None:
    if 0.0 <= x < FRAME_SIDE and 0.0 <= y < _ROWS:
        pixel = frame[int(y), int(x)]
        pixel[0], pixel[1], pixel[2] = _channels(int(colour))


@rule
def clear(frame: Any) -> None:
    every = frame.flat
    for index in range(FRAME_SIDE * FRAME_SIDE * 3):
        every[index] = 0


@rule
def paint_limits(frame: Any, values: Any) -> None:
    """Numbers from -1 to 1, as greys from black to white along the last row."""
    for column in range(FRAME_SIDE):
        grey = int((float(values[column * len(values) // FRAME_SIDE]) + 1.0) * 127.5)
        frame[_ROWS, column, 0] = frame[_ROWS, column, 1] = frame[_ROWS, column, 2] = grey
