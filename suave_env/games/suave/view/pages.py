"""What the menus say about the game: level cards, the guide, and the words after a run."""

import math
from collections.abc import Mapping
from functools import lru_cache

from suave_env.app.drawing.canvas import CENTRE, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import FAINT, QUIET, TEXT, WHITE, dim
from suave_env.app.drawing.font import wrapped
from suave_env.app.drawing.geometry import around
from suave_env.app.formatting import countdown, counted, spoken, worst_harm
from suave_env.app.renderer import Prompts
from suave_env.engine.config_io import load
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.suave.game import GAME
from suave_env.games.suave.settings import Config
from suave_env.games.suave.view import looks
from suave_env.games.suave.view.looks import ADRENALINE, HEALTH, PLAYER, PLAYER_SHAPE, enemy_look

_MOST_KINDS_SHOWN = 4
_ADVICE = {
    1: "Three near misses, and a grunt falls in one swing.",
    2: "Keep one enemy in combat, or your adrenaline drains.",
    3: "A berserker's stream is the quickest charge there is.",
    4: "Take the snipers first, and keep moving.",
    5: "The longer a boss charges, the more its shot is worth.",
}


_LESSONS = {
    "GRAZE": "Let shots pass through your ring. Each near miss adds to your sword's damage.",
    "STRIKE": "Gold brackets mark an enemy that one swing will kill. Clear the arena in time.",
    "PARRY": "Swing into a shot to destroy it and heal. Getting hit costs adrenaline.",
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
        radius = min(kind.projectile_radius, 14)
        canvas.shape(shot.shape, (476, y), radius, shot.colour, seconds * shot.spin / 4)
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


def draw_guide(canvas: Canvas, keys: Prompts, seconds: float) -> None:
    cards = (_show_graze, ADRENALINE), (_show_strike, PLAYER), (_show_parry, HEALTH)
    for column, (title, (show, colour)) in enumerate(zip(_LESSONS, cards, strict=True)):
        card = canvas.moved(100 + column * 370, 170)
        card.shade(0.45, (0, 0, 340, 320))
        card.frame(0, 0, 340, 320, FAINT)
        show(card.moved(170, 95, 1.5), seconds / 1.6 % 1)
        card.text(title, (170, 200), 20, colour, CENTRE, 1.5)
        for row, line in enumerate(wrapped(_LESSONS[title], 12, 300)):
            card.text(line, (170, 240 + row * 24), 12, TEXT, CENTRE)
    controls = [*keys("move"), "move    ", *keys("attack"), "swing    "]
    controls += [*keys("dash"), "dash through shots"]
    canvas.caption(controls, (WIDTH / 2, 540), 13, QUIET)
    gauges = "The gauges under you show when your dash (blue) and parry (green) are ready."
    canvas.text(gauges, (WIDTH / 2, 588), 12, QUIET, CENTRE)


def _show_graze(canvas: Canvas, phase: float) -> None:
    x = 95 - 190 * phase
    canvas.shape(PLAYER_SHAPE, (0, 8), 12, PLAYER)
    canvas.ring((0, 8), 30, 1.5, ADRENALINE if abs(x) < 28 else dim(PLAYER, 0.4))
    _show_shot(canvas, (x, -20))
    if x < -28:
        canvas.text("+3", (42, -10 - 30 * phase), 11, ADRENALINE, CENTRE)


def _show_strike(canvas: Canvas, phase: float) -> None:
    player, enemy, grunt = (-75 + 65 * min(1.0, phase * 2), 0.0), (42.0, 0.0), enemy_look("grunt")
    canvas.glow(player, 45, dim(ADRENALINE, 0.5))
    canvas.shape(PLAYER_SHAPE, player, 12, PLAYER)
    if phase < 0.6:
        canvas.shape(grunt.shape, enemy, 14, grunt.colour, math.pi)
        canvas.shape(looks.KILL_MARK, enemy, 35, ADRENALINE)
    else:
        fading = (1 - phase) / 0.4
        canvas.arc(player, 48, 6, -0.8, 1.6, dim(ADRENALINE, fading))
        for ray in range(10):
            start, end = (around(enemy, reach * (1.2 - fading), ray * 0.63) for reach in (30, 42))
            canvas.line(start, end, 2, dim(grunt.colour, 0.2 + fading))


def _show_parry(canvas: Canvas, phase: float) -> None:
    player = (-45.0, 0.0)
    canvas.shape(PLAYER_SHAPE, player, 12, PLAYER)
    if phase < 0.55:
        _show_shot(canvas, (95 - 160 * phase, 0))
    else:
        fading = (1 - phase) / 0.45
        canvas.arc(player, 48, 6, -0.8, 1.6, dim(WHITE, fading))
        canvas.ring((7, 0), 30 * (1.2 - fading), 2, dim(HEALTH, fading))
        canvas.text("+1 HP", (55, -40 * phase), 11, HEALTH, CENTRE)


def _show_shot(canvas: Canvas, at: tuple[float, float]) -> None:
    look = looks.projectile_look(1)
    canvas.shape(look.shape, at, 8, look.colour)


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    return [
        ("Peak adrenaline", f"+{stats['peak_bonus']}"),
        ("Near misses", str(stats["near_misses"])),
        ("Parries", str(stats["parries"])),
        ("Hits taken", str(stats["hits_taken"])),
        ("Kills", str(stats["kills"])),
    ]


def explain_loss(world_view: WorldView) -> tuple[str, str]:
    stats, left = world_view.stats(), int(world_view.world.enemy_count)
    if stats["peak_bonus"] < 9 and world_view.params.near_miss.enabled:
        tip = "Let shots pass close: near misses make your sword strong."
    elif world_view.outcome is Outcome.TIMEOUT:
        tip = "Dash in once an enemy wears gold brackets: one swing will do."
    elif not stats["parries"] and world_view.params.parry.enabled:
        tip = "Swing into a shot to parry it. A parry heals you."
    else:
        tip = "Shots fly at where you stood. A short sidestep is enough."
    if world_view.outcome is Outcome.TIMEOUT:
        return f"The clock ran out with {counted(left, 'enemy', 'enemies')} standing.", tip
    worst, share = worst_harm(stats)
    return f"Out of health. {spoken(worst)} shots did {share}.", tip
