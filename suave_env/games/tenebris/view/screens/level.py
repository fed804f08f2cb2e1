"""Playing a level, where a death may end the saved game."""

from suave_env.app.screens.menus import Item
from suave_env.app.screens.play import PlayScreen
from suave_env.app.screens.results import ResultsScreen

_OVER = "This game cannot be continued. Its statistics are kept."


class LevelResults(ResultsScreen):
    def heading(self) -> str:
        return "Game over" if self.app.campaign.over else super().heading()

    def explanation(self) -> tuple[str, str]:
        cause, tip = super().explanation()
        return cause, _OVER if self.app.campaign.over else tip

    def items(self) -> list[Item]:
        if self.app.campaign.over:
            return [*self.watching_items(), Item("Main menu", self.app.home)]
        return super().items()


class LevelScreen(PlayScreen):
    results = LevelResults
