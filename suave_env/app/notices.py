"""Messages for the player, shown over any screen and printed to the console."""

import sys
from contextlib import suppress
from dataclasses import dataclass

from suave_env.app.drawing.canvas import WIDTH, Canvas
from suave_env.app.drawing.colours import GOLD, TEXT
from suave_env.app.drawing.font import wrapped
from suave_env.app.stores import Unsaved

_SECONDS = 9.0
_WIDTH = 760
_MOST_LINES = 5


@dataclass
class _Notice:
    text: str
    lines: list[str]
    seconds_left: float = _SECONDS


class Notices:
    def __init__(self) -> None:
        self._showing: list[_Notice] = []
        self._can_save = True

    def nothing_can_be_saved(self, cause: str) -> None:
        """Show one notice that saving is impossible, and silence those about single files."""
        self._can_save = False
        self.add(f"Nothing will be saved, since {cause}. SUAVE_HOME can name another folder.")

    def add(self, text: str) -> None:
        if isinstance(text, Unsaved) and not self._can_save:
            return
        if all(text != notice.text for notice in self._showing):
            with suppress(OSError):  # the terminal may be gone, and the run still has to be saved
                print(f"suave: {text}", file=sys.stderr)
            self._showing.append(_Notice(text, wrapped(text[:600], 11, _WIDTH - 40)[:_MOST_LINES]))

    def update(self, seconds: float) -> None:
        for notice in self._showing:
            notice.seconds_left -= seconds
        self._showing = [notice for notice in self._showing if notice.seconds_left > 0]

    def draw(self, canvas: Canvas) -> None:
        x, y = WIDTH - _WIDTH - 16, 72
        for notice in self._showing[-3:]:
            height = 20 + 22 * len(notice.lines)
            canvas.shade(0.08, (x, y, _WIDTH, height))
            canvas.frame(x, y, _WIDTH, height, GOLD)
            for row, line in enumerate(notice.lines):
                canvas.text(line, (x + 20, y + 20 + 22 * row), 11, TEXT)
            y += height + 10
