"""The editor on SDL's dummy driver, worked with the mouse by the words that it draws."""

import pygame
import pytest
from driving import Driver, opener

from suave_env import load_config
from suave_env.app import launch
from suave_env.app.editor import map_view, screen, verdict_panel
from suave_env.app.editor.screen import EditorScreen


class EditorDriver(Driver):
    @property
    def editor(self):
        return next(each for each in self.app.screens if isinstance(each, EditorScreen))

    @property
    def draft(self):
        return self.editor.draft

    @property
    def rows(self):
        return self.editor.view.rows

    def point(self, at):
        self.post(pygame.MOUSEMOTION, pos=(at[0] * self.scale, at[1] * self.scale))

    def drag(self, *places, button=1):
        first, last = ((x * self.scale, y * self.scale) for x, y in (places[0], places[-1]))
        self.post(pygame.MOUSEBUTTONDOWN, button=button, pos=first)
        for place in places[1:]:
            self.point(place)
            self.frames()
        self.post(pygame.MOUSEBUTTONUP, button=button, pos=last)
        self.frames()

    def place_of(self, words):
        """Of a label in the side panel too, which is scrolled to find it."""
        for notches in (0, 99, *[-5] * 20):
            self.point((100, 400))
            self.wheel(notches)
            self.frames(2)
            for text, (x, y) in self.written:
                if text.strip() == words and (x > 300 or y < 660):
                    return x + 2, y
        raise AssertionError(f"{words} is not in {self.words}")

    def press(self, *labels):
        for label in labels:
            self.drag(self.place_of(label))

    def write(self, label, text):
        """Into the field on the line of that label."""
        self.drag((250, self.place_of(label)[1]))
        self.type(text)
        self.tap("return")

    def tile(self, column, row):
        """Its middle, while the whole map is shown."""
        width, height, area = len(self.rows[0]), len(self.rows), map_view.AREA
        side = min((area.width - 28) / width, (area.height - 28) / height, 48)
        x, y = column + 0.5 - width / 2, row + 0.5 - height / 2
        return area.centerx + x * side, area.centery + y * side

    def paint(self, glyph, *tiles, button=1):
        self.editor.view.brush = glyph
        self.drag(*(self.tile(*each) for each in tiles), button=button)

    def control(self, key):
        self.key("lctrl")
        self.tap(key)
        self.key("lctrl", down=False)
        self.frames()


class Idle:
    """In place of a worker, for the tests that need no verdict and no picture."""

    has_died = False

    def __class_getitem__(cls, _):
        return cls

    def __init__(self, *_):
        self.ask = self.close = lambda *_: None
        self.replies = list


@pytest.fixture
def edit(monkeypatch):
    with opener(monkeypatch, EditorDriver) as open_game:

        def edit(game, file=None, *, start="A blank level", works=False):

            with monkeypatch.context() as patched:
                for module in () if works else (screen, verdict_panel):
                    patched.setattr(module, "Worker", Idle)
                driver = open_game(lambda: load_config(game), width=640)
                launch.open_editor(driver.app, file, None)
                driver.frames()
                if not file and start:
                    driver.choose(*[start] if isinstance(start, str) else start)
            driver.frames()
            return driver

        yield edit
