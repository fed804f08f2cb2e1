"""Choosing the difficulty of a new game."""

from functools import partial

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.screens.menus import Item, MenuScreen
from suave_env.app.screens.play import start_level
from suave_env.app.screens.results import draw_figures
from suave_env.app.shell import App
from suave_env.games.tenebris.sections import Difficulty
from suave_env.games.tenebris.view.campaign import saved_games
from suave_env.games.tenebris.view.screens.statistics import CARD_AT, CARD_HEIGHT
from suave_env.games.tenebris.view.words import difficulty_name

_DROPPERS = {"all": "every monster", "big": "big monsters"}
_FINAL = "You have one life. A death ends this saved game for good."


class NewGameMenu(MenuScreen):
    title = "New Game"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        config = saved_games(app).config
        self._difficulties = dict(config.difficulties)
        self.selected = list(self._difficulties).index(config.difficulty)

    def items(self) -> list[Item]:
        return [
            Item(
                difficulty_name(name),
                partial(self._begin, name),
                hint="" if rules.retry else _FINAL,
            )
            for name, rules in self._difficulties.items()
        ]

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        rules = list(self._difficulties.values())[self.selected]
        draw_figures(canvas.moved(*CARD_AT), _described(rules), self.accent, CARD_HEIGHT)

    def _begin(self, difficulty: str) -> None:
        saved_games(self.app).begin(difficulty)
        start_level(self.app, self.app.campaign.levels[0], closing=1)


def _described(rules: Difficulty) -> list[tuple[str, str]]:
    return [
        ("Starting HP", str(rules.hp)),
        ("HP refills at", f"each {rules.refill}"),
        ("Energy per second", f"{rules.regen:g}"),
        ("Energy from", _DROPPERS[rules.drops]),
        ("On death", "retry the level" if rules.retry else "the game is over"),
    ]
