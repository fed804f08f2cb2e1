"""A column of choices, for keys, gamepad and mouse, and the screen that is built around one."""

from collections.abc import Callable
from dataclasses import dataclass

from suave_env.app.drawing.canvas import HEIGHT, LEFT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import FAINT, QUIET, TEXT, WHITE, Colour, dim
from suave_env.app.drawing.font import shortened, width_of
from suave_env.app.drawing.geometry import Area, Point
from suave_env.app.input.devices import Press
from suave_env.app.medals import draw_medal
from suave_env.app.shell import App, Screen

MARGIN = 100

_BAR = 180
_NOTCHES = 10
_SHORTEST_THUMB = 16  # of the scroll bar


@dataclass(frozen=True)
class Item:
    """`choose` is for Enter or a click, and `slide` gets -1 or 1 for left and right."""

    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    slide: Callable[[int], object] | None = None
    notches: int | None = None  # how many of a bar's ten are lit
    keys: tuple[str, ...] = ()
    hint: str = ""
    medal: str | None = None


def toggle(label: str, is_on: bool, flip: Callable[[], object], hint: str = "") -> Item:
    return Item(label, flip, "On" if is_on else "Off", lambda _: flip(), hint=hint)


class MenuScreen(Screen):
    """The base of menus. A subclass implements `items`, and may override `draw_behind`."""

    title = ""
    top, width, pitch, rows = 190.0, 460.0, 50.0, 8

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.selected = 0
        self._first = 0
        self._glide: float | None = None  # the row that the highlight has reached

    @property
    def accent(self) -> Colour:
        return self.app.view.level_colour(1)

    def items(self) -> list[Item]:
        raise NotImplementedError

    def link(self, label: str, screen: Callable[[App], Screen], hint: str = "") -> Item:
        """A choice that opens another screen."""
        return Item(label, lambda: self.app.open(screen(self.app)), hint=hint)

    def column(self, padding: float) -> Area:
        """The area that the items cover, with `padding` above and below."""
        top, height = self.top - self.pitch / 2, self.pitch * min(self.rows, len(self.items()))
        return MARGIN - 36, top - padding, self.width + 72, height + 2 * padding

    def dismiss(self) -> None:
        self.app.speaker.play("back")
        self.app.back()

    def footer(self) -> list[str]:
        return [*self.app.keys("accept"), "choose   ", *self.app.keys("back"), "back"]

    def press(self, press: Press) -> None:
        items = self.items()
        pointed = self.item_at(self.app.devices.cursor, len(items))
        match press.meaning:
            case "up" | "down":
                self.select((self.selected + (1 if press.meaning == "down" else -1)) % len(items))
            case "left" | "right":
                self.slide(items[self.selected], 1 if press.meaning == "right" else -1)
            case "accept":
                self._choose(items[self.selected])
            case "back":
                self.dismiss()
            case "hover" if pointed is not None:
                self.select(pointed)
            case "click" if pointed is not None:
                self.selected = pointed
                self.click(items[pointed])

    def update(self, seconds: float) -> None:
        self._first = min(max(self._first, self.selected - self.rows + 1), self.selected)
        row = self.selected - self._first
        behind = 0 if self._glide is None else self._glide - row
        self._glide = row + behind * 0.5 ** (seconds * 45)

    def draw(self, canvas: Canvas) -> None:
        items = self.items()
        self.draw_behind(canvas)
        canvas.text(
            shortened(self.title.upper(), 36, WIDTH - 2 * MARGIN, 1.5),
            (MARGIN, 100),
            36,
            self.accent,
            spacing=1.5,
        )
        self.draw_items(canvas, items)
        canvas.text(items[self.selected].hint, (MARGIN, HEIGHT - 96), 12, TEXT)
        canvas.caption(self.footer(), (MARGIN, HEIGHT - 50), 11, QUIET, LEFT)

    def draw_items(self, canvas: Canvas, items: list[Item]) -> None:
        y, height = self.top + (self._glide or 0) * self.pitch, self.pitch * 0.84
        canvas.box(MARGIN - 20, y - height / 2, self.width + 40, height, dim(self.accent, 0.15))
        canvas.box(MARGIN - 20, y - height / 2, 4, height, self.accent)
        for row, item in enumerate(items[self._first : self._first + self.rows]):
            selected = self._first + row == self.selected
            self.draw_item(canvas, item, self.top + row * self.pitch, selected)
        if len(items) > self.rows:
            track, x = self.rows * self.pitch, MARGIN + self.width + 32
            thumb = max(track * self.rows / len(items), _SHORTEST_THUMB)
            scrolled = (track - thumb) * self._first / (len(items) - self.rows)
            canvas.box(x, self.top - self.pitch / 2 + scrolled, 3, thumb, QUIET)

    def draw_item(self, canvas: Canvas, item: Item, y: float, selected: bool) -> None:
        usable, size, right = item.choose or item.slide, self.pitch * 0.37, MARGIN + self.width
        colour = (WHITE if selected else dim(TEXT, 0.78)) if usable else dim(QUIET, 0.65)
        taken = width_of(item.value, size * 0.75) + 12 + 30 * bool(item.medal) if item.value else 0
        canvas.text(shortened(item.label, size, self.width + 16 - taken), (MARGIN, y), size, colour)
        canvas.caption(list(item.keys), (right, y), 10, QUIET, RIGHT)
        if item.notches is not None:
            for notch in range(_NOTCHES):
                x = right - _BAR + notch * _BAR / _NOTCHES
                light = self.accent if notch < item.notches else FAINT
                canvas.box(x, y - 8, _BAR / _NOTCHES - 4, 16, light)
            right -= _BAR + 18
        if item.medal:
            draw_medal(canvas, item.medal, (right - 8, y), 9)
            right -= 30
        canvas.text(item.value, (right, y), size * 0.75, self.accent if usable else colour, RIGHT)

    def item_at(self, cursor: Point, count: int) -> int | None:
        row = round((cursor[1] - self.top) / self.pitch)
        inside = -20 <= cursor[0] - MARGIN <= self.width + 20 and 0 <= row < min(self.rows, count)
        return self._first + row if inside else None

    def select(self, index: int) -> None:
        if index != self.selected:
            self.selected = index
            self.app.speaker.play("move")

    def _choose(self, item: Item) -> None:
        if item.choose:
            self.app.speaker.play("choose")
            item.choose()
        elif not item.slide:
            self.app.speaker.play("denied")

    def slide(self, item: Item, steps: int) -> None:
        if item.slide:
            item.slide(steps)
            self.app.speaker.play("move")

    def click(self, item: Item) -> None:
        along = (self.app.devices.cursor[0] - (MARGIN + self.width - _BAR)) / _BAR
        if item.notches is None:
            self._choose(item)
        elif along > -0.2:
            self.slide(item, round(min(max(along, 0.0), 1.0) * _NOTCHES) - item.notches)


class VeiledMenu(MenuScreen):
    """A menu over the game's backdrop, which the game darkens in its own way."""

    def draw_behind(self, canvas: Canvas) -> None:
        self.app.view.draw_backdrop(canvas, 1)
        self.app.view.flow.veil(canvas, self)


class Question(MenuScreen):
    """Asks before something is lost for good. Put the harmless choice first in `items`."""

    top, ink = 280.0, TEXT
    warning: tuple[str, ...] = ()

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        for row, line in enumerate(self.warning):
            canvas.text(line, (MARGIN, 162 + 32 * row), 15, self.ink)
