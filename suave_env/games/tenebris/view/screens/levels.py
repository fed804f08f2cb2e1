"""The levels that a saved game has unlocked."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.screens.menus import MARGIN
from suave_env.games.tenebris.view.campaign import saved_games
from suave_env.games.tenebris.view.screens.fire import PARCHMENT
from suave_env.games.tenebris.view.screens.statistics import spoken


class UnlockedLevels(LevelsScreen):
    top, width, pitch, rows = 206.0, 510.0, 46.0, 8

    def listed(self) -> list[int]:
        return [level for level in super().listed() if self.app.campaign.is_open(level)]

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        canvas.text(spoken(saved_games(self.app).difficulty), (MARGIN, 150), 15, PARCHMENT)
