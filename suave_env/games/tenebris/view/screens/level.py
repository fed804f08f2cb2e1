"""Playing a level, where a death may end the saved game."""

from suave_env.app.screens.menus import Item
from suave_env.app.screens.play import PlayScreen
from suave_env.app.screens.results import ResultsScreen
from suave_env.games.tenebris.view.campaign import saved_games

_OVER = "This game cannot be continued. Its statistics are kept."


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
