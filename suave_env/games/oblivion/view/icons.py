"""The signs of the abilities and the upgrades."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.raster import show_sprite
from suave_env.app.drawing.sprites import Sprite
from suave_env.games.oblivion.view.looks import ART


def icon(name: str) -> Sprite:
    return ART(f"icon_{name}")


def draw_icon(canvas: Canvas, name: str, at: Point, zoom: int) -> None:
    """Centred at `at`. A pixel takes `zoom` units, and an icon 14 by 14 pixels."""
    show_sprite(canvas, icon(name), at, zoom)
