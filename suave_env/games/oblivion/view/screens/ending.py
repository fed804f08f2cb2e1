"""The end screen, of a game that was won or given up."""

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import BAD, WHITE
from suave_env.app.drawing.particles import ease_out
from suave_env.app.drawing.raster import SCREEN, Raster
from suave_env.app.formatting import stopwatch
from suave_env.app.screens.ending import Finale
from suave_env.app.shell import App
from suave_env.games.oblivion.view.campaign import survival
from suave_env.games.oblivion.view.looks import CREAM, MIST, SUN
from suave_env.games.oblivion.view.screens.name_lettering import draw_name
from suave_env.games.oblivion.view.screens.ornaments import LILAC, draw_motes, draw_panel, draw_rule
from suave_env.games.oblivion.view.screens.portrait import draw_portrait, marks
from suave_env.games.oblivion.view.sky import draw_sky, draw_weather
from suave_env.games.oblivion.view.themes import theme_of

_MIDDLE = WIDTH / 2
_CARD_AT, _WIDTH, _HEIGHT = (610, 226), 540, 380
_COUNTING = 1.5  # seconds in which the score counts up


class EndScreen(Finale):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        ending = survival(app).ending
        assert ending is not None
        self._result, self._cheated, self._place = ending

    @property
    def fanfare(self) -> tuple[str, ...]:
        if self._result.won:
            return super().fanfare
        return ("high_score",) if self._place else ()

    def draw(self, canvas: Canvas) -> None:
        view, result = self.app.view, self._result
        wave, colour = (1, SUN) if result.won else (result.wave, LILAC)  # a win brings the sun back
        if result.won:
            self._draw_daylight(canvas)
        else:
            view.draw_backdrop(canvas, wave)
            canvas.shade(0.4)
        draw_motes(canvas, (0, 0, WIDTH, HEIGHT), colour, 60, self.seconds)
        canvas.text("VICTORY" if result.won else "GAME OVER", (_MIDDLE, 96), 60, colour, CENTRE, 1)
        words = view.farewell if result.won else f"The void took the island in wave {wave}."
        canvas.text(words, (_MIDDLE, 172), 16, CREAM, CENTRE)
        draw_portrait(self.app, canvas, (350, 372), result.hero, 10, wave)
        self._draw_card(canvas.moved(*_CARD_AT))
        self.draw_way_home(canvas)

    def _draw_daylight(self, canvas: Canvas) -> None:
        sky = Raster.of_size(*SCREEN)
        draw_sky(sky, theme_of(1), self.seconds)
        draw_weather(sky, theme_of(1), self.seconds)
        sky.show_on(canvas)
        draw_panel(canvas, (130, 36, WIDTH - 260, 166), SUN)
        draw_panel(canvas, (_MIDDLE - 130, HEIGHT - 74, 260, 48), MIST, lit=False)

    def _draw_card(self, card: Canvas) -> None:
        result, middle = self._result, _WIDTH / 2
        draw_panel(card, (0, 0, _WIDTH, _HEIGHT), SUN if result.won else LILAC)
        draw_name(card, result.name, (middle, 52), 28, CREAM, _WIDTH - 60, CENTRE)
        draw_rule(card, (middle, 98), _WIDTH - 80, SUN)
        counted = round(result.score * ease_out(self.seconds / _COUNTING))
        rows = ("Time", stopwatch(result.time), WHITE), ("Score", f"{counted:,}", SUN)
        for row, (name, value, colour) in enumerate(rows):
            card.text(name, (50, 148 + 64 * row), 18, MIST)
            card.text(value, (_WIDTH - 50, 148 + 64 * row), 30, colour, RIGHT)
        draw_rule(card, (middle, 262), _WIDTH - 80, SUN)
        standing = (
            f"Number {self._place} in the high scores" if self._place else "Not in the high scores"
        )
        card.text(standing, (middle, 304), 17, CREAM if self._place else MIST, CENTRE)
        card.text(marks(self._cheated, result.assisted), (middle, 344), 12, BAD, CENTRE, 1)
