"""Drawing projectiles, by the hundred: each is one cached sprite, and all go in one blit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from suave_env.app.drawing import neon
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import Colour, dim
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.particles import Particle
from suave_env.games.suave.view.cast import Role
from suave_env.games.suave.view.looks import projectile_look

_TRAIL_TICKS = 7
_LONGEST_TRAIL = 70
_COURSES = 72
_GLINT = neon.Shape((neon.star(4, 1.0, 0.3),), 0.9, 0.6)


@dataclass
class Glints(Particle):
    """What is left of swept shots. They shrink as they fly to `at`."""

    places: NDArray[np.float64]

    def draw(self, canvas: Canvas, progress: float) -> None:
        glint = neon.sprite(_GLINT, round(7 - 5 * progress), self.colour, canvas.scale, 0)
        places = self.places + (np.array(self.at) - self.places) * progress**3
        corners = places * canvas.scale + canvas.pixel(0, 0) - glint.width / 2
        canvas.surface.fblits([(glint, at) for at in corners.tolist()], pygame.BLEND_RGB_ADD)


def shot_colour(damage: int, shooter: Role | None) -> Colour:
    """A pattern has its shooter's colour, so that two which cross can be told apart."""
    return shooter.look.colour if shooter and shooter.pattern else projectile_look(damage).colour


def draw_projectiles(
    canvas: Canvas, shots: Any, roles: Sequence[Role], lag: float, now: float
) -> None:
    """`shots` is the live part of the world's pool."""
    vx, vy, scale = shots["vx"], shots["vy"], canvas.scale
    columns = (
        np.rint(canvas.left + (shots["x"] - vx * lag) * scale),
        np.rint(canvas.top + (shots["y"] - vy * lag) * scale),
        np.rint(np.arctan2(vy, vx) * (_COURSES / math.tau)) % _COURSES,
        np.rint(np.minimum(np.hypot(vx, vy) * _TRAIL_TICKS, _LONGEST_TRAIL)),
        shots["radius"],
        shots["damage"],
        shots["kind"],
    )
    shooters, blits = (*roles, None), []
    for x, y, course, trail, radius, damage, kind in zip(
        *(c.tolist() for c in columns), strict=True
    ):
        look, colour = projectile_look(damage), shot_colour(damage, shooters[kind])
        head = None if look.spin else look.shape
        sprite, left, top = _streak(head, damage == 1, colour, radius, trail, course, scale)
        blits.append((sprite, (x + left, y + top)))
        if look.spin:
            star = neon.sprite(look.shape, radius, colour, scale, now * look.spin)
            blits.append((star, (x - star.width // 2, y - star.height // 2)))
    canvas.surface.fblits(blits, pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=1024)
def _streak(
    head: neon.Shape | None,
    is_round: bool,
    colour: Colour,
    radius: float,
    trail: float,
    course: float,
    scale: float,
) -> tuple[pygame.Surface, int, int]:
    """A trail with its head, and the offset of its corner from the shot."""
    angle = course * math.tau / _COURSES
    corners = [around((0, 0), radius * 0.65, angle + side * math.pi / 2) for side in (1, -1)]
    corners.append(around((0, 0), -trail - radius, angle))
    light = neon.sprite(head, radius, colour, scale, 0 if is_round else angle) if head else None
    middle = light.get_rect(center=(0, 0)) if light else pygame.Rect(0, 0, 1, 1)
    box = middle.unionall([pygame.Rect(x * scale - 1, y * scale - 1, 3, 3) for x, y in corners])
    canvas = Canvas(neon.blank(*box.size), scale, -box.x, -box.y)
    canvas.polygon(corners, dim(colour, 0.3))
    if light:
        canvas.surface.blit(light, middle.move(-box.x, -box.y), special_flags=pygame.BLEND_RGB_ADD)
    return canvas.surface, box.x, box.y
