"""The menus' sky: the island at the edge of the void. It is dark wherever words go."""

import random
from functools import lru_cache

import numpy as np

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import WHITE, mix
from suave_env.app.drawing.dithering import dithered
from suave_env.app.drawing.neon import grid
from suave_env.app.drawing.raster import CORNER, SCREEN, Raster
from suave_env.app.drawing.sprites import Sprite, washed
from suave_env.games.oblivion.view.boss import boss_figure
from suave_env.games.oblivion.view.islet import ON_TOP, islet
from suave_env.games.oblivion.view.looks import NIGHT, VOID
from suave_env.games.oblivion.view.shapes import cut_out
from suave_env.games.oblivion.view.sky import cloud, gradient
from suave_env.games.oblivion.view.species import BOSS, Species
from suave_env.games.oblivion.view.themes import Theme, theme_of

_MAW, _ISLAND = (540, 80), (508, 240)
_TWILIGHT = (24, 20, 84)


def draw_backdrop(canvas: Canvas, level: int) -> None:
    _skyscape(theme_of(level)).show_on(canvas)


@lru_cache(maxsize=12)
def _skyscape(theme: Theme) -> Raster:
    raster, chance = Raster.of_size(*SCREEN), random.Random(1)
    high, low = mix(theme.zenith, NIGHT, 0.82), mix(theme.zenith, _TWILIGHT, 0.55)
    raster.stamp(gradient(high, low), (0, 0), CORNER)
    for _ in range(round(130 * (1 - theme.decay))):
        x, y = chance.randrange(SCREEN[0]), chance.randrange(220)
        raster.fill(x, y, 1, 1, mix(low, WHITE, chance.random() * 0.4))
    raster.stamp(_whirl(), (0, 0), CORNER)
    boss = boss_figure(Species.as_drawn(BOSS), 0, 2.2, winding_up=False, enraged=False)
    raster.stamp(washed(boss, NIGHT, round(110 * (1 - theme.decay))), _MAW)
    for y, light in ((306, 0.05), (330, 0.1), (352, 0.16)):
        tone = mix(low, theme.cloud, light)
        for x in range(-y % 50 - 50, SCREEN[0] + 60, 70):
            raster.stamp(cloud(tone, low, chance.randrange(4)), (x, y + chance.randint(-5, 5)))
        raster.fill(0, y + 14, *SCREEN, tone)
    for at, radius in (((384, 196), 13), ((618, 182), 17), ((372, 306), 21)):
        raster.stamp(washed(islet(theme, radius), low, 130), at)
    raster.stamp(washed(islet(theme, 112), _TWILIGHT, 30), _ISLAND, ON_TOP)
    return raster


def _whirl() -> Sprite:
    x, y = grid(*SCREEN, -_MAW[0], -_MAW[1])
    out = np.hypot(x, y * 1.35)
    arms = np.sin(3 * np.arctan2(y, x) + 9 * np.log(out + 1))
    depth = np.exp(-out / 120) * (1 + 0.5 * arms)
    glow = dithered(np.clip(depth * (1 - np.exp(-((out / 62) ** 4))), 0, 1), 9)[..., np.newaxis]
    return cut_out(NIGHT + glow * (np.array(VOID) - NIGHT), dithered(depth * 5 - 0.7, 1) > 0)
