"""What lies behind the menus: a level's vista, dimmed."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.games.alchemist.view.scenery import draw_vista, spare_screen

_BACKDROP_LIGHT = 0.6


def draw_backdrop(canvas: Canvas, level: int) -> None:
    screen = spare_screen()
    draw_vista(screen, level, 0, 0)
    screen.shade(_BACKDROP_LIGHT)
    screen.show_on(canvas)
