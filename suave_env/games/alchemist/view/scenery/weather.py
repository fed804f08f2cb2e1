"""Specks on the wind, in front of the figures. They are too small to be taken for shots."""

import math
from functools import cache
from random import Random

from suave_env.app.drawing.raster import Raster
from suave_env.games.alchemist.view.scenery.regions import SCREEN_HEIGHT, SCREEN_WIDTH, Weather


def draw_weather(screen: Raster, weather: Weather, corner: tuple[int, int], now: float) -> None:
    across, down = weather.drift
    for nth, (x, y, nearness) in enumerate(_specks(weather.count)):
        x += (corner[0] + across * now) * nearness + 7 * math.sin(now * nearness + nth)
        y += (corner[1] + down * now) * nearness
        size, colour = 1 + (nearness > 1.15), weather.colours[nth % len(weather.colours)]
        screen.fill(x % SCREEN_WIDTH, y % SCREEN_HEIGHT, size, 1 + nth % size, colour)


@cache
def _specks(count: int) -> list[tuple[float, float, float]]:
    between = Random(0).uniform
    return [
        (between(0, SCREEN_WIDTH), between(0, SCREEN_HEIGHT), between(0.8, 1.4))
        for _ in range(count)
    ]
