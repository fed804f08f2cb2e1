"""The app, on an Alchemist whose levels are a few steps long."""

import json
from functools import cache, partial

import pytest
from driving import Driver, opener, runs_in

from suave_env import load_config
from suave_env.games.alchemist.view.screens.level import LevelScreen
from suave_env.games.alchemist.view.screens.story import StoryScreen

SKY = "......\n" * 5
QUICK = {
    "maps.with_heart": f"{SKY}..@H.X\n~~####",
    "maps.bare": f"{SKY}..@..X\n~~####",
    "hazards.damage": 25,
    "items.heart": 10,
    "hero": {"grace": 0, "stun": 0},
} | {f"levels.{n}.segments": ["with_heart", "bare"] for n in (1, 2, 3, 4)}


class AlchemistDriver(Driver):
    """To the right is the gateway, after a heart in the first segment. To the left is a pit."""

    @property
    def scene(self):
        return self.run.moment.describe()

    @property
    def hero(self):
        return self.scene["hero"]

    @property
    def place(self):
        """The level, the segment, and the hero's health and its maximum."""
        hero = self.hero
        return self.run.moment.stage.level, self.scene["segment"], hero["hp"], hero["max_hp"]

    @property
    def playing(self):
        return isinstance(self.screen, LevelScreen)

    @property
    def in_story(self):
        return isinstance(self.screen, StoryScreen)

    def walk(self, way, until):
        self.key(way)
        self.until(until, 0.1)
        self.key(way, down=False)

    def reach_checkpoint(self):
        self.walk("right", lambda: self.scene["segment"] == 2)

    def fall(self):
        hp = self.hero["hp"]
        self.walk("left", lambda: self.hero["hp"] < hp)

    def finish(self, way="right"):
        self.walk(way, lambda: self.run.finished)
        self.wait_for_results()

    def read_story(self):
        """All the words of a scene, turning its pages to the end."""
        read = []
        while self.in_story:
            self.tap("return")
            read.append(self.words)
            self.tap("return")
        return " | ".join(read)


@cache
def _quick():
    return load_config("alchemist", None, QUICK)


@pytest.fixture
def start(monkeypatch):
    """`changes` are laid on the quick config, whenever it is read."""
    with opener(monkeypatch, AlchemistDriver) as open_game:

        def start(changes=None, level=None, **options):
            return open_game(lambda: load_config("alchemist", _quick(), changes), level, **options)

        yield start


@pytest.fixture
def saved_runs(suave_home):
    return partial(runs_in, suave_home)


@pytest.fixture
def save_path(suave_home):
    return suave_home / "alchemist" / "progress.json"


@pytest.fixture
def saved(save_path):
    return lambda: json.loads(save_path.read_bytes())
