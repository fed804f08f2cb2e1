"""A story scene: a few pages, whose words appear letter by letter."""

from collections.abc import Callable

from suave_env.app.drawing.canvas import RIGHT, Canvas
from suave_env.app.drawing.colours import QUIET, TEXT, dim
from suave_env.app.drawing.font import wrapped
from suave_env.app.input.devices import Press
from suave_env.app.shell import App, Screen
from suave_env.app.soundtrack import Piece
from suave_env.games.alchemist.view import sound
from suave_env.games.alchemist.view.brass import draw_plate
from suave_env.games.alchemist.view.looks import BRASS, GOLD
from suave_env.games.alchemist.view.story import Page, draw_rewards, draw_stage

_LETTERS_PER_SECOND = 55
_FADE = 0.35  # seconds
_LEFT, _WIDTH, _LETTER_HEIGHT = 140, 1000, 18


class StoryScreen(Screen):
    """`then` must take this screen's place."""

    _letters: float  # of the page, that have appeared

    def __init__(
        self, app: App, pages: list[Page], then: Callable[[], None], music: Piece = sound.STORY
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
        canvas.shade(min(1.0, self._seconds / _FADE))
        draw_plate(canvas, (_LEFT - 40, 540, _WIDTH + 80, 164))
        canvas.text(page.heading.upper(), (_LEFT, 570), 12, GOLD, spacing=1)
        self._draw_words(canvas, page.words)
        for index in range(len(self._pages)):
            canvas.box(
                _LEFT + 16 * index, 674, 8, 8, dim(BRASS, 1 if index <= self._index else 0.3)
            )
        hints = [*keys("accept"), "next   ", *keys("back"), "skip"]
        canvas.caption(hints, (_LEFT + _WIDTH, 677), 11, QUIET, RIGHT)

    def _draw_words(self, canvas: Canvas, words: str) -> None:
        left = int(self._letters)
        for row, line in enumerate(wrapped(words, _LETTER_HEIGHT, _WIDTH)):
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
