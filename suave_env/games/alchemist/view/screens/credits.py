"""The ending, and the credits that roll past the four regions after it."""

from typing import NamedTuple

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, Canvas
from suave_env.app.drawing.colours import QUIET, TEXT, Colour
from suave_env.app.screens.ending import EndingScreen, Finale
from suave_env.app.screens.pages import read_credits
from suave_env.app.shell import App, Screen
from suave_env.games.alchemist.view import sound
from suave_env.games.alchemist.view.brass import draw_logo, draw_plate
from suave_env.games.alchemist.view.looks import AQUA, GOLD
from suave_env.games.alchemist.view.screens.story import StoryScreen
from suave_env.games.alchemist.view.story import draw_stage, scene

_SPEED = 56  # units a second
_REGION_SECONDS, _FADE = 8.0, 0.5
_MIDDLE, _WIDTH = 890, 700  # of the column
_LOGO_Y = 200


class _Line(NamedTuple):
    words: str
    gap: float  # above it
    height: float
    colour: Colour


class RollingCredits(Finale):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._lines = _lines()

    def enter(self) -> None:
        self.app.speaker.play_music(sound.ENDING)

    def draw(self, canvas: Canvas) -> None:
        self._draw_region(canvas)
        draw_plate(canvas, (_MIDDLE - _WIDTH / 2, -20, _WIDTH, HEIGHT + 40))
        end = _LOGO_Y + sum(line.gap for line in self._lines) - HEIGHT / 2
        y = _LOGO_Y - min(max(0.0, self.seconds - 1) * _SPEED, end)
        draw_logo(canvas, self.app.view.title, (_MIDDLE - 312, y), self.seconds)
        for line in self._lines:
            y += line.gap
            if -line.height < y < HEIGHT + line.height:
                canvas.text(line.words, (_MIDDLE, y), line.height, line.colour, CENTRE)
        canvas.shaded_caption([*self.app.keys("back"), "main menu"], (180, HEIGHT - 50), 11, QUIET)

    def _draw_region(self, canvas: Canvas) -> None:
        regions, (turn, since) = scene("credits"), divmod(self.seconds, _REGION_SECONDS)
        draw_stage(canvas, regions[int(turn) % len(regions)], since)
        canvas.shade(min(1.0, since / _FADE, (_REGION_SECONDS - since) / _FADE))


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

    return StoryScreen(app, scene("ending"), roll_credits, sound.ENDING)
