"""The pause menu."""

from suave_env.app.screens.menus import Item
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.pause import PauseScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.games.tenebris.view.screens.statistics import StatisticsPage

_KEPT = "Your game is saved, and this level will start over."


class PauseMenu(PauseScreen):
    def items(self) -> list[Item]:
        app, play = self.app, self.play
        return [
            Item("Continue", app.back, keys=tuple(app.keys("back"))),
            Item("Restart Level", play.retry, keys=tuple(app.keys("retry"))),
            Item("Statistics", lambda: app.open(StatisticsPage(play))),
            Item("Settings", lambda: app.open(SettingsScreen(app))),
            Item("How to Play", lambda: app.open(GuideScreen(app))),
            Item("Back to Main Menu", app.home, hint="" if app.campaign.designing else _KEPT),
        ]
