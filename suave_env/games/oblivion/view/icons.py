"""The signs of the abilities, the upgrades and the weapons."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.neon import Point


def draw_icon(canvas: Canvas, name: str, at: Point, zoom: int) -> None:
    """Centred at `at`. A pixel takes `zoom` units, and an icon 14 by 14 pixels."""
    canvas.disc(at, 7 * zoom, (200, 120, 80))
