"""Two kinds of menu: rows whose values turn left and right, and choices laid out in a grid."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.captions import Keycap
from suave_env.app.drawing.colours import WHITE
from suave_env.app.drawing.geometry import Point
from suave_env.app.input.bindings import DIRECTIONS
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen
from suave_env.app.window import Area
from suave_env.games.oblivion.view.looks import CREAM, MIST
from suave_env.games.oblivion.view.screens.ornaments import draw_arrow

T = TypeVar("T")

_DIAL_WIDTH = 290
_SIDEWAYS_COST = 10


def dial(label: str, value: str, turn: Callable[[int], object]) -> Item:
    return Item(label, partial(turn, 1), value, turn)


def turned(choices: Sequence[T], current: T, steps: int) -> T:
    return choices[(choices.index(current) + steps) % len(choices)]


class DialsScreen(MenuScreen):
    top, width, pitch = 200.0, 470.0, 54.0

    def footer(self) -> list[str]:
        return [Keycap("← →"), "change   ", *super().footer()]

    def draw_item(self, canvas: Canvas, item: Item, y: float, selected: bool) -> None:
        canvas.text(item.label, (MARGIN, y), 18, WHITE if selected else MIST)
        if item.slide:
            canvas.text(item.value, (self._middle, y), 16, CREAM, CENTRE)
            for way in (-1, 1):
                at = self._middle + way * (_DIAL_WIDTH / 2 - 8), y
                draw_arrow(canvas, at, way, self.accent if selected else MIST)

    def click(self, item: Item) -> None:
        if item.slide and -0.6 < (self.app.devices.cursor[0] - self._middle) / _DIAL_WIDTH < -0.2:
            self.slide(item, -1)
        else:
            super().click(item)

    @property
    def _middle(self) -> float:
        return MARGIN + self.width - _DIAL_WIDTH / 2


class TilesScreen(MenuScreen):
    """A subclass gives the `areas` of its items, and draws one."""

    def areas(self) -> list[Area]:
        raise NotImplementedError

    def draw_tile(self, canvas: Canvas, index: int, item: Item, area: Area) -> None:
        raise NotImplementedError

    def press(self, press: Press) -> None:
        if press.meaning in DIRECTIONS:
            self.select(self._neighbour(*DIRECTIONS[press.meaning]))
        else:
            super().press(press)

    def draw_items(self, canvas: Canvas, items: list[Item]) -> None:
        for index, (item, area) in enumerate(zip(items, self.areas(), strict=True)):
            self.draw_tile(canvas, index, item, area)

    def item_at(self, cursor: Point, count: int) -> int | None:
        under = (index for index, area in enumerate(self.areas()) if _gap(cursor, area) == (0, 0))
        return next(under, None)

    def _neighbour(self, dx: int, dy: int) -> int:
        """The nearest tile that way, keeping to the row or the column if it can."""
        x, y, width, height = self.areas()[self.selected]
        gaps = [_gap((x + width / 2, y + height / 2), area) for area in self.areas()]
        costs = {
            index: ahead + _SIDEWAYS_COST * abs(across * dy + down * dx)
            for index, (across, down) in enumerate(gaps)
            if (ahead := across * dx + down * dy) > 0 and not (dx and down)
        }
        return min(costs, key=costs.__getitem__, default=self.selected)


def _gap(point: Point, area: Area) -> Point:
    """The way from a point to the nearest of an area."""
    (x, y), (left, top, width, height) = point, area
    return min(max(x, left), left + width) - x, min(max(y, top), top + height) - y
