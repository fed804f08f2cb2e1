"""Immediate-mode buttons, sliders and text fields: drawing one also makes it clickable."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import pygame

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import FAINT, QUIET, TEXT, WHITE, Colour, dim
from suave_env.app.drawing.font import shortened, width_of, wrapped
from suave_env.app.drawing.geometry import Area, Point
from suave_env.app.input.devices import Press

PANEL: Colour = (17, 20, 31)
WELL: Colour = (8, 10, 17)
SIZE, LINE = 10, 18  # the height of text, and the distance between its lines
REMOVE = "\N{MULTIPLICATION SIGN}"

_KEY: Colour = (34, 40, 58)
_HOVERED: Colour = (52, 61, 88)
_LONGEST_ENTRY = 60

Action = Callable[[], object]


class _Target(NamedTuple):
    area: pygame.FRect
    press: Callable[[Point], object]
    follows: bool
    """Whether `press` is called again as the cursor is dragged."""


@dataclass
class _Entry:
    name: object
    text: str
    commit: Callable[[str], object]
    area: Area
    is_fresh: bool = True
    """Until a key is pressed, what is typed replaces the text."""


class Widgets:
    canvas: Canvas

    def __init__(self, accent: Colour) -> None:
        self.accent, self.hint = accent, ""
        self._cursor: Point = (0.0, 0.0)
        self._targets: list[_Target] = []
        self._clip: pygame.FRect | None = None
        self._dragged: _Target | None = None
        self._entry: _Entry | None = None

    @property
    def text_field(self) -> Area | None:
        return self._entry.area if self._entry else None

    def begin(self, canvas: Canvas, cursor: Point) -> None:
        self.canvas, self._cursor, self._targets, self.hint = canvas, cursor, [], ""

    def click(self, cursor: Point) -> bool:
        """Returns whether the click hit a widget. Call `commit` first."""
        target = next(
            (each for each in self._targets[::-1] if each.area.collidepoint(cursor)), None
        )
        self._dragged = target if target and target.follows else None
        if target:
            target.press(cursor)
        return target is not None

    def drag(self, cursor: Point) -> None:
        if self._dragged:
            self._dragged.press(cursor)

    def release(self) -> None:
        self._dragged = None

    def type(self, press: Press) -> None:
        assert self._entry
        entry, kept = self._entry, "" if self._entry.is_fresh else self._entry.text
        if press.meaning in ("typed", "erase"):
            typed = "".join(filter(str.isprintable, press.text))
            entry.text = (kept + typed)[:_LONGEST_ENTRY] if typed else kept[:-1]
            entry.is_fresh = False
        elif press.meaning == "right":
            entry.is_fresh = False
        elif press.meaning == "accept" or press.trigger == "key:tab":
            self.commit()
        elif press.meaning == "back":
            self._entry = None

    def commit(self) -> None:
        entry, self._entry = self._entry, None
        if entry and not entry.is_fresh:
            entry.commit(entry.text)

    @contextmanager
    def clipped(self, area: Area) -> Iterator[None]:
        self._clip = pygame.FRect(area)
        self.canvas.surface.set_clip(self.canvas.rect(*area))
        yield
        self._clip = None
        self.canvas.surface.set_clip(None)

    def is_visible(self, area: Area) -> bool:
        return self._clip is None or self._clip.colliderect(area)

    def fill(self, area: Area, colour: Colour) -> None:
        self.canvas.surface.fill(colour, self.canvas.rect(*area))

    def label(
        self, words: str, at: Point, room: float, colour: Colour = TEXT, align: float = 0
    ) -> None:
        if self.is_visible((at[0], at[1] - SIZE, 1, 2 * SIZE)):
            self.canvas.text(shortened(words, SIZE, room), at, SIZE, colour, align)

    def paragraph(
        self, words: str, at: Point, width: float, colour: Colour, most: int = 6
    ) -> float:
        """Draw up to `most` lines of wrapped text. Returns their height."""
        lines = wrapped(words, SIZE, width)[:most]
        for row, line in enumerate(lines):
            self.label(line, (at[0], at[1] + LINE * (row + 0.5)), width + 1, colour)
        return LINE * len(lines)

    def button(
        self, area: Area, words: str, action: Action | None, hint: str = "", *, lit: bool = False
    ) -> None:
        """Without an action, it is greyed out."""
        if not self.is_visible(area):
            return
        is_hovered = self.clickable(area, lambda _: action and action(), hint) and bool(action)
        self.fill(area, dim(self.accent, 0.42) if lit else _HOVERED if is_hovered else _KEY)
        ink = WHITE if lit or is_hovered else TEXT if action else FAINT
        x, y, width, height = area
        self.label(words, (x + width / 2, y + height / 2), width - 4, ink, CENTRE)

    def slider(self, area: Area, position: float, slide: Callable[[float], object]) -> None:
        x, y, width, height = area
        if self.is_visible(area):
            reach = x - 5, y, width + 10, height
            is_hovered = self.clickable(reach, lambda at: slide((at[0] - x) / width), follows=True)
            self.fill((x, y + height / 2 - 2, width, 4), _KEY)
            self.fill((x, y + height / 2 - 2, width * position, 4), dim(self.accent, 0.7))
            thumb = x + width * position - 3, y + height / 2 - 7, 6, 14
            self.fill(thumb, WHITE if is_hovered else TEXT)

    def field(
        self, area: Area, name: object, text: str, commit: Callable[[str], object], empty: str = ""
    ) -> None:
        """A text field. `name` identifies it across frames, and `empty` is its placeholder."""
        if not self.is_visible(area):
            return
        x, y, width, height = area
        entry = self._entry if self._entry and self._entry.name == name else None
        self.clickable(area, lambda _: setattr(self, "_entry", _Entry(name, text, commit, area)))
        self.fill(area, dim(self.accent, 0.3) if entry and entry.is_fresh else WELL)
        self.canvas.frame(*area, self.accent if entry else FAINT)
        shown = entry.text if entry else text
        while entry and width_of(shown, SIZE) > width - 16:
            shown = shown[1:]
        ink = WHITE if entry else TEXT if shown else QUIET
        self.label(shown if shown or entry else empty, (x + 6, y + height / 2), width - 10, ink)
        if entry:
            self.fill((x + 8 + width_of(shown, SIZE), y + 4, 1.5, height - 8), WHITE)

    def clickable(
        self, area: Area, press: Callable[[Point], object], hint: str = "", *, follows: bool = False
    ) -> bool:
        """Call `press` when the area is clicked. Returns whether the cursor is over it."""
        own = pygame.FRect(area).clip(self._clip or area)
        self._targets.append(_Target(own, press, follows))
        is_hovered = own.collidepoint(self._cursor) and not self._dragged
        self.hint = hint if is_hovered else self.hint
        return is_hovered
