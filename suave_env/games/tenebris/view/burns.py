"""The ray strikes in every tick, and its strikes on one foe show as one number."""

import math
from dataclasses import dataclass

from suave_env.app.drawing.geometry import Point
from suave_env.games.tenebris.view.looks import TILE

_SUMS_OVER = 0.4  # seconds
_SAME_TARGET = 1.2 * TILE


@dataclass
class Burn:
    at: Point
    since: float
    damage: float = 0.0


class Burns:
    def __init__(self) -> None:
        self._open: list[Burn] = []

    def add(self, at: Point, damage: float, now: float) -> None:
        burn = next((each for each in self._open if math.dist(each.at, at) < _SAME_TARGET), None)
        if burn is None:
            self._open.append(burn := Burn(at, now))
        burn.at, burn.damage = at, burn.damage + damage

    def take_due(self, now: float) -> list[Burn]:
        due = [burn for burn in self._open if now - burn.since >= _SUMS_OVER]
        self._open = self._open[len(due) :]
        return due
