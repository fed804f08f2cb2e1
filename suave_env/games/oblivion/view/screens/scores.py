"""The table of high scores."""

from suave_env.app.drawing.canvas import CENTRE, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import BAD, WHITE, Colour, dim
from suave_env.app.formatting import spoken, stopwatch
from suave_env.app.screens.pages import Page
from suave_env.app.shell import App
from suave_env.games.oblivion.view.campaign import survival
from suave_env.games.oblivion.view.character import draw_character
from suave_env.games.oblivion.view.looks import CREAM, MIST, SUN
from suave_env.games.oblivion.view.saves import FinalScore
from suave_env.games.oblivion.view.screens.name_lettering import draw_name
from suave_env.games.oblivion.view.screens.ornaments import draw_panel

_LISTED = 10
_LEFT, _TOP, _WIDTH, _HEIGHT, _PITCH = 120, 146, 1040, 490, 43
_MEDALS: dict[int, Colour] = {1: SUN, 2: (215, 225, 240), 3: (230, 150, 90)}
_HEADINGS = {"NAME": 130, "CLASS": 450, "REACHED": 590}
_TIME, _SCORE = 850, 1010


class HighScoresPage(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._entries = survival(app).scores.ranked()

    def draw(self, canvas: Canvas) -> None:
        self.draw_frame(canvas, "High scores")
        table = canvas.moved(_LEFT, _TOP)
        draw_panel(table, (0, 0, _WIDTH, _HEIGHT), SUN)
        for heading, x in _HEADINGS.items():
            table.text(heading, (x, 28), 10, MIST, spacing=1)
        for heading, x in (("TIME", _TIME), ("SCORE", _SCORE)):
            table.text(heading, (x, 28), 10, MIST, RIGHT, 1)
        for place in range(1, _LISTED + 1):
            row = table.moved(0, 26 + _PITCH * place)
            row.box(12, -_PITCH / 2, _WIDTH - 24, _PITCH, dim(MIST, 0.06 * (place % 2)))
            row.text(str(place), (44, 0), 16, _MEDALS.get(place, MIST), CENTRE)
            for entry in self._entries[place - 1 : place]:
                _draw_entry(row, entry, _MEDALS.get(place, CREAM))
        if len(self._entries) > _LISTED:
            words = f"The best {_LISTED} of {len(self._entries):,} games"
            table.text(words, (_WIDTH, _HEIGHT + 34), 11, CREAM, RIGHT)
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
