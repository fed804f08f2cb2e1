"""A level's card: its boss, its enemies and its route."""

import math

from suave_env.app.drawing.canvas import CENTRE, RIGHT, Canvas
from suave_env.app.drawing.raster import Raster
from suave_env.app.formatting import countdown, counted, spoken
from suave_env.games.tenebris.settings import Config, Level
from suave_env.games.tenebris.view import bosses
from suave_env.games.tenebris.view.emissary import draw_emissary
from suave_env.games.tenebris.view.enemies import Pose, draw_enemy, look_of
from suave_env.games.tenebris.view.looks import ASH, PARCHMENT, Theme, theme_of
from suave_env.games.tenebris.view.props import draw_exit
from suave_env.games.tenebris.view.room import diorama
from suave_env.games.tenebris.view.words import BOSS_NAMES

_MOST_KINDS_SHOWN = 5
_HALL = ["##!#######!##", *["." * 13] * 6]
_POOL = [*_HALL[:2], ".....~~~.....", *["....~~~~~...."] * 2, ".....~~~.....", _HALL[-1]]
_LAIRS = {"emissary": ["~" * 13] * 7, "archon": _POOL}


def draw_preview(canvas: Canvas, config: Config, level: int, seconds: float) -> None:
    plan, theme = config.levels[level], theme_of(level)
    _portrait(plan.boss, theme, seconds).show_on(canvas)
    kinds = config.kinds_in(level)[:_MOST_KINDS_SHOWN]
    parade = diorama(["." * 13] * 2, theme, seconds, 36)
    for nth, kind in enumerate(kinds):
        x = 260 * (nth + 0.5) / len(kinds)
        draw_enemy(parade, (x, 23), look_of(kind), Pose(walking=True), seconds + nth)
        canvas.text(spoken(kind.rpartition("_")[2], 10), (2 * x, 349), 12, ASH, CENTRE)
    parade.show_on(canvas, (0, 264))
    canvas.text(_route(plan), (18, 380), 12, PARCHMENT)
    canvas.text(countdown(plan.time_limit), (502, 380), 12, theme.accent, RIGHT)


def _route(plan: Level) -> str:
    if not plan.arenas:
        return f"The {BOSS_NAMES.get(plan.boss, spoken(plan.boss))}"
    arenas = counted(len(plan.arenas), "arena")
    return arenas + (f", then the {BOSS_NAMES[plan.boss]}" if plan.boss in BOSS_NAMES else "")


def _portrait(boss: str, theme: Theme, now: float) -> Raster:
    raster = diorama(_LAIRS.get(boss, _HALL), theme, now, 132)
    if boss == "emissary":
        draw_emissary(raster, (130, 140), now)
    elif boss == "archon":
        for x in (30, 230):
            bosses.draw_tether(raster, (x, 80), (130, 76), now)
            bosses.draw_bulb(raster, (x, 80), now)
        bosses.draw_archon(raster, (130, 76), now, now, shielded=True)
    elif boss == "sovereign":
        for x, y in ((50, 66), (210, 66), (130, 76)):
            bosses.draw_sovereign(raster, (x, y), now, real=x == 130)
    else:
        draw_exit(raster, (130, 76), now, is_open=math.sin(now) > 0)
    return raster
