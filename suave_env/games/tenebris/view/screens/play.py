"""Playing a level, where a death may end the saved game, and the pause menu."""

from suave_env.app.screens.menus import Item
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.play import PauseScreen, PlayScreen
from suave_env.app.screens.results import ResultsScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.games.tenebris.view.campaign import saved_games
from suave_env.games.tenebris.view.screens.statistics import StatisticsPage

_OVER = "This game cannot be continued. Its statistics are kept."

_KEPT = "Your game is saved, and this level will start over."


class LevelResults(ResultsScreen):
    def heading(self) -> str:
        return "Game over" if saved_games(self.app).over else super().heading()

    def explanation(self) -> tuple[str, str]:
        cause, tip = super().explanation()
        return cause, _OVER if saved_games(self.app).over else tip

    def items(self) -> list[Item]:
        if saved_games(self.app).over:
            return [*self.watching_items(), Item("Main menu", self.app.home)]
        return super().items()


class LevelScreen(PlayScreen):
    results = LevelResults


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
