"""What shows while the rules compile."""

import math
from collections.abc import Callable

from suave_env.app.drawing.canvas import CENTRE, WIDTH, Canvas
from suave_env.app.drawing.colours import QUIET, TEXT, dim
from suave_env.app.input.devices import Press
from suave_env.app.shell import App, Screen


class LoadingScreen(Screen):
    def __init__(self, app: App, then: Callable[[], Screen]) -> None:
        super().__init__(app)
        self._then = then

    def press(self, press: Press) -> None:
        if press.meaning == "back":
            self.app.back()

    def update(self, seconds: float) -> None:
        if self.app.warmup.playable:
            self.app.open(screen := self._then(), closing=1)
            if not self.app.devices.focused:  # the player went to another window while waiting
                screen.press(Press("interrupted"))

    def draw(self, canvas: Canvas) -> None:
        colour, centre = self.app.view.level_colour(1), (WIDTH / 2, 310)
        self.app.view.draw_backdrop(canvas, 1)
        canvas.shade(0.5)
        canvas.glow(centre, 120, dim(colour, 0.3))
        for radius, pace in ((26, 3.1), (38, -2.0), (50, 1.2)):
            canvas.arc(centre, radius, 3, self.app.seconds * pace, math.pi * 1.2, colour)
        canvas.text("GETTING READY", (WIDTH / 2, 420), 20, TEXT, CENTRE, 2)
        words = "The first start compiles the rules for your computer. Later ones are quick."
        canvas.text(words, (WIDTH / 2, 462), 12, QUIET, CENTRE)


def open_when_ready(app: App, screen: Callable[[], Screen], closing: int = 0) -> None:
    app.open(screen() if app.warmup.playable else LoadingScreen(app, screen), closing=closing)
