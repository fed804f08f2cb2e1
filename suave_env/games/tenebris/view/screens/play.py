"""Playing a level, where a death may end the saved game, and the ending after the last."""

import math

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.particles import ease_out
from suave_env.app.screens.ending import Finale
from suave_env.app.screens.menus import Item
from suave_env.app.screens.pages import GuideScreen
from suave_env.app.screens.play import PauseScreen, PlayScreen
from suave_env.app.screens.results import ResultsScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.app.shell import App
from suave_env.games.tenebris.view.backdrop import FLAME, PARCHMENT, draw_embers
from suave_env.games.tenebris.view.campaign import difficulty_name, saved_games
from suave_env.games.tenebris.view.screens.menus import StatisticsPage, figures

_OVER = "This game cannot be continued. Its statistics are kept."

_KEPT = "Your game is saved, and this level will start over."

_NIGHT: Colour = (14, 10, 30)
_MORNING: Colour = (200, 84, 48)
_SUN: Colour = (255, 190, 90)
_SUNRISE = 7.0  # seconds
_MIDDLE, _HORIZON, _SUN_RADIUS, _PIXEL = WIDTH / 2, 420, 96, 8
_RUINS = (9, 9, 13, 12, 5, 3, 3, 7, 7, 2, 4, 1, 1, 0, 0, 0)  # heights, from each edge inward
_PLAYER = ((-8, 56, 16, 14), (-12, 42, 24, 24), (-10, 18, 8, 18), (2, 18, 8, 18))
_MOST_LEVELS_LISTED = 4
_TOTALS_SHOWN = ("Time played", "Kills", "Deaths")
_LINE = 34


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


class DawnScreen(Finale):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._games = saved_games(app)

    def draw(self, canvas: Canvas) -> None:
        _draw_sky(canvas, ease_out(self.seconds / _SUNRISE))
        _draw_ground(canvas)
        draw_embers(canvas, self.seconds)
        canvas.text("DAWN", (_MIDDLE, 90), 60, _SUN, CENTRE, 1.5)
        canvas.text(self.app.view.farewell, (_MIDDLE, 164), 16, PARCHMENT, CENTRE)
        heading = f"Victory on {difficulty_name(self._games.difficulty)}"
        canvas.text(heading, (_MIDDLE, _HORIZON + 40), 18, FLAME, CENTRE)
        totals = figures(self._games.save, self._games.levels)
        times = self.best_times(_MOST_LEVELS_LISTED, self.app.view.level_name)
        _draw_column(canvas, 150, list(times.values()))
        _draw_column(canvas, 690, [row for row in totals if row[0] in _TOTALS_SHOWN])
        self.draw_way_home(canvas)


def _draw_sky(canvas: Canvas, risen: float) -> None:
    canvas.shade(0)
    for y in range(0, _HORIZON, 20):
        canvas.box(0, y, WIDTH, 20, mix(_NIGHT, _MORNING, risen * (y / _HORIZON) ** 2.5))
    centre = _HORIZON + _SUN_RADIUS * (1 - 1.5 * risen)
    canvas.glow((_MIDDLE, centre), 340, dim(FLAME, round(0.4 * risen, 2)))
    for y in range(-_SUN_RADIUS, _SUN_RADIUS, _PIXEL):
        half = _PIXEL * round(math.sqrt(_SUN_RADIUS**2 - (y + _PIXEL / 2) ** 2) / _PIXEL)
        canvas.box(_MIDDLE - half, centre + y, 2 * half, _PIXEL, _SUN)


def _draw_ground(canvas: Canvas) -> None:
    canvas.shade(0, (0, _HORIZON, WIDTH, HEIGHT - _HORIZON))
    width = _MIDDLE / len(_RUINS)
    for column, height in enumerate(_RUINS):
        for x in (column * width, WIDTH - (1 + column) * width):
            canvas.shade(0, (x, _HORIZON - 12 * height, width, 12 * height))
    for x, height, across, down in _PLAYER:
        canvas.shade(0, (_MIDDLE + x, _HORIZON - height, across, down))


def _draw_column(canvas: Canvas, x: float, rows: list[tuple[str, str]]) -> None:
    for row, (name, value) in enumerate(rows):
        y = _HORIZON + 90 + _LINE * row
        canvas.text(name, (x, y), 14, dim(PARCHMENT, 0.7))
        canvas.text(value, (x + 440, y), 14, WHITE, RIGHT)
