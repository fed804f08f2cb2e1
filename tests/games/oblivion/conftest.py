"""The app, on an Oblivion of three waves that are over in a moment."""

import json

import pytest
from driving import Driver

from suave_env import load_config

BLAST = {"energy": 0, "cooldown": 0.1, "radius": 200, "power": 100, "knockback": 0}
QUICK = {
    "hero": {"class": "mage", "abilities": ["blast", "heal"]},
    "abilities.blast": BLAST,
    "enemies.spryte": {"hp": 1, "speed": 0, "range": 0, "points": 10, "behaviours": ["charge"]},
    "waves.emerge": 0,
    "score.clear": 0,
}
WAVE = {"enemies": ["spryte"], "count": 2, "group": 1, "interval": 60, "time_limit": 3}


class OblivionDriver(Driver):
    """Each blast kills one of a wave's two enemies, for 10 points. Waiting loses."""

    def log_in(self, name):
        self.choose("Log In" if "Log In" in self.labels else "Change User")
        self.type(name)
        self.tap("return")

    def begin(self):
        self.choose("New Game", "Next", "Begin")

    def kill(self):
        kills = self.run.world_view.stats()["kills"]
        while self.run.world_view.stats()["kills"] == kills:
            assert not self.run.finished
            self.tap("q")
            self.frames(1, 0.1)

    def win(self):
        while not self.run.finished:
            self.kill()
        self.wait_for_results()

    def win_the_game(self):
        for _ in range(2):
            self.win()
            self.tap("return")
        self.win()
        self.choose("Finish")


@pytest.fixture(scope="session")
def quick_config():
    config = load_config("oblivion", None, QUICK | {f"levels.{n}": WAVE for n in (1, 2, 3)})
    tree = config.to_dict()
    return config.checked(tree | {"levels": {n: tree["levels"][n] for n in "123"}})


@pytest.fixture
def driver():
    return OblivionDriver


@pytest.fixture
def start(start):
    """Without a `user`, it stays on the first screen."""

    def start_as(user=None, changes=None, **options):
        game = start(changes, **options)
        if user:
            game.log_in(user)
        return game

    return start_as


@pytest.fixture
def saves(saves_folder):
    """The stored profiles, by name."""

    def saves():
        stored = (json.loads(path.read_bytes()) for path in saves_folder.glob("[!.]*.json"))
        return {profile["name"]: profile for profile in stored}

    return saves
