"""Compiling a game's rules, or loading them from the cache, while the menu is already up."""

import threading
from contextlib import suppress

from suave_env.engine.config.schema import GameConfig
from suave_env.envs.configs import load_config
from suave_env.envs.first_start import first_start, in_another_process
from suave_env.envs.replays.recorder import Recorder
from suave_env.learning.agents import LEARNED
from suave_env.learning.episodes import Pilot
from suave_env.registry import load_game


def demo_agent(config: GameConfig) -> str:
    """The bot that plays behind the main menu."""
    return "scripted" if "scripted" in load_game(config.game).bots else "random"


class Warmup:
    """Readies, on a background thread, first the rules (`playable`) and then the agents (`done`).

    On a cold cache the rules are playable at once, and other processes do the compiling.
    """

    def __init__(self, config: GameConfig) -> None:
        self._thread = threading.Thread(target=self._exercise, args=(config,), daemon=True)
        self._rules_ready = self._agents_ready = False
        self._error: BaseException | None = None

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    @property
    def busy(self) -> bool:
        return self._thread.is_alive()

    @property
    def playable(self) -> bool:
        return self._rules_ready

    @property
    def done(self) -> bool:
        return self._agents_ready and not self.busy

    def raise_if_failed(self) -> None:
        """Raise, on the caller's thread, whatever stopped the warm-up."""
        if self._error:
            raise self._error

    def _exercise(self, config: GameConfig) -> None:
        try:
            _exercise_rules(config)
            self._rules_ready = True
            _exercise_agents(config)
            self._agents_ready = True
        except BaseException as error:
            self._error = error


def _exercise_rules(config: GameConfig) -> None:
    Recorder(config, min(config.levels), seed=0, is_observed=False).idle()


def _exercise_agents(config: GameConfig) -> None:
    game = load_game(config.game)
    first_start(game).finish()
    if first_start(game).is_cold:  # to compile on a thread would make the frames stutter
        with in_another_process(_step_agents, game) as compiler:
            compiler.wait()
    _step_agents(game.name)


def _step_agents(game: str) -> None:
    config = load_config(game)
    level = min(config.levels)
    Pilot(demo_agent(config), config, level, seed=0).step()
    with suppress(ValueError):  # a policy that will not load is reported when it is asked for
        Pilot(LEARNED, config, level, seed=0).step()
