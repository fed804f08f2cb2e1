"""The help page's small looping scenes, one for each power. `t` is the share of a loop gone by."""

from collections.abc import Callable

import numpy as np

from suave_env.app.drawing.colours import mix
from suave_env.app.drawing.geometry import between
from suave_env.app.drawing.raster import CORNER, FEET, Raster
from suave_env.app.drawing.sprites import Sprite, silhouette
from suave_env.games.alchemist.view.figures import figure, player_frames
from suave_env.games.alchemist.view.looks import AQUA, GOLD, NIGHT, STEEL, TEAL
from suave_env.games.alchemist.view.scenery import fixtures, hazards
from suave_env.games.alchemist.view.scenery.regions import TILE, region_of

WIDTH, HEIGHT = 182, 74

_FLOOR = HEIGHT - 7
_LOOP = 4  # seconds


def scene(draw_lesson: Callable[[Raster, float], None], seconds: float) -> Sprite:
    stage = Raster.of_size(WIDTH, HEIGHT)
    stage.fill(0, 0, WIDTH, HEIGHT, mix(NIGHT, STEEL, 0.2))
    draw_lesson(stage, seconds / _LOOP % 1)
    return stage.surface


def draw_shot(stage: Raster, t: float) -> None:
    hand, target, is_hit = (34, _FLOOR - 13), (118, 18), t > 0.55
    _ground(stage, 0, WIDTH)
    for row in range(3):
        lift = np.interp(t, (0.55, 0.7), (0, _FLOOR))
        stage.stamp(fixtures.door(), (150, _FLOOR - (row + 1) * TILE - lift), CORNER)
    stage.stamp(fixtures.switch(is_hit, _frame(t)), target)
    _player(stage, "idle", 24, _FLOOR, t)

    if t < 0.42:
        for dot in range(1, min(9, int(t * 50))):
            stage.fill(*between(hand, target, dot / 10), 2, 2, GOLD)
    elif not is_hit:
        stage.disc(between(hand, target, (t - 0.42) / 0.13), 4, AQUA)


def draw_block(stage: Raster, t: float) -> None:
    _ground(stage, 0, WIDTH)
    _player(stage, "idle", 24, _FLOOR, t)
    if t > 0.15:
        stage.stamp(figure("block", t), (50, _FLOOR), FEET)
    rise = float(np.interp(t, (0.35, 0.5), (0, 1)))
    if rise == 1:
        stage.stamp(figure("block", t), (136, _FLOOR - 36), (0.5, 0))
    _player(stage, "jump" if 0 < rise < 1 else "idle", 136, _FLOOR - 36 * rise * (2 - rise), t)


def draw_dash(stage: Raster, t: float) -> None:
    left, columns = 43, 4
    for column in range(columns):
        x, edges = left + column * TILE, (column == 0, column == columns - 1)
        for row in range(3):
            stage.stamp(
                hazards.ward(edges, row == 0 and column == 2, _frame(t)), (x, row * TILE), CORNER
            )
        thorns = hazards.hazard(region_of(1).hazard, True, column % 2 == 1, _frame(t))
        stage.stamp(thorns, (x, HEIGHT + 11), (0, 1))
    _ground(stage, 0, left)
    _ground(stage, left + columns * TILE, WIDTH)
    times = 0.2, 0.32, 0.44, 0.54
    across = float(np.interp(t, times, (20, 40, 146, 160)))
    y = _FLOOR - float(np.interp(t, times, (0, 22, 22, 0)))
    pose = ("idle", "jump", "dash", "fall", "idle")[np.searchsorted(times, t)]
    for ghost in range(50, int(across) - 10, 18) if pose == "dash" else ():
        stage.stamp(silhouette(player_frames(pose)[0], TEAL, 110), (ghost, y), FEET)
    _player(stage, pose, across, y, t)


def _frame(t: float) -> int:
    return int(t * 3 * hazards.FRAMES) % hazards.FRAMES


def _ground(stage: Raster, left: int, right: int) -> None:
    region = region_of(1)
    for down, tone in (
        (0, region.crust[3]),
        (1, region.crust[2]),
        (3, region.crust[1]),
        (5, region.rock[2]),
    ):
        stage.fill(left, _FLOOR + down, right - left, HEIGHT, tone)


def _player(stage: Raster, pose: str, x: float, y: float, t: float) -> None:
    frames = player_frames(pose)
    stage.stamp(frames[int(t * 20) % len(frames)], (x, y + 1), FEET)
