"""What events leave behind in a picture of pixel art, on a clock of its own."""

import math
import random

from suave_env.app.drawing.particles import Particles
from suave_env.app.drawing.raster import ZOOM


class Decoration:
    """A subclass says what each event looks like."""

    def __init__(self) -> None:
        self.now = 0.0
        self.particles = Particles()
        self._chance = random.Random(0)
        self._latest: dict[str, float] = {}

    def advance(self, seconds: float) -> None:
        self.now += seconds
        self.particles.advance(seconds)

    def note(self, kind: str) -> None:
        self._latest[kind] = self.now

    def since(self, *kinds: str) -> float:
        """Seconds since one of these was last noted, or infinity."""
        return self.now - max(self._latest.get(kind, -math.inf) for kind in kinds)

    def jolt(self, shakes: bool) -> tuple[int, int]:
        """By how many pixels the shake moves this frame."""
        x, y = self.particles.offset if shakes else (0, 0)
        return round(x / ZOOM), round(y / ZOOM)
