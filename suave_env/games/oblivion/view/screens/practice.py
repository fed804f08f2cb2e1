"""Choosing a wave to practise."""

from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.shell import App
from suave_env.games.oblivion.view.campaign import survival


class PracticeScreen(LevelsScreen):
    title = "Practice"
    lists_locked = False
    top, width, pitch, rows = 186.0, 510.0, 41.0, 10

    def __init__(self, app: App) -> None:
        survival(app).practise()
        super().__init__(app)
