"""Choosing a level, which goes on from its checkpoint if it has one."""

from dataclasses import replace

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.screens.menus import Item
from suave_env.games.alchemist.view.campaign import quest
from suave_env.games.alchemist.view.screens.brass import draw_menu_plate


class Regions(LevelsScreen):
    top, width = 205.0, 490.0

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        draw_menu_plate(canvas, self)

    def item(self, level: int) -> Item:
        item, reached = super().item(level), quest(self.app).checkpoint(level)
        if not (reached and reached.segment > 1):
            return item
        hint = f"It goes on from checkpoint {reached.segment}. The pause menu can restart it."
        return replace(item, hint=hint)
