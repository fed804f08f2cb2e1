"""The app, on a Tenebris whose levels are one small room each."""

import json
from functools import cache, partial
from pathlib import Path

import pygame
import pytest
from driving import Driver, opener, runs_in

from suave_env import load_config
from suave_env.app.screens.play import PlayScreen

PINNED = Path(__file__).with_name("pinned.toml")
CELL = """
#######
#.2...#
#^@.pX#
#######
"""
QUICK = {
    "maps.cell": CELL,
    "monsters.peon": {"hp": 1, "speed": 0, "damage": 0, "experience": 10},
    "tiles.spike_damage": 1000,
} | {
    f"levels.{level}": {"arenas": ["cell"], "boss": "none", "time_limit": 30} for level in (1, 2, 3)
}


class TenebrisDriver(Driver):
    @property
    def hero(self):
        return self.run.moment.describe()["hero"]

    def hold(self, key, until):
        self.key(key)
        self.until(until, 0.1)
        self.key(key, down=False)

    def wheel(self, notches):
        """Away from the player is positive."""
        self.post(pygame.MOUSEWHEEL, x=0, y=notches)

    def fetch_the_weapon(self):
        self.hold("w", lambda: self.run.moment.stats()["weapons_found"])
        self.hold("s", lambda: self.hero["y"] > 2.5)

    def kill(self):
        self.hold("l", lambda: self.run.moment.stats()["kills"])

    def win(self):
        self.kill()
        self.hold("d", lambda: self.run.finished)
        self.wait_for_results()

    def die(self):
        self.hold("a", lambda: self.run.finished)

    def go_home(self):
        if isinstance(self.screen, PlayScreen):
            self.tap("escape")
            self.choose("Back to Main Menu")
        else:
            self.choose("Main menu")


@cache
def _quick():
    return load_config("tenebris", PINNED, QUICK)


@pytest.fixture
def quick_config():
    return _quick()


@pytest.fixture
def start(monkeypatch):
    """`changes` are laid on the quick config."""
    with opener(monkeypatch, TenebrisDriver) as open_game:

        def start(changes=None, level=None, **options):
            return open_game(partial(load_config, "tenebris", _quick(), changes), level, **options)

        yield start


@pytest.fixture
def saved_runs(suave_home):
    return partial(runs_in, suave_home)


@pytest.fixture
def saves_folder(suave_home):
    return suave_home / "tenebris" / "saves"


@pytest.fixture
def saves(saves_folder):
    return lambda: [json.loads(path.read_text()) for path in saves_folder.glob("[!.]*.json")]
