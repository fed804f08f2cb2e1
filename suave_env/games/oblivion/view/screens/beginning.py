"""Beginning a game, which asks first if it would end another."""

from functools import partial

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.screens.menus import Item, Question
from suave_env.app.shell import App
from suave_env.games.oblivion.view.campaign import survival
from suave_env.games.oblivion.view.looks import CREAM
from suave_env.games.oblivion.view.saves import Hero
from suave_env.games.oblivion.view.screens.portrait import draw_profile
from suave_env.games.oblivion.view.screens.wave import continue_game


def begin_game(app: App, hero: Hero) -> None:
    if survival(app).users.reread().game:
        app.open(ReplaceScreen(app, hero))
    else:
        _begin(app, hero)


class ReplaceScreen(Question):
    title = "End your game?"
    warning = "You have a game in progress,", "and each name keeps only one."
    width, ink = 540.0, CREAM

    def __init__(self, app: App, hero: Hero) -> None:
        super().__init__(app)
        self._hero = hero

    def items(self) -> list[Item]:
        final = "Its score so far is final, and it cannot be continued."
        return [
            Item("No, keep it", self.app.home),
            Item("Yes, end it and begin anew", partial(_begin, self.app, self._hero), hint=final),
        ]

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        draw_profile(self.app, canvas.moved(780, 160), survival(self.app).users.profile)


def _begin(app: App, hero: Hero) -> None:
    survival(app).begin(hero)
    continue_game(app, closing=len(app.screens) - 1)
