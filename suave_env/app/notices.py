"""Messages for the player, shown over any screen and printed to the console."""

import sys
from contextlib import suppress

from suave_env.app.drawing.canvas import WIDTH, Canvas
from suave_env.app.drawing.colours import GOLD, TEXT
from suave_env.app.drawing.font import wrapped
from suave_env.app.stores import Unsaved

_SECONDS = 9.0
_WIDTH = 760
_MOST_LINES = 5


class Notices:
    def __init__(self) -> None:
        self._showing: dict[str, float] = {}  # with the seconds that each has left
        self._can_save = True

    def nothing_can_be_saved(self, cause: str) -> None:
        """Show one notice that saving is impossible, and silence those about single files."""
        self._can_save = False
        self.add(f"Nothing will be saved, since {cause}. SUAVE_HOME can name another folder.")

    def add(self, text: str) -> None:
        if isinstance(text, Unsaved) and not self._can_save:
            return
        if text not in self._showing:
            with suppress(OSError):  # the terminal may be gone, and the run still has to be saved
                print(f"suave: {text}", file=sys.stderr)
            self._showing[text] = _SECONDS

    def update(self, seconds: float) -> None:
        showing = self._showing.items()
        self._showing = {text: left - seconds for text, left in showing if left > seconds}

    def draw(self, canvas: Canvas) -> None:
        x, y = WIDTH - _WIDTH - 16, 72
        for text in list(self._showing)[-3:]:
            lines = wrapped(text[:600], 11, _WIDTH - 40)[:_MOST_LINES]
            height = 20 + 22 * len(lines)
            canvas.shade(0.08, (x, y, _WIDTH, height))
            canvas.frame(x, y, _WIDTH, height, GOLD)
            for row, line in enumerate(lines):
                canvas.text(line, (x + 20, y + 20 + 22 * row), 11, TEXT)
            y += height + 10
