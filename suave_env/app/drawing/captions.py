"""Lines of text with keys in them."""

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import TEXT, Colour, dim
from suave_env.app.drawing.font import width_of
from suave_env.app.drawing.geometry import Point


class Keycap(str):
    """A word of a caption that is drawn as a key."""


def caption(
    canvas: Canvas,
    parts: list[str],
    at: Point,
    height: float,
    colour: Colour,
    align: float = CENTRE,
) -> None:
    padding, gap = height * 0.65, height * 0.7
    widths = [width_of(part, height) + 2 * padding * isinstance(part, Keycap) for part in parts]
    x, y = at[0] - (sum(widths) + gap * (len(parts) - 1)) * align, at[1]
    for part, width in zip(parts, widths, strict=True):
        if isinstance(part, Keycap):
            canvas.frame(x, y - height * 1.1, width, height * 2.3, dim(colour, 0.7))
        canvas.text(
            part, (x + width / 2, y), height, TEXT if isinstance(part, Keycap) else colour, CENTRE
        )
        x += width + gap


def shaded_caption(
    canvas: Canvas, parts: list[str], at: Point, height: float, colour: Colour
) -> None:
    """Centred on a dark patch, to be read over a game."""
    keycaps = sum(isinstance(part, Keycap) for part in parts)
    padding = height * (2 + 0.75 * len(parts) + 1.35 * keycaps)
    width = padding + sum(width_of(part, height) for part in parts)
    canvas.shade(0.15, (at[0] - width / 2, at[1] - 1.5 * height, width, 3.15 * height))
    caption(canvas, parts, at, height, colour)
