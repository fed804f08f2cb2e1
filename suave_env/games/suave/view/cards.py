"""A level's card: its enemies, and a word of advice."""

import math
from functools import lru_cache

from suave_env.app.drawing.canvas import RIGHT, Canvas
from suave_env.app.drawing.colours import FAINT, QUIET, TEXT
from suave_env.app.formatting import countdown, spoken
from suave_env.engine.config.loading import load
from suave_env.games.suave.game import GAME
from suave_env.games.suave.settings import Config
from suave_env.games.suave.view import looks
from suave_env.games.suave.view.looks import enemy_look

_MOST_KINDS_SHOWN = 4
_ADVICE = {
    1: "Three near misses, and a grunt falls in one swing.",
    2: "Keep one enemy in combat, or your adrenaline drains.",
    3: "A berserker's stream is the quickest charge there is.",
    4: "Take the snipers first, and keep moving.",
    5: "The longer a boss charges, the more its shot is worth.",
}


def draw_preview(canvas: Canvas, config: Config, level: int, seconds: float) -> None:
    plan = config.levels[level]
    heading = f"{_either(plan.count)} {'ENEMY' if plan.count[1] == 1 else 'ENEMIES'}"
    canvas.text(heading, (30, 36), 14, looks.palette(level).accent, spacing=1)
    canvas.text(countdown(plan.time_limit), (490, 36), 14, QUIET, RIGHT, 1)
    names = list(dict.fromkeys(plan.enemies))
    for row, name in enumerate(names[:_MOST_KINDS_SHOWN]):
        kind, look, y = config.enemies[name], enemy_look(name), 96 + row * 70
        angle = seconds * look.spin if look.spin else 0.3 * math.sin(seconds * 1.5 + row)
        canvas.shape(look.shape, (66, y), min(kind.radius * 1.3, 26), look.colour, angle)
        canvas.text(spoken(name), (128, y - 12), 16, TEXT)
        facts = f"{kind.hp} HP  ·  {_either(kind.dmg)} DMG every {_either(kind.fire_delay)} s"
        canvas.text(facts, (128, y + 15), 11, QUIET)
        shot = looks.projectile_look(kind.dmg[1])
        canvas.shape(
            shot.shape,
            (476, y),
            min(kind.projectile_radius, 14),
            shot.colour,
            seconds * shot.spin / 4,
        )
    more = len(names) - _MOST_KINDS_SHOWN
    canvas.box(30, 352, 460, 1, FAINT)
    canvas.text(f"And {more} more." if more > 0 else _advice(config, level), (30, 376), 12, TEXT)


@lru_cache(maxsize=16)
def _advice(config: Config, level: int) -> str:
    """Only for a level that is played as it ships."""
    shipped = level in _ADVICE and load(GAME).in_play(level) == config.in_play(level)
    return _ADVICE[level] if shipped else ""


def _either(ends: tuple[float, float]) -> str:
    return f"{ends[0]:g}" if ends[0] == ends[1] else f"{ends[0]:g} to {ends[1]:g}"
