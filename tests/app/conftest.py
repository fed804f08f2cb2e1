"""The app's tests play Suave."""

from functools import partial

import gymnasium as gym
import pygame
import pytest
from driving import TICK, Driver, opener, runs_in

from suave_env import load_agent, load_config

KINDS = ("grunt", "better_grunt", "berserker", "sniper", "boss")
PUSHOVERS = {f"enemies.{kind}.hp": 1 for kind in KINDS} | {
    f"levels.{level}.count": 1 for level in range(1, 6)
}


class SuaveDriver(Driver):
    _held = frozenset()

    @property
    def hero(self):
        return self.scene["player"]

    def let_a_bot_play(self, name="scripted"):
        """Turn a bot's decisions into key and mouse events, until the results show."""
        bot = load_agent(name, gym.make("Suave-v0", action_type="continuous"))
        while not self.run.finished:
            x, y, aim_x, aim_y, attack, dash = bot.predict(self.run.observation)[0].tolist()
            self._hold({"w": y < 0, "a": x < 0, "s": y > 0, "d": x > 0})
            hero = self.hero
            at = (hero["x"] + 50 * aim_x) * self.scale, (hero["y"] + 50 * aim_y) * self.scale
            self.post(pygame.MOUSEMOTION, pos=at)
            for button, pressed in ((1, attack), (3, dash)):
                if pressed > 0:
                    self.click(at, button)
            self.frames(1, 4 * TICK)
        self._hold({})
        self.wait_for_results()

    def _hold(self, keys):
        wanted = {name for name, down in keys.items() if down}
        for name in sorted(wanted ^ self._held):
            self.key(name, down=name in wanted)
        self._held = wanted


@pytest.fixture
def start(monkeypatch):
    with opener(monkeypatch, SuaveDriver) as open_game:

        def start(config=None, level=None, *, easy=False, **options):
            overrides = PUSHOVERS if easy else None
            return open_game(lambda: load_config("suave", config, overrides), level, **options)

        yield start


@pytest.fixture
def saved_runs(suave_home):
    return partial(runs_in, suave_home)
