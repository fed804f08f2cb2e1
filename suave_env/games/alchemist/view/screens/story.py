"""The story's scenes, whose words appear letter by letter, and the credits that roll after them."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, Canvas
from suave_env.app.drawing.colours import QUIET, TEXT, Colour, dim
from suave_env.app.drawing.font import wrapped
from suave_env.app.input.devices import Press
from suave_env.app.screens.pages import EndingScreen, Finale, read_credits
from suave_env.app.shell import App, Screen
from suave_env.app.soundtrack import Piece
from suave_env.games.alchemist.view.brass import draw_logo, draw_plate
from suave_env.games.alchemist.view.effects import ENDING, STORY
from suave_env.games.alchemist.view.looks import AQUA, BRASS, GOLD
from suave_env.games.alchemist.view.story import Page, draw_rewards, draw_stage, scene

_LETTERS_PER_SECOND = 55
_PAGE_FADE = 0.35  # seconds
_LEFT, _WORDS_WIDTH, _LETTER_HEIGHT = 140, 1000, 18

_ROLL_SPEED = 56  # units a second
_REGION_SECONDS, _REGION_FADE = 8.0, 0.5
_MIDDLE, _COLUMN = 890, 700  # of the credits' column, and its width
_LOGO_Y = 200


class StoryScreen(Screen):
    """Shows the pages in turn, and then calls `then`, which must replace this screen."""

    _letters: float  # of the page, that have appeared

    def __init__(
        self, app: App, pages: list[Page], then: Callable[[], None], music: Piece = STORY
    ) -> None:
        super().__init__(app)
        self._pages, self._then, self._music = pages, then, music
        self._turn_to(0)

    def enter(self) -> None:
        self.app.speaker.play_music(self._music)

    def press(self, press: Press) -> None:
        if press.meaning in ("back", "pause"):
            self._then()
        elif press.meaning in ("accept", "click"):
            self._go_on()

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._letters += seconds * _LETTERS_PER_SECOND

    def draw(self, canvas: Canvas) -> None:
        page, keys = self._pages[self._index], self.app.keys
        draw_stage(canvas, page, self._seconds)
        draw_rewards(canvas, page.rewards, self._seconds)
        canvas.shade(min(1.0, self._seconds / _PAGE_FADE))
        draw_plate(canvas, (_LEFT - 40, 540, _WORDS_WIDTH + 80, 164))
        canvas.text(page.heading.upper(), (_LEFT, 570), 12, GOLD, spacing=1)
        self._draw_words(canvas, page.words)
        for index in range(len(self._pages)):
            light = 1 if index <= self._index else 0.3
            canvas.box(_LEFT + 16 * index, 674, 8, 8, dim(BRASS, light))
        hints = [*keys("accept"), "next   ", *keys("back"), "skip"]
        canvas.caption(hints, (_LEFT + _WORDS_WIDTH, 677), 11, QUIET, RIGHT)

    def _draw_words(self, canvas: Canvas, words: str) -> None:
        left = int(self._letters)
        for row, line in enumerate(wrapped(words, _LETTER_HEIGHT, _WORDS_WIDTH)):
            canvas.text(line[: max(0, left)], (_LEFT, 604 + 34 * row), _LETTER_HEIGHT, TEXT)
            left -= len(line)

    def _go_on(self) -> None:
        if self._letters < (count := len(self._pages[self._index].words)):
            self._letters = count
        elif self._index + 1 < len(self._pages):
            self.app.speaker.play("page")
            self._turn_to(self._index + 1)
        else:
            self._then()

    def _turn_to(self, index: int) -> None:
        self._index, self._seconds, self._letters = index, 0.0, 0.0


class _Line(NamedTuple):
    words: str
    gap: float  # above it
    height: float
    colour: Colour


class RollingCredits(Finale):
    def enter(self) -> None:
        self.app.speaker.play_music(ENDING)

    def draw(self, canvas: Canvas) -> None:
        self._draw_region(canvas)
        draw_plate(canvas, (_MIDDLE - _COLUMN / 2, -20, _COLUMN, HEIGHT + 40))
        end = _LOGO_Y + sum(line.gap for line in _lines()) - HEIGHT / 2
        y = _LOGO_Y - min(max(0.0, self.seconds - 1) * _ROLL_SPEED, end)
        draw_logo(canvas, self.app.view.title, (_MIDDLE - 312, y), self.seconds)
        for line in _lines():
            y += line.gap
            if -line.height < y < HEIGHT + line.height:
                canvas.text(line.words, (_MIDDLE, y), line.height, line.colour, CENTRE)
        canvas.shaded_caption([*self.app.keys("back"), "main menu"], (180, HEIGHT - 50), 11, QUIET)

    def _draw_region(self, canvas: Canvas) -> None:
        regions, (turn, since) = scene("credits"), divmod(self.seconds, _REGION_SECONDS)
        draw_stage(canvas, regions[int(turn) % len(regions)], since)
        canvas.shade(min(1.0, since / _REGION_FADE, (_REGION_SECONDS - since) / _REGION_FADE))


@cache
def _lines() -> list[_Line]:
    lines = []
    for index, (heading, names) in enumerate(read_credits()):
        if index == 1:
            lines.append(_Line("BUILT WITH", 150, 24, AQUA))
        lines.append(_Line(heading.upper(), 90 if index else 170, 12, GOLD))
        lines += [_Line(name, 42, 18, TEXT) for name in names]
    return [*lines, _Line("Thank you for playing", HEIGHT / 2 + 60, 24, GOLD)]


def ending(app: App) -> Screen:
    if app.campaign.designing:
        return EndingScreen(app)

    def roll_credits() -> None:
        app.open(RollingCredits(app), closing=1)

    return StoryScreen(app, scene("ending"), roll_credits, ENDING)
