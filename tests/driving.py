"""The app on SDL's dummy driver, driven by input events and read by the words that it draws."""

import itertools
import secrets
import time
from contextlib import contextmanager

import pygame

from suave_env import load_replay
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.launch import open_game
from suave_env.app.screens.play import PlayScreen

TICK = 1 / 60
PATIENCE = 300  # seconds, for a first compile on a busy machine


class Driver:
    """Keys are named by their place on a US keyboard. Positions are the window's."""

    def __init__(self, app, written, scale):
        self.app, self.written, self.scale = app, written, scale

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def run(self):
        return next(each for each in self.app.screens if isinstance(each, PlayScreen)).run

    @property
    def playing(self):
        return isinstance(self.screen, PlayScreen)

    @property
    def scene(self):
        return self.run.world_view.describe()

    @property
    def hero(self):
        return self.scene["hero"]

    @property
    def config(self):
        return self.run.world_view.stage.config

    @property
    def words(self):
        """All the text of the last frame, in lower case."""
        return " | ".join(text for text, _ in self.written).lower()

    @property
    def labels(self):
        return [item.label for item in self.screen.items()]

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

    def hold(self, name, until):
        self.key(name)
        self.until(until, 0.1)
        self.key(name, down=False)

    def hold_retry(self, name="r"):
        before = self.screen
        self.key(name)
        self.until(lambda: self.screen is not before, 0.24)
        self.key(name, down=False)
        self.frames()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.frames()

    def wheel(self, notches):
        """Away from the player is positive."""
        self.post(pygame.MOUSEWHEEL, x=0, y=notches)

    def close_window(self):
        self.post(pygame.QUIT)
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
        labels = self.labels
        row = next(row for row, each in enumerate(labels) if each.startswith(label))
        self.tap(*["down"] * ((row - self.screen.selected) % len(labels)))

    def choose(self, *labels):
        """What the main menu does not list is looked for under its Extras."""
        for label in labels:
            if "Extras" in self.labels and not any(each.startswith(label) for each in self.labels):
                self.choose("Extras")
            self.select(label)
            self.tap("return")

    def last_action(self):
        """Move x and y, aim x and y, and each button, in the latest tick."""
        return self.run.replay("test").transitions("continuous", 1).actions[-1].tolist()

    def wait_for_results(self):
        self.until(lambda: not self.playing, 0.2)


@contextmanager
def opener(monkeypatch, driver):
    """Gives what opens a game, closing the one before. It is small and silent, to be quick."""
    written, apps, seeds, write = [], [], itertools.count(1), Canvas.text

    def noted(canvas, text, at, *rest, **named):
        written.append((text, at))
        return write(canvas, text, at, *rest, **named)

    def close():
        while apps:
            apps.pop().close()
        pygame.mixer.quit()

    def start(read_config, level=None, *, width=320, sound=False, designing=False):
        close()
        monkeypatch.setenv("SDL_AUDIODRIVER", "dummy" if sound else "absent")
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(width, width)])
        app = open_game(read_config, level, designing=designing)
        apps.append(app)
        pygame.event.clear()
        game = driver(app, written, width / 1280)
        game.frames()
        game.until(lambda: app.warmup.done, seconds=0)  # so that no level plays on meanwhile
        game.frames()
        return game

    monkeypatch.setattr(Canvas, "text", noted)
    monkeypatch.setattr(secrets, "randbits", lambda _: next(seeds))
    yield start
    close()


def on_screen(body):
    """Where a body in Suave's arena is drawn. The arena lies inside the HUD."""
    return 80 + 0.875 * body["x"], 40 + 0.875 * body["y"]


def runs_in(home):
    paths = sorted(home.rglob("*.replay"), key=lambda path: path.stat().st_mtime_ns)
    return [load_replay(path) for path in paths]
