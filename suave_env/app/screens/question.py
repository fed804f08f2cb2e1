"""Asking before something is lost for good."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import TEXT
from suave_env.app.screens.menus import MARGIN, MenuScreen


class Question(MenuScreen):
    """A subclass gives its `items`, of which the first must be the harmless one."""

    top, ink = 280.0, TEXT
    warning: tuple[str, ...] = ()

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        for row, line in enumerate(self.warning):
            canvas.text(line, (MARGIN, 162 + 32 * row), 15, self.ink)
