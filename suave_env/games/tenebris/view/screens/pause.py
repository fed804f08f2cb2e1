"""The pause menu."""

from suave_env.app.screens.menus import Item
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.play import PauseScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.games.tenebris.view.screens.statistics import StatisticsPage

_KEPT = "Your game is saved, and this level will start over."


class PauseMenu(PauseScreen):
    def items(self) -> list[Item]:
        app, play = self.app, self.play
        return [
            self.resume_item("Continue"),
            self.retry_item("Restart Level"),
            Item("Statistics", lambda: app.open(StatisticsPage(play))),
            self.link("Settings", SettingsScreen),
            self.link("How to Play", GuideScreen),
            Item("Back to Main Menu", app.home, hint="" if app.campaign.designing else _KEPT),
        ]
