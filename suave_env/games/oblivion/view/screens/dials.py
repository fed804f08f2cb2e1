"""A menu whose rows are turned to the left and right, beside the hero whom they change."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.captions import Keycap
from suave_env.app.drawing.colours import WHITE
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen
from suave_env.games.oblivion.view.looks import CREAM, MIST
from suave_env.games.oblivion.view.screens.ornaments import draw_arrow

T = TypeVar("T")

_DIAL_WIDTH = 290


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
