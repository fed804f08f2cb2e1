"""The app, on an Oblivion of three waves that are over in a moment."""

import json
from functools import cache, partial

import pygame
import pytest
from driving import Driver, opener, runs_in

from suave_env import load_config
from suave_env.games.oblivion.view.screens.wave import WaveScreen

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

    @property
    def scene(self):
        return self.run.moment.describe()

    @property
    def config(self):
        return self.run.moment.stage.config

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.frames()

    def log_in(self, name):
        self.choose("Log In" if "Log In" in self.labels else "Change User")
        self.type(name)
        self.tap("return")

    def begin(self):
        self.choose("New Game", "Next", "Begin")

    def kill(self):
        kills = self.run.moment.stats()["kills"]
        while self.run.moment.stats()["kills"] == kills:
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
            self.tap("return", "return")
        self.win()
        self.choose("Finish")

    def close_window(self):
        self.post(pygame.QUIT)
        self.frames()

    @property
    def playing(self):
        return isinstance(self.screen, WaveScreen)


@cache
def _quick():
    config = load_config("oblivion", None, QUICK | {f"levels.{n}": WAVE for n in (1, 2, 3)})
    tree = config.to_dict()
    return config.checked(tree | {"levels": {n: tree["levels"][n] for n in "123"}})


@pytest.fixture
def quick_config():
    return _quick()


@pytest.fixture
def start(monkeypatch):
    """`changes` are laid on the quick config. Without a `user`, it stays on the first screen."""
    with opener(monkeypatch, OblivionDriver) as open_game:

        def start(user=None, changes=None, level=None, **options):
            config = load_config("oblivion", _quick(), changes)
            game = open_game(lambda: config, level, **options)
            if user:
                game.log_in(user)
            return game

        yield start


@pytest.fixture
def saved_runs(suave_home):
    return partial(runs_in, suave_home)


@pytest.fixture
def saves_folder(suave_home):
    return suave_home / "oblivion" / "saves"


@pytest.fixture
def saves(saves_folder):
    """The stored profiles, by name."""

    def saves():
        stored = (json.loads(path.read_bytes()) for path in saves_folder.glob("[!.]*.json"))
        return {profile["name"]: profile for profile in stored}

    return saves
