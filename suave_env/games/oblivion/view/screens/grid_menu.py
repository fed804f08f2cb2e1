"""A menu whose choices are spread over the screen, and not in a column."""

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.geometry import Point
from suave_env.app.input.bindings import DIRECTIONS
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import Item, MenuScreen
from suave_env.app.window import Area

_SIDEWAYS_COST = 10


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
