"""Points on the screen, and the camera. Angles are in radians, clockwise from east."""

import math

import pygame

Point = tuple[float, float]
Area = tuple[float, float, float, float]
"""Left, top, width and height."""


def around(centre: Point, radius: float, angle: float) -> Point:
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def bearing(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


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
