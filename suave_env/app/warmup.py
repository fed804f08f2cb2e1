"""Compiling a game's rules, or loading them from the cache, while the menu is already up."""

import threading
from contextlib import suppress

from suave_env.engine.config.schema import GameConfig
from suave_env.envs.replays.recorder import Recorder
from suave_env.learning.agents import LEARNED
from suave_env.learning.pilot import Pilot

DEMO_AGENT = "scripted"


class Warmup:
    def __init__(self, config: GameConfig) -> None:
        self._thread = threading.Thread(target=_exercise, args=(config,), daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    @property
    def busy(self) -> bool:
        return self._thread.is_alive()

    @property
    def done(self) -> bool:
        return self._thread.ident is not None and not self.busy


def _exercise(config: GameConfig) -> None:
    level = min(config.levels)
    run = Recorder(config, level, seed=0)
    run.step([0.0] * (4 + len(run.moment.game.controls.buttons)))
    Pilot(DEMO_AGENT, config, level, seed=0).step()
    with suppress(ValueError):  # a policy that will not load is reported when it is asked for
        Pilot(LEARNED, config, level, seed=0).step()
