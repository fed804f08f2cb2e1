"""Screens that are only read: the guide, the credits and the ending."""

import random

from suave_env.app.credits import read_credits
from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.captions import caption, stopwatch
from suave_env.app.drawing.colours import GOLD, QUIET, TEXT, WHITE, dim
from suave_env.app.drawing.particles import Flare, Particles, Spark, Wave
from suave_env.app.input.devices import Press
from suave_env.app.shell import App, Screen

_MIDDLE = WIDTH / 2
_FIREWORK_SECONDS = 0.45
_MOST_LEVELS_LISTED = 6


class Page(Screen):
    def press(self, press: Press) -> None:
        if press.meaning in ("accept", "back", "click"):
            self.app.speaker.play("back")
            self.dismiss()

    def dismiss(self) -> None:
        self.app.back()

    def draw_frame(self, canvas: Canvas, title: str) -> None:
        self.app.view.draw_backdrop(canvas, 1)
        canvas.shade(0.6)
        canvas.text(title.upper(), (_MIDDLE, 100), 36, self.app.view.level_colour(1), CENTRE, 1.5)
        caption(canvas, [*self.app.keys("back"), "back"], (_MIDDLE, HEIGHT - 50), 11, QUIET)


class GuideScreen(Page):
    def draw(self, canvas: Canvas) -> None:
        self.draw_frame(canvas, "How to play")
        self.app.view.draw_guide(canvas, self.app.keys, self.app.seconds)


class CreditsScreen(Page):
    def draw(self, canvas: Canvas) -> None:
        self.draw_frame(canvas, "Credits")
        canvas.shade(self.app.view.under_words, (240, 190, WIDTH - 480, 410))
        project, *libraries = read_credits()
        canvas.text(project.heading.upper(), (_MIDDLE, 240), 11, QUIET, CENTRE, 1.5)
        canvas.text(project.names[0], (_MIDDLE, 284), 24, WHITE, CENTRE)
        canvas.text("BUILT WITH", (_MIDDLE, 390), 11, QUIET, CENTRE, 1.5)
        for row, group in enumerate(libraries):
            canvas.text("  ·  ".join(group.names), (_MIDDLE, 434 + 38 * row), 16, TEXT, CENTRE)


class EndingScreen(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._fireworks = Particles()
        self._until_next = 0.0

    def enter(self) -> None:
        self.app.speaker.play_music(self.app.view.music(None))
        self.app.speaker.play("ending")

    def dismiss(self) -> None:
        self.app.home()

    def update(self, seconds: float) -> None:
        self._fireworks.advance(seconds)
        self._until_next -= seconds
        if self._until_next <= 0:
            self._until_next = _FIREWORK_SECONDS
            at = (
                _MIDDLE + random.choice((-1, 1)) * random.uniform(330, 540),
                random.uniform(140, 600),
            )
            colour = self.app.view.level_colour(random.choice(self.app.campaign.levels))
            self._fireworks.burst(at, colour, 70, 170)
            self._fireworks.add(Wave(at, colour, 0.7, 6, 90), Flare(at, dim(colour, 0.7), 0.8, 170))

    def draw(self, canvas: Canvas) -> None:
        app, campaign = self.app, self.app.campaign
        self.draw_frame(canvas, "")
        self._fireworks.draw(canvas, Spark, Wave, *([Flare] if app.settings.value.flashes else []))
        canvas.glow((_MIDDLE, 120), 280, dim(GOLD, 0.18))
        canvas.text("VICTORY", (_MIDDLE, 120), 60, GOLD, CENTRE, 1)
        canvas.text(app.view.farewell, (_MIDDLE, 196), 16, TEXT, CENTRE)
        won = [level for level in campaign.levels if level in campaign.best][-_MOST_LEVELS_LISTED:]
        for row, level in enumerate(won):
            y, colour = 280 + 44 * row, app.view.level_colour(level)
            canvas.text(f"{level}   {app.view.level_name(level)}", (420, y), 17, colour)
            canvas.text(str(campaign.best[level]), (860, y), 17, WHITE, RIGHT)
        y, total = 300 + 44 * len(won), sum(campaign.best[level].seconds for level in won)
        canvas.box(420, y - 30, 440, 1, QUIET)
        canvas.text("Your best times, in all", (420, y), 15, QUIET)
        canvas.text(stopwatch(total), (860, y), 19, GOLD, RIGHT)
