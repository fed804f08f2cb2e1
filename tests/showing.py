"""Seeing a game without a window: its frames, and the words in them."""

from dataclasses import replace
from unittest.mock import patch

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.raster import Raster
from suave_env.app.monitor import pixels_of
from suave_env.app.renderer import Style
from suave_env.envs.single import world_view_of
from suave_env.registry import load_view

PLAIN = Style(shake=False, flashes=False, hud=False)
_DRAWN_EVERY = 10  # ticks


def keys(action):
    return [f"<{action}>"]


def written_by(draw, *arguments):
    """Each line of text that a call draws."""
    lines = []

    def note(_, text, *rest, **named):
        lines.append(text)
        return 0

    with patch.object(Canvas, "text", note), patch.object(Raster, "text", note):
        draw(*arguments)
    return lines


def shown(scene):
    """What puts a game's `scene` under its picture."""
    return lambda **situation: Show(scene(**situation))


class Show:
    def __init__(self, game):
        self.game, self.seen, self.cues = game, set(), []
        self.view = load_view(self.world_view.game.name)
        self.renderer = self.view.renderer()
        self.renderer.follow(self.world_view)

    @property
    def world_view(self):
        return world_view_of(self.game.env)

    @property
    def player_at(self):
        """In the screen's units."""
        return self.renderer.player_at(self.world_view)

    def play(self, ticks, **command):
        """It draws now and then, at each new kind of event, and at the end of the run."""
        for _ in range(ticks):
            result = self.game.act(**command)
            self.renderer.advance(1 / 60)
            self.cues += self.renderer.follow(self.world_view).cues
            fresh = {event.kind for event in result.events} - self.seen
            self.seen |= fresh
            if fresh or result.terminated or self.world_view.tick % _DRAWN_EVERY == 0:
                self._draw(Style(prompts=keys, lag=0.5), 640)
            if result.terminated:
                break
        return self

    def frame(self, width=640, **style):
        """`style` says how it differs from a plain one."""
        return pixels_of(self._draw(replace(PLAIN, **style), width))

    def words(self, prompts=keys, hud=True):
        return written_by(self._draw, Style(prompts=prompts, hud=hud), 640)

    def _draw(self, style, width):
        canvas = Canvas.of_width(width)
        self.renderer.draw(canvas, self.world_view, style)
        return canvas
