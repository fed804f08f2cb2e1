"""The app, on an Alchemist whose levels are a few steps long."""

import json

import pytest
from driving import Driver

from suave_env import load_config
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
    def place(self):
        """The level, the segment, and the player's health and its maximum."""
        player = self.hero
        return (
            self.run.world_view.stage.level,
            self.scene["segment"],
            player["hp"],
            player["max_hp"],
        )

    @property
    def in_story(self):
        return isinstance(self.screen, StoryScreen)

    def reach_checkpoint(self):
        self.hold("right", lambda: self.scene["segment"] == 2)

    def fall(self):
        hp = self.hero["hp"]
        self.hold("left", lambda: self.hero["hp"] < hp)

    def finish(self, way="right"):
        self.hold(way, lambda: self.run.finished)
        self.wait_for_results()

    def read_story(self):
        """All the words of a scene, turning its pages to the end."""
        read = []
        while self.in_story:
            self.tap("return")
            read.append(self.words)
            self.tap("return")
        return " | ".join(read)


@pytest.fixture(scope="session")
def quick_config():
    return load_config("alchemist", None, QUICK)


@pytest.fixture
def driver():
    return AlchemistDriver


@pytest.fixture
def save_path(suave_home):
    return suave_home / "alchemist" / "progress.json"


@pytest.fixture
def saved(save_path):
    return lambda: json.loads(save_path.read_bytes())
