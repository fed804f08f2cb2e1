"""The four games, side by side."""

from functools import lru_cache, partial
from importlib.resources import files

import pygame

from suave_env.app.drawing.canvas import RIGHT, Canvas
from suave_env.app.drawing.colours import FAINT, QUIET, TEXT, WHITE
from suave_env.app.drawing.geometry import Point
from suave_env.app.formatting import title_of
from suave_env.app.input.bindings import DIRECTIONS
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import Item, MenuScreen
from suave_env.app.shell import App
from suave_env.registry import GAMES

_COLUMNS = 2
_LEFT, _TOP, _WIDTH, _HEIGHT, _LABEL, _GAP = 168, 28, 460, 259, 42, 24


class Launcher(MenuScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.selected = list(GAMES).index(app.game)

    def items(self) -> list[Item]:
        return [
            Item(title_of(game), partial(self.app.switch_to, game), entry.genre)
            for game, entry in GAMES.items()
        ]

    def press(self, press: Press) -> None:
        if press.meaning in DIRECTIONS:
            dx, dy = DIRECTIONS[press.meaning]
            self.select((self.selected + dx + dy * _COLUMNS) % len(GAMES))
        else:
            super().press(press)

    def draw_behind(self, canvas: Canvas) -> None:
        self.app.view.draw_backdrop(canvas, 1)
        canvas.shade(0.25)

    def draw_items(self, canvas: Canvas, items: list[Item]) -> None:
        for index, (game, item) in enumerate(zip(GAMES, items, strict=True)):
            card, is_lit = canvas.moved(*_corner(index)), index == self.selected
            card.shade(0.2, (0, 0, _WIDTH, _HEIGHT + _LABEL))
            size = round(_WIDTH * card.scale), round(_HEIGHT * card.scale)
            card.surface.blit(_cover(game, size), card.pixel(0, 0))
            card.shade(1 if is_lit else 0.6, (0, 0, _WIDTH, _HEIGHT))
            y = _HEIGHT + _LABEL / 2
            card.text(item.label.upper(), (16, y), 17, WHITE if is_lit else TEXT, spacing=1)
            card.text(item.value, (_WIDTH - 16, y), 11, TEXT if is_lit else QUIET, RIGHT)
            for out in range(4 if is_lit else 1):
                area = -out, -out, _WIDTH + 2 * out, _HEIGHT + _LABEL + 2 * out
                card.frame(*area, self.accent if is_lit else FAINT)

    def item_at(self, cursor: Point, count: int) -> int | None:
        cards = (pygame.Rect(_corner(index), (_WIDTH, _HEIGHT + _LABEL)) for index in range(count))
        return next((index for index, card in enumerate(cards) if card.collidepoint(cursor)), None)


def _corner(index: int) -> Point:
    row, column = divmod(index, _COLUMNS)
    return _LEFT + column * (_WIDTH + _GAP), _TOP + row * (_HEIGHT + _LABEL + _GAP / 2)


@lru_cache(maxsize=len(GAMES))
def _cover(game: str, size: tuple[int, int]) -> pygame.Surface:
    with (files(GAMES[game].package) / "view" / "cover.png").open("rb") as file:
        return pygame.transform.smoothscale(pygame.image.load(file).convert(24), size)
