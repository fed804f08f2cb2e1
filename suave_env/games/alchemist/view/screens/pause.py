"""The pause menu."""

from dataclasses import replace

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import QUIET, TEXT
from suave_env.app.screens.menus import Item
from suave_env.app.screens.play import PauseScreen
from suave_env.games.alchemist.view.screens.brass import (
    draw_menu_plate,
    draw_night,
    draw_plate,
    draw_route,
)
from suave_env.games.alchemist.view.screens.level import LevelScreen
from suave_env.games.alchemist.view.screens.results import RETRY_HINT

_RESTART = "From its start, with the health that you brought. Its checkpoints are lost."
_KEPT = "Your last checkpoint is saved."


class PauseMenu(PauseScreen):
    play: LevelScreen
    top, width = 200.0, 400.0

    def items(self) -> list[Item]:
        resume, retry, *others, leave = super().items()
        return [
            resume,
            replace(retry, hint=RETRY_HINT),
            Item("Restart the level", self.play.restart, hint=_RESTART),
            *others,
            replace(leave, hint="" if self.app.campaign.designing else _KEPT),
        ]

    def draw_behind(self, canvas: Canvas) -> None:
        play = self.play
        count = len(play.run.world_view.stage.config.levels[play.level].segments)
        play.draw_world(canvas)
        draw_night(canvas)
        draw_menu_plate(canvas, self)
        draw_plate(canvas, (700, 160, 480, 190))
        canvas.text(self.app.view.level_name(play.level), (940, 206), 18, TEXT, CENTRE)
        draw_route(canvas, (940, 260), 360, play.segment, count)
        canvas.text(f"Checkpoint {play.segment} of {count}", (940, 310), 12, QUIET, CENTRE)
