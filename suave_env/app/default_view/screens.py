"""What the default view shows around play: a countdown, previews, the guide and the results."""

import math
from collections.abc import Mapping
from functools import lru_cache

from suave_env.app.default_view.renderer import draw_map, fit, level_colour
from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import FAINT, QUIET, TEXT, WHITE, dim
from suave_env.app.drawing.font import wrapped
from suave_env.app.formatting import countdown, spoken, stopwatch
from suave_env.app.input.devices import Press
from suave_env.app.renderer import Prompts
from suave_env.app.screens.play import PlayScreen
from suave_env.engine.clock import to_seconds
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.game import Game
from suave_env.engine.outcome import Outcome
from suave_env.envs.replays.recorder import Recorder
from suave_env.envs.world_view import WorldView

_COUNTDOWN = 3.0  # seconds
_MOST_PROMPTS = 3
_MOST_STATS = 11


class CountdownScreen(PlayScreen):
    """Counts down as play starts or resumes, since a game may be lost within a second.

    Any key or button ends the wait, and counts as a press in the game too.
    """

    def enter(self) -> None:
        super().enter()
        self._wait = _COUNTDOWN

    def press(self, press: Press) -> None:
        if press.trigger:
            self._wait = 0.0
        super().press(press)

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._wait <= 0:
            super().update(seconds)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._wait > 0:
            centre, colour = (WIDTH / 2, 190), self.app.view.level_colour(self.level)
            canvas.disc(centre, 52, dim(colour, 0.08))
            canvas.arc(centre, 50, 4, -math.pi / 2, math.tau * self._wait / _COUNTDOWN, colour)
            canvas.text(str(math.ceil(self._wait)), centre, 40, WHITE, CENTRE)
            controls = _controls(self.run.world_view.game, self.app.keys)[:_MOST_PROMPTS]
            for row, (name, keys) in enumerate(reversed(controls)):
                at = WIDTH / 2, HEIGHT - 70 - 48 * row
                canvas.shaded_caption([f"{name}:", *keys], at, 14, colour)


def draw_preview(canvas: Canvas, config: GameConfig, level: int, _seconds: float) -> None:
    start = _start_of(config, level)
    colour, limit = level_colour(start.game, level), to_seconds(start.world.ticks_left)
    canvas.text(f"LEVEL {level}", (30, 36), 14, colour, spacing=1)
    canvas.text(countdown(limit), (490, 36), 14, QUIET, RIGHT, 1)
    draw_map(canvas, fit(start.size, (30, 66, 460, 304)), start.size, start.shapes(), colour)


@lru_cache(maxsize=8)
def _start_of(config: GameConfig, level: int) -> WorldView:
    return Recorder(config, level, seed=0, is_observed=False).world_view


def draw_guide(game: Game, canvas: Canvas, keys: Prompts, _seconds: float) -> None:
    lines = wrapped(game.description, 16, 900)[:2]
    for row, line in enumerate(lines):
        canvas.text(line, (WIDTH / 2, 170 + 30 * row), 16, TEXT, CENTRE)
    rows = [*_controls(game, keys), ("Pause", keys("pause")), ("Retry", keys("retry"))]
    pitch = min(60, 372 / len(rows))
    height = pitch * len(rows) + 24
    card = canvas.moved(WIDTH / 2 - 320, 228 + (396 - height) / 4)
    card.shade(0.45, (0, 0, 640, height))
    card.frame(0, 0, 640, height, FAINT)
    for row, (name, parts) in enumerate(rows):
        y = 12 + pitch * (row + 0.5)
        card.text(name, (40, y), min(18, pitch * 0.45), level_colour(game, 1))
        card.caption(parts, (600, y), min(13, pitch * 0.34), QUIET, RIGHT)


def _controls(game: Game, keys: Prompts) -> list[tuple[str, list[str]]]:
    """Each thing that the player can do, with its keycaps."""
    controls = game.controls
    sticks = {"move": controls.moves, "aim": controls.aims}
    return [
        *((spoken(stick), keys(stick)) for stick, is_used in sticks.items() if is_used),
        *((spoken(button), keys(f"button:{button}")) for button in controls.buttons),
    ]


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    rows = [(spoken(name), f"{round(value, 2):,.10g}") for name, value in stats.items()]
    return rows[:_MOST_STATS]


def explain_loss(world_view: WorldView) -> tuple[str, str]:
    lasted = stopwatch(to_seconds(world_view.tick))
    if world_view.outcome is Outcome.TIMEOUT:
        cause = "The clock ran out before you had won."
    elif world_view.outcome is Outcome.FAILED:
        cause = f"You failed the level's goal after {lasted}."
    elif world_view.player[0] is None:
        cause = f"You went down after {lasted}."
    else:
        cause = f"Out of health after {lasted}."
    return cause, "Watch the replay to see what went wrong. It can run in slow motion."
