"""Screens that are only read: the guide and the credits."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import QUIET, TEXT, WHITE
from suave_env.app.input.devices import Press
from suave_env.app.shell import Screen

_MIDDLE = WIDTH / 2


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
        for row, group in enumerate(libraries):
            canvas.text("  ·  ".join(group.names), (_MIDDLE, 434 + 38 * row), 16, TEXT, CENTRE)


class Group(NamedTuple):
    heading: str
    names: list[str]


@cache
def read_credits() -> list[Group]:
    """The project comes first, and then its libraries."""
    text = (Path(__file__).parents[2] / "CREDITS").read_text(encoding="utf-8")
    groups = ([line.strip() for line in part.splitlines()] for part in text.strip().split("\n\n"))
    return [Group(heading, names) for heading, *names in groups]
