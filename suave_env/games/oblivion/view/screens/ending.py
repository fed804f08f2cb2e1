"""The end screen of a game, and the table of high scores."""

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import BAD, WHITE, Colour, dim
from suave_env.app.drawing.particles import ease_out
from suave_env.app.drawing.raster import SCREEN, Raster
from suave_env.app.formatting import spoken, stopwatch
from suave_env.app.screens.pages import Finale, Page
from suave_env.app.shell import App
from suave_env.games.oblivion.view.backdrop import draw_sky, draw_weather
from suave_env.games.oblivion.view.campaign import OblivionCampaign
from suave_env.games.oblivion.view.character import draw_character
from suave_env.games.oblivion.view.looks import CREAM, MIST, SUN, theme_of
from suave_env.games.oblivion.view.saves import FinalScore
from suave_env.games.oblivion.view.screens.name_lettering import draw_name
from suave_env.games.oblivion.view.screens.widgets import (
    LILAC,
    draw_motes,
    draw_panel,
    draw_portrait,
    draw_rule,
    marks,
)

_MIDDLE = WIDTH / 2
_CARD_AT, _WIDTH, _HEIGHT = (610, 226), 540, 380
_COUNTING = 1.5  # seconds in which the score counts up

_LISTED = 10
_LEFT, _TOP, _TABLE_WIDTH, _TABLE_HEIGHT, _PITCH = 120, 146, 1040, 490, 43
_MEDALS: dict[int, Colour] = {1: SUN, 2: (215, 225, 240), 3: (230, 150, 90)}
_HEADINGS = {"NAME": 130, "CLASS": 450, "REACHED": 590}
_TIME, _SCORE = 850, 1010


class EndScreen(Finale):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        ending = OblivionCampaign.of(app).ending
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


class HighScoresPage(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._entries = OblivionCampaign.of(app).scores.ranked()

    def draw(self, canvas: Canvas) -> None:
        self.draw_frame(canvas, "High scores")
        table = canvas.moved(_LEFT, _TOP)
        draw_panel(table, (0, 0, _TABLE_WIDTH, _TABLE_HEIGHT), SUN)
        for heading, x in _HEADINGS.items():
            table.text(heading, (x, 28), 10, MIST, spacing=1)
        for heading, x in (("TIME", _TIME), ("SCORE", _SCORE)):
            table.text(heading, (x, 28), 10, MIST, RIGHT, 1)
        for place in range(1, _LISTED + 1):
            row = table.moved(0, 26 + _PITCH * place)
            row.box(12, -_PITCH / 2, _TABLE_WIDTH - 24, _PITCH, dim(MIST, 0.06 * (place % 2)))
            row.text(str(place), (44, 0), 16, _MEDALS.get(place, MIST), CENTRE)
            for entry in self._entries[place - 1 : place]:
                _draw_entry(row, entry, _MEDALS.get(place, CREAM))
        if len(self._entries) > _LISTED:
            words = f"The best {_LISTED} of {len(self._entries):,} games"
            table.text(words, (_TABLE_WIDTH, _TABLE_HEIGHT + 34), 11, CREAM, RIGHT)
        if not self._entries:
            words = "A game enters here when it is over, if it has points and used no cheat mode."
            canvas.text(words, (WIDTH / 2, _TOP + 26 + _PITCH), 13, CREAM, CENTRE)


def _draw_entry(row: Canvas, entry: FinalScore, colour: Colour) -> None:
    draw_character(row, (94, 0), entry.hero.look, None, 1, 0.0)
    draw_name(row, entry.name, (_HEADINGS["NAME"], 0), 16, colour, 300)
    row.text(spoken(entry.hero.class_, 10), (_HEADINGS["CLASS"], 0), 13, MIST)
    reached = "Victory" if entry.won else f"Wave {entry.wave}"
    row.text(reached, (_HEADINGS["REACHED"], 0), 13, SUN if entry.won else MIST)
    row.text(stopwatch(entry.time), (_TIME, -6 * entry.assisted), 13, WHITE, RIGHT)
    row.text("ASSISTED" * entry.assisted, (_TIME, 12), 8, BAD, RIGHT, 0.5)
    row.text(f"{entry.score:,}", (_SCORE, 0), 16, colour, RIGHT)
