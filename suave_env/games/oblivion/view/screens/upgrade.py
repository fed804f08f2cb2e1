"""Taking one of three upgrades."""

from collections.abc import Callable
from functools import partial

from suave_env.app.drawing.canvas import CENTRE, WIDTH, Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim
from suave_env.app.drawing.font import wrapped
from suave_env.app.screens.menus import MARGIN, Item
from suave_env.app.shell import App
from suave_env.app.window import Area
from suave_env.games.oblivion.view.campaign import offered, survival
from suave_env.games.oblivion.view.looks import CREAM, MIST
from suave_env.games.oblivion.view.perks import draw_icon, upgrade_text
from suave_env.games.oblivion.view.saves import SavedGame
from suave_env.games.oblivion.view.screens.menus import TilesScreen
from suave_env.games.oblivion.view.screens.ornaments import draw_motes, draw_panel, draw_rule

_TOP, _WIDTH, _HEIGHT, _GAP = 196, 340, 360, 30
_LIFT = 10


class UpgradeScreen(TilesScreen):
    title = "Choose an upgrade"

    def __init__(self, app: App, game: SavedGame, then: Callable[[], None]) -> None:
        super().__init__(app)
        self._game, self._then, self._offered = game, then, offered(game)
        self._config = survival(app).config.for_level(game.wave)

    @property
    def accent(self) -> Colour:
        return self.app.view.level_colour(self._game.wave)

    def items(self) -> list[Item]:
        return [
            Item(upgrade_text(self._config, name)[0], partial(self._take, name))
            for name in self._offered
        ]

    def areas(self) -> list[Area]:
        lefts = (MARGIN + card * (_WIDTH + _GAP) for card in range(len(self._offered)))
        return [(left, _TOP, _WIDTH, _HEIGHT) for left in lefts]

    def footer(self) -> list[str]:
        return [*self.app.keys("accept"), "take it   ", *self.app.keys("back"), "decide later"]

    def draw_behind(self, canvas: Canvas) -> None:
        view, wave = self.app.view, self._game.wave
        view.draw_backdrop(canvas, wave)
        canvas.shade(0.5)
        ahead = f"Before wave {wave}: {view.level_name(wave)}"
        canvas.text(f"{ahead}   ·   Score {self._game.carry.score:,}", (MARGIN, 152), 15, CREAM)
        self._draw_owned(canvas)

    def draw_tile(self, canvas: Canvas, index: int, item: Item, area: Area) -> None:
        name, lit, middle = self._offered[index], index == self.selected, _WIDTH / 2
        card = canvas.moved(area[0], area[1] - _LIFT * lit)
        draw_panel(card, (0, 0, _WIDTH, _HEIGHT), self.accent if lit else MIST, lit=lit)
        if lit:
            card.glow((middle, 104), 130, dim(self.accent, 0.3))
            draw_motes(card, (40, 20, _WIDTH - 80, 160), self.accent, 12, self.app.seconds)
        draw_icon(card, name, (middle, 104), 8)
        card.text(item.label.upper(), (middle, 206), 22, WHITE if lit else MIST, CENTRE, 1)
        draw_rule(card, (middle, 240), _WIDTH - 80, self.accent if lit else MIST)
        for row, line in enumerate(wrapped(upgrade_text(self._config, name)[1], 14, _WIDTH - 50)):
            card.text(line, (middle, 274 + 26 * row), 14, CREAM if lit else MIST, CENTRE)
        held = self._game.carry.upgrades.get(name, 0)
        card.text(f"You have {held}" if held else "New", (middle, 332), 11, MIST, CENTRE)

    def _draw_owned(self, canvas: Canvas) -> None:
        owned = [(name, count) for name, count in self._game.carry.upgrades.items() if count]
        for index, (name, count) in enumerate(owned):
            x = WIDTH / 2 + 110 * (index - len(owned) / 2) + 30
            draw_icon(canvas, name, (x, 604), 3)
            canvas.text(f"\N{MULTIPLICATION SIGN}{count}", (x + 28, 604), 14, CREAM)

    def _take(self, name: str) -> None:
        self.app.speaker.play("upgrade")
        survival(self.app).pick(name)
        self._then()
