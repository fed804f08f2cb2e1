"""Screens that are only read: the guide, the credits and the end of a game."""

import random
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import GOLD, QUIET, TEXT, WHITE, dim
from suave_env.app.drawing.font import width_of
from suave_env.app.drawing.particles import Flare, Particles, Spark, Wave
from suave_env.app.formatting import stopwatch
from suave_env.app.input.devices import Press
from suave_env.app.shell import App, Screen

_MIDDLE = WIDTH / 2
_NAME_HEIGHT, _WIDEST_LINE = 15, WIDTH - 520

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
        self.draw_behind(canvas)
        canvas.text(title.upper(), (_MIDDLE, 100), 36, self.app.view.level_colour(1), CENTRE, 1.5)
        canvas.caption([*self.app.keys("back"), "back"], (_MIDDLE, HEIGHT - 50), 11, QUIET)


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
        lines = [line for group in libraries for line in _lines_of(group.names)]
        for row, line in enumerate(lines):
            canvas.text(line, (_MIDDLE, 428 + 34 * row), _NAME_HEIGHT, TEXT, CENTRE)


def _lines_of(names: list[str]) -> list[str]:
    """A line that is too wide for the credits' panel is halved."""
    line, half = "  ·  ".join(names), len(names) // 2
    if not half or width_of(line, _NAME_HEIGHT) <= _WIDEST_LINE:
        return [line]
    return _lines_of(names[:half]) + _lines_of(names[half:])


class Group(NamedTuple):
    heading: str
    names: list[str]


@cache
def read_credits() -> list[Group]:
    """The project comes first, and then its libraries."""
    text = (Path(__file__).parents[2] / "CREDITS").read_text(encoding="utf-8")
    groups = ([line.strip() for line in part.splitlines()] for part in text.strip().split("\n\n"))
    return [Group(heading, names) for heading, *names in groups]


class Finale(Page):
    """The base of ending screens: an animated page that leads to the main menu."""

    seconds = 0.0

    @property
    def fanfare(self) -> tuple[str, ...]:
        return ("ending",)

    def enter(self) -> None:
        self.app.speaker.play_music(self.app.view.soundtrack.menu)
        self.app.speaker.play(*self.fanfare)

    def dismiss(self) -> None:
        self.app.home()

    def update(self, seconds: float) -> None:
        self.seconds += seconds

    def best_times(self, rows: int, name: Callable[[int], str]) -> dict[int, tuple[str, str]]:
        """A label and a time for each level won. Those that do not fit share the first row."""
        best = self.app.campaign.best
        won = [level for level in self.app.campaign.levels if level in best]
        earlier = won[: len(won) - rows + 1] if len(won) > rows else []
        total = stopwatch(sum(best[level].seconds for level in earlier))
        shared = {earlier[0]: (f"{len(earlier)} earlier levels", total)} if earlier else {}
        return shared | {level: (name(level), str(best[level])) for level in won[len(earlier) :]}

    def draw_way_home(self, canvas: Canvas) -> None:
        canvas.caption([*self.app.keys("accept"), "main menu"], (_MIDDLE, HEIGHT - 50), 11, QUIET)


class EndingScreen(Finale):
    """Fireworks, and the best times."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._fireworks = Particles()
        self._until_next = 0.0

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._fireworks.advance(seconds)
        self._until_next -= seconds
        if self._until_next <= 0:
            self._until_next = _FIREWORK_SECONDS
            x = _MIDDLE + random.choice((-1, 1)) * random.uniform(330, 540)
            at = x, random.uniform(140, 600)
            colour = self.app.view.level_colour(random.choice(self.app.campaign.levels))
            self._fireworks.burst(at, colour, 70, 170)
            self._fireworks.add(Wave(at, colour, 0.7, 6, 90), Flare(at, dim(colour, 0.7), 0.8, 170))

    def draw(self, canvas: Canvas) -> None:
        app, campaign = self.app, self.app.campaign
        self.draw_behind(canvas)
        self._fireworks.draw(canvas, Spark, Wave, *([Flare] if app.settings.value.flashes else []))
        canvas.glow((_MIDDLE, 120), 280, dim(GOLD, 0.18))
        canvas.text("VICTORY", (_MIDDLE, 120), 60, GOLD, CENTRE, 1)
        canvas.text(app.view.farewell, (_MIDDLE, 196), 16, TEXT, CENTRE)
        times = self.best_times(_MOST_LEVELS_LISTED, app.view.level_label)
        for row, (level, (label, time)) in enumerate(times.items()):
            y = 280 + 44 * row
            canvas.text(label, (420, y), 17, app.view.level_colour(level))
            canvas.text(time, (860, y), 17, WHITE, RIGHT)
        total = sum(best.seconds for each, best in campaign.best.items() if each in campaign.levels)
        y = 300 + 44 * len(times)
        canvas.box(420, y - 30, 440, 1, QUIET)
        canvas.text("Your best times, in all", (420, y), 15, QUIET)
        canvas.text(stopwatch(total), (860, y), 19, GOLD, RIGHT)
        self.draw_way_home(canvas)
