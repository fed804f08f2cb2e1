"""The levels that a saved game has unlocked."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.screens.menus import MARGIN
from suave_env.games.tenebris.view.campaign import saved_games
from suave_env.games.tenebris.view.screens.fire import PARCHMENT
from suave_env.games.tenebris.view.words import difficulty_name


class UnlockedLevels(LevelsScreen):
    lists_locked = False
    top, width, pitch, rows = 206.0, 510.0, 46.0, 8

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        canvas.text(difficulty_name(saved_games(self.app).difficulty), (MARGIN, 150), 15, PARCHMENT)
