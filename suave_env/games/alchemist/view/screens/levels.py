"""Choosing a level, which goes on from its checkpoint if it has one."""

from dataclasses import replace

from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.screens.menus import Item
from suave_env.games.alchemist.view.campaign import quest


class Regions(LevelsScreen):
    width = 500.0

    def item(self, level: int) -> Item:
        item, reached = super().item(level), quest(self.app).checkpoint(level)
        if not (reached and reached.segment > 1):
            return item
        hint = f"It goes on from checkpoint {reached.segment}. The pause menu can restart it."
        return replace(item, hint=hint)
