"""The app, on a Tenebris whose levels are one small room each."""

import json
from pathlib import Path

import pytest
from driving import Driver

from suave_env import load_config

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
    def fetch_the_weapon(self):
        self.hold("w", lambda: self.run.world_view.stats()["weapons_found"])
        self.hold("s", lambda: self.hero["y"] > 2.5)

    def kill(self):
        self.hold("l", lambda: self.run.world_view.stats()["kills"])

    def win(self):
        self.kill()
        self.hold("d", lambda: self.run.finished)
        self.wait_for_results()

    def die(self):
        self.hold("a", lambda: self.run.finished)

    def go_home(self):
        if self.playing:
            self.tap("escape")
            self.choose("Back to Main Menu")
        else:
            self.choose("Main menu")


@pytest.fixture(scope="session")
def quick_config():
    return load_config("tenebris", PINNED, QUICK)


@pytest.fixture
def driver():
    return TenebrisDriver


@pytest.fixture
def saves(saves_folder):
    return lambda: [json.loads(path.read_text()) for path in saves_folder.glob("[!.]*.json")]
