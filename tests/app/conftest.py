"""The app on SDL's dummy driver, driven by input events and read by the words that it draws."""

import itertools
import secrets
import time

import gymnasium as gym
import pygame
import pytest

from suave_env import load_agent, load_config, load_replay
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.launch import open_game
from suave_env.app.screens.play import PlayScreen

TICK = 1 / 60
PATIENCE = 300  # seconds, for a first compile on a busy machine
KINDS = ("grunt", "better_grunt", "berserker", "sniper", "boss")
PUSHOVERS = {f"enemies.{kind}.hp": 1 for kind in KINDS} | {
    f"levels.{level}.count": 1 for level in range(1, 6)
}


class Driver:
    """Keys are named by their place on a US keyboard. Positions are the window's."""

    def __init__(self, app, written, scale):
        self.app, self.written, self.scale = app, written, scale
        self._held = set()

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def run(self):
        return next(each for each in self.app.screens if isinstance(each, PlayScreen)).run

    @property
    def hero(self):
        return self.run.moment.describe()["player"]

    @property
    def words(self):
        """All the text of the last frame, in lower case."""
        return " | ".join(text for text, _ in self.written).lower()

    def frames(self, count=1, seconds=TICK):
        for _ in range(count):
            self.written.clear()
            self.app.frame(seconds)

    def until(self, condition, seconds=TICK):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.words
            time.sleep(0.005)
            self.frames(1, seconds)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    def key(self, name, down=True, keycode=0):
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        self.post(pygame.KEYDOWN if down else pygame.KEYUP, scancode=scancode, key=keycode)

    def tap(self, *names):
        for name in names:
            self.key(name)
            self.key(name, down=False)
            self.frames()

    def click(self, at, button=1):
        self.post(pygame.MOUSEBUTTONDOWN, button=button, pos=at)
        self.post(pygame.MOUSEBUTTONUP, button=button, pos=at)

    def pad(self, *names):
        for name in names:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name.upper()}")
            self.post(pygame.CONTROLLERBUTTONDOWN, button=button, instance_id=0)
            self.post(pygame.CONTROLLERBUTTONUP, button=button, instance_id=0)
            self.frames()

    def select(self, label):
        labels = [item.label for item in self.screen.items()]
        row = next(row for row, each in enumerate(labels) if each.startswith(label))
        self.tap(*["down"] * ((row - self.screen.selected) % len(labels)))

    def choose(self, *labels):
        for label in labels:
            self.select(label)
            self.tap("return")

    def last_action(self):
        """Move x and y, aim x and y, attack and dash, in the latest tick."""
        return self.run.replay("test").transitions("continuous", 1).actions[-1].tolist()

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

    def wait_for_results(self):
        self.until(lambda: not isinstance(self.screen, PlayScreen), 0.2)

    def _hold(self, keys):
        wanted = {name for name, down in keys.items() if down}
        for name in sorted(wanted ^ self._held):
            self.key(name, down=name in wanted)
        self._held = wanted


@pytest.fixture
def start(monkeypatch):
    """Opens the game, closing the one before. It is small and silent, to be quick."""
    written, apps, seeds, write = [], [], itertools.count(1), Canvas.text

    def noted(canvas, text, at, *rest, **named):
        written.append((text, at))
        return write(canvas, text, at, *rest, **named)

    def close():
        while apps:
            apps.pop().close()
        pygame.mixer.quit()

    def start(config=None, level=None, *, easy=False, width=320, sound=False, designing=False):
        close()
        monkeypatch.setenv("SDL_AUDIODRIVER", "dummy" if sound else "absent")
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(width, width)])
        overrides = PUSHOVERS if easy else None
        app = open_game(lambda: load_config("suave", config, overrides), level, designing=designing)
        apps.append(app)
        pygame.event.clear()
        driver = Driver(app, written, width / 1280)
        driver.frames()
        driver.until(lambda: app.warmup.done)
        driver.frames()
        return driver

    monkeypatch.setattr(Canvas, "text", noted)
    monkeypatch.setattr(secrets, "randbits", lambda _: next(seeds))
    yield start
    close()


@pytest.fixture
def saved_runs(suave_home):
    def saved_runs():
        paths = sorted(suave_home.rglob("*.replay"), key=lambda path: path.stat().st_mtime_ns)
        return [load_replay(path) for path in paths]

    return saved_runs
