"""A wave's card: the island in its season, with the enemies that come."""

import math

from suave_env.app.drawing.canvas import CENTRE, RIGHT, Canvas
from suave_env.app.drawing.raster import CORNER, SMALL, Raster
from suave_env.app.formatting import countdown, counted, spoken
from suave_env.games.oblivion.settings import Config
from suave_env.games.oblivion.view.enemies import Pose, draw_enemy
from suave_env.games.oblivion.view.islet import ON_TOP, islet
from suave_env.games.oblivion.view.looks import CREAM, MIST, UNIT
from suave_env.games.oblivion.view.shapes import draw_plate, draw_shadow
from suave_env.games.oblivion.view.sky import cloud, draw_weather, gradient
from suave_env.games.oblivion.view.species import Manner, species_of
from suave_env.games.oblivion.view.themes import theme_of

_SIZE = 260, 200
_MOST_KINDS_SHOWN = 4
_LARGEST, _LARGEST_BOSS = 2 * UNIT, 4 * UNIT


def draw_preview(canvas: Canvas, config: Config, level: int, seconds: float) -> None:
    _card(config, level, seconds).show_on(canvas)


def _card(config: Config, level: int, now: float) -> Raster:
    raster, theme, plan = Raster.of_size(*_SIZE), theme_of(level), config.levels[level]
    raster.stamp(gradient(theme.zenith, theme.horizon), (0, -60), CORNER)
    for nth in range(4):
        x = (nth * 130 + now * (4 + nth)) % (_SIZE[0] + 120) - 60
        raster.stamp(cloud(theme.cloud, theme.horizon, nth), (x, 24 + 48 * nth))
    has_boss = plan.boss != "none"
    if has_boss:
        boss = species_of(plan.boss, config.enemies[plan.boss])
        boss = boss._replace(radius=min(boss.radius, _LARGEST_BOSS))
        draw_enemy(raster, (130, 48), boss, Pose(toward=now), now)
    lawn = raster.moved(_SIZE[0] / 2, 136 if has_boss else 100)
    lawn.stamp(islet(theme, 112), (0, 0), ON_TOP)
    _draw_parade(lawn.moved(0, 14), config, level, now)
    draw_weather(raster, theme, now)
    enemies = counted(plan.count, "enemy", "enemies")
    if has_boss:
        enemies = (f"{enemies}, then " if plan.count else "") + spoken(plan.boss, 14)
    draw_plate(raster, (4, 179, 252, 17))
    raster.text(enemies, (11, 187), SMALL, CREAM)
    raster.text(f"within {countdown(plan.time_limit)}", (249, 187), SMALL, MIST, RIGHT)
    return raster


def _draw_parade(raster: Raster, config: Config, level: int, now: float) -> None:
    plan = config.levels[level]
    kinds = [*dict.fromkeys(plan.enemies[: plan.count])][:_MOST_KINDS_SHOWN]
    for nth, name in enumerate(kinds):
        x, species = 50 * (nth - (len(kinds) - 1) / 2), species_of(name, config.enemies[name])
        species = species._replace(radius=min(species.radius, _LARGEST))
        draw_shadow(raster, (x, 3), species.radius * 1.15)
        pose = Pose([*Manner][nth % len(Manner)], math.pi, walking=True)
        draw_enemy(raster, (x, 4 - species.radius * 0.6), species, pose, now + nth)
        raster.text(spoken(name, 9), (x, 14), SMALL, CREAM, CENTRE)
