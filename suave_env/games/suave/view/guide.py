"""How to play: three small scenes, each with one lesson."""

import math

from suave_env.app.drawing.canvas import CENTRE, WIDTH, Canvas
from suave_env.app.drawing.captions import caption
from suave_env.app.drawing.colours import FAINT, QUIET, TEXT, WHITE, dim
from suave_env.app.drawing.font import wrapped
from suave_env.app.drawing.geometry import around
from suave_env.app.renderer import Prompts
from suave_env.games.suave.view import looks
from suave_env.games.suave.view.looks import ADRENALINE, HEALTH, PLAYER, PLAYER_SHAPE, enemy_look

_LESSONS = {
    "GRAZE": "Let shots pass through your ring. Each near miss adds to your sword's damage.",
    "STRIKE": "Gold brackets mark an enemy that one swing will kill. Clear the arena in time.",
    "PARRY": "Swing into a shot to destroy it and heal. Getting hit costs adrenaline.",
}


def draw_guide(canvas: Canvas, keys: Prompts, seconds: float) -> None:
    cards = (
        (_show_graze, "GRAZE", ADRENALINE),
        (_show_strike, "STRIKE", PLAYER),
        (_show_parry, "PARRY", HEALTH),
    )
    for column, (show, title, colour) in enumerate(cards):
        card = canvas.moved(100 + column * 370, 170)
        card.shade(0.45, (0, 0, 340, 320))
        card.frame(0, 0, 340, 320, FAINT)
        show(card.moved(170, 95, 1.5), seconds / 1.6 % 1)
        card.text(title, (170, 200), 20, colour, CENTRE, 1.5)
        for row, line in enumerate(wrapped(_LESSONS[title], 12, 300)):
            card.text(line, (170, 240 + row * 24), 12, TEXT, CENTRE)
    controls = [
        *keys("move"),
        "move    ",
        *keys("attack"),
        "swing    ",
        *keys("dash"),
        "dash through shots",
    ]
    caption(canvas, controls, (WIDTH / 2, 540), 13, QUIET)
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
