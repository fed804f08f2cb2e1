"""Which part of a map the screen shows."""

import pygame

from suave_env.app.drawing.plane import Point


def map_corner(viewport: pygame.Rect, size: Point, focus: Point) -> tuple[int, int]:
    """Where on the screen a map's corner goes, in whole pixels.

    The viewport follows `focus` as far as the map's edges. A smaller map lies in its middle.
    """
    return (
        viewport.x + _offset(viewport.width, size[0], focus[0]),
        viewport.y + _offset(viewport.height, size[1], focus[1]),
    )


def _offset(window: int, length: float, focus: float) -> int:
    if length <= window:
        return round((window - length) / 2)
    return round(min(0, max(window - length, window // 2 - round(focus))))
