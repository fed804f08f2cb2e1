"""An environment's two render modes."""

from collections.abc import Callable

import numpy as np
import pygame
from numpy.typing import NDArray

from suave_env.app.drawing.canvas import WIDTH, Canvas
from suave_env.app.drawing.colours import Colour
from suave_env.app.formatting import title_of
from suave_env.app.game_loop import FrameLimiter
from suave_env.app.renderer import Renderer, Style
from suave_env.app.window import Window
from suave_env.engine.clock import to_seconds
from suave_env.envs.world_view import WorldView


class Monitor:
    """Renders one world. Visual effects follow the world's clock, so frames repeat exactly."""

    def __init__(
        self, new_renderer: Callable[[], Renderer], level_colour: Callable[[int], Colour]
    ) -> None:
        self._new_renderer, self._level_colour = new_renderer, level_colour
        self._renderer = new_renderer()
        self._tick: int | None = None
        self._window: Window | None = None
        self._dismissed = False
        self._limiter = FrameLimiter()

    def follow(self, world_view: WorldView) -> None:
        if self._tick is None or world_view.tick < self._tick or world_view.tick == 0:
            self._renderer = self._new_renderer()
            self._renderer.advance(to_seconds(world_view.tick))
        elif world_view.tick == self._tick:
            return  # another world of its batch was reset
        else:
            self._renderer.advance(to_seconds(world_view.tick - self._tick))
        self._tick = world_view.tick
        self._renderer.follow(world_view)

    def frame(self, world_view: WorldView) -> NDArray[np.uint8]:
        self.follow(world_view)
        canvas = Canvas.of_width(WIDTH)
        self._renderer.draw(canvas, world_view, Style())
        return pixels_of(canvas)

    def show(self, world_view: WorldView, ticks: int) -> None:
        """Draw in a window, no faster than the game is played.

        A window that the user closed stays closed. One that `pygame.quit()` took opens again.
        """
        if self._dismissed:
            return
        if self._window is None or not self._window.is_open:
            colour = self._level_colour(world_view.stage.level)
            self._window = Window(title_of(world_view.game.name), colour)
        self._renderer.draw(self._window.canvas(), world_view, Style())
        self._window.flip()
        self._limiter.wait(to_seconds(ticks))
        if self._window.was_closed():
            self._dismissed = True
            self.close()

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
            self._window = None


def pixels_of(canvas: Canvas) -> NDArray[np.uint8]:
    """A new array of height x width x RGB."""
    width, height = canvas.surface.size
    raw = bytearray(pygame.image.tobytes(canvas.surface, "RGB"))
    return np.frombuffer(raw, np.uint8).reshape(height, width, 3)
