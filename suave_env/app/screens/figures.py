"""A card of figures, each with its name."""

from suave_env.app.drawing.canvas import RIGHT, Canvas
from suave_env.app.drawing.colours import QUIET, WHITE, Colour, dim

CARD_WIDTH = 480

_WIDEST_PITCH = 46
_PADDING = 15


def draw_figures(card: Canvas, rows: list[tuple[str, str]], accent: Colour, tallest: float) -> None:
    """From the origin. The rows close up, and their letters shrink, as far as they must."""
    pitch = min(_WIDEST_PITCH, (tallest - 2 * _PADDING) / len(rows))
    height = 2 * _PADDING + pitch * len(rows)
    card.shade(0.4, (0, 0, CARD_WIDTH, height))
    card.frame(0, 0, CARD_WIDTH, height, dim(accent, 0.5))
    for row, (name, value) in enumerate(rows):
        y = _PADDING + pitch * (row + 0.5)
        card.text(name, (32, y), min(15, pitch * 0.42), QUIET)
        card.text(value, (CARD_WIDTH - 32, y), min(19, pitch * 0.45), WHITE, RIGHT)
