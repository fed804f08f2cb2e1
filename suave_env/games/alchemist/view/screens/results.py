"""After a run: its totals since the level's start, and what next."""

from dataclasses import replace

from suave_env.app.campaign import Best
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.screens.menus import Item
from suave_env.app.screens.play import PlayScreen
from suave_env.app.screens.results import ResultsScreen
from suave_env.games.alchemist.view.screens.brass import draw_menu_plate, draw_night

RETRY_HINT = "From the last checkpoint, at full health."


class LevelResults(ResultsScreen):
    def items(self) -> list[Item]:
        first, *others = super().items()
        if self.won:
            return [first, *others]
        return [replace(first, hint=RETRY_HINT), *others]

    def shown(self) -> Best:
        play = next(each for each in self.app.screens if isinstance(each, PlayScreen))
        return Best.of(play.result)

    def draw_veil(self, canvas: Canvas) -> None:
        draw_night(canvas)
        draw_menu_plate(canvas, self)
