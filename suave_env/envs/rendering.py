"""Showing an environment's worlds. The game's view, and pygame with it, load on first use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.envs.arguments import RENDER_MODES, Interface
from suave_env.envs.worlds import Worlds
from suave_env.registry import load_view


def metadata_for(interface: Interface) -> dict[str, Any]:
    fps, rest = divmod(TICKS_PER_SECOND, interface.frame_skip)
    exact_fps = TICKS_PER_SECOND / interface.frame_skip if rest else fps
    return {"render_modes": list(RENDER_MODES), "render_fps": exact_fps}


class Rendering:
    """A monitor for each world that is shown: the first in a window, or all as arrays."""

    def __init__(self, worlds: Worlds) -> None:
        self._worlds = worlds
        self._in_window = worlds.interface.render_mode == "human"
        self._monitors: dict[int, Any] = {}

    def follow(self) -> None:
        """Take in a step or a reset. A window shows it at once, at the game's own pace.

        Following costs far more than a step, and libraries ask for `rgb_array` just in case. So a
        world is followed only from an episode's first frame to that episode's end.
        """
        if self._in_window:
            monitor, world_view = self._monitor(0), self._worlds.world_view(0)
            monitor.follow(world_view)
            monitor.show(world_view, self._worlds.interface.frame_skip)
            return
        for index in list(self._monitors):
            if (world_view := self._worlds.world_view(index)).tick:
                self._monitors[index].follow(world_view)
            else:
                del self._monitors[index]

    def frame(self, index: int) -> NDArray[np.uint8] | None:
        if self._in_window:
            return None
        frame: NDArray[np.uint8] = self._monitor(index).frame(self._worlds.world_view(index))
        return frame

    def close(self) -> None:
        while self._monitors:
            self._monitors.popitem()[1].close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Rendering, (self._worlds,)  # surfaces and windows cannot be copied

    def _monitor(self, index: int) -> Any:
        if index not in self._monitors:
            self._monitors[index] = load_view(self._worlds.game.name).monitor()
        return self._monitors[index]
