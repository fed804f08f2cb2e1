"""The cards: the choice of an upgrade before a wave."""

from functools import partial

from suave_env.app.drawing.canvas import CENTRE, WIDTH, Canvas
from suave_env.app.drawing.colours import WHITE, Colour, dim
from suave_env.app.drawing.font import wrapped
from suave_env.app.drawing.geometry import Area
from suave_env.app.drawing.particles import ease_out
from suave_env.app.input.devices import Press
from suave_env.app.medals import draw_medal
from suave_env.app.screens.menus import MARGIN, Item
from suave_env.app.shell import App, Offer
from suave_env.games.oblivion.settings import ATTACK_UPGRADES, Config
from suave_env.games.oblivion.view.looks import CREAM, MIST, SUN, UPGRADE_COLOURS
from suave_env.games.oblivion.view.screens import widgets
from suave_env.games.oblivion.view.shapes import draw_icon
from suave_env.games.oblivion.view.upgrades import upgrade_text

_TOP, _WIDTH, _HEIGHT, _GAP = 216, 340, 364, 30
_LIFT = 10
_DEALING, _DEALT_FROM = 0.6, 90  # seconds, and how far below
_WIDEST_PITCH = 110


class CardsScreen(widgets.TilesScreen):
    """The offer's `take` gets the pick, and closes this screen.

    `news` is one line about the wave before, and `medal` what it earned.
    """

    title = "Choose an upgrade"

    def __init__(self, app: App, offer: Offer, news: str = "", medal: str | None = None) -> None:
        super().__init__(app)
        self._config: Config = offer.config.for_level(offer.level)
        self._wave, self._offered, self._held = offer.level, offer.upgrades, offer.carry["upgrades"]
        self._take, self._news, self._medal = offer.take, news, medal
        self._age = 0.0

    @property
    def accent(self) -> Colour:
        return self.app.view.level_colour(self._wave)

    def items(self) -> list[Item]:
        return [
            Item(upgrade_text(self._config, name)[0], partial(self._pick, name))
            for name in self._offered
        ]

    def areas(self) -> list[Area]:
        lefts = (MARGIN + card * (_WIDTH + _GAP) for card in range(len(self._offered)))
        return [(left, _TOP, _WIDTH, _HEIGHT) for left in lefts]

    def footer(self) -> list[str]:
        return [*self.app.keys("accept"), "take it   ", *self.app.keys("back"), "decide later"]

    def press(self, press: Press) -> None:
        """An attack that was meant for the wave must not take a card."""
        if self._age >= _DEALING or press.trigger not in self.app.bindings["attack"]:
            super().press(press)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._age += seconds

    def draw_behind(self, canvas: Canvas) -> None:
        view, wave = self.app.view, self._wave
        view.draw_backdrop(canvas, wave)
        canvas.shade(0.5)
        ahead = f"Next: {self._config.level.title or f'wave {wave}, {view.level_name(wave)}'}"
        canvas.text(self._news, (MARGIN, 148), 15, SUN)
        canvas.text(ahead, (MARGIN, 178 if self._news else 152), 15, CREAM)
        if self._medal:
            draw_medal(canvas, self._medal, (WIDTH - MARGIN - 30, 96), 24)
            canvas.text(self._medal.upper(), (WIDTH - MARGIN - 30, 148), 12, WHITE, CENTRE, 1)
        self._draw_owned(canvas)

    def draw_tile(self, canvas: Canvas, index: int, item: Item, area: Area) -> None:
        name, lit, middle = self._offered[index], index == self.selected, _WIDTH / 2
        held, colour = self._held.get(name, 0), UPGRADE_COLOURS.get(name, self.accent)
        below = _DEALT_FROM * (1 - ease_out(self._age / _DEALING * (2 - index / 2)))
        card = canvas.moved(area[0], area[1] + round(below) - _LIFT * lit)
        widgets.draw_panel(card, (0, 0, _WIDTH, _HEIGHT), colour if lit else MIST, lit=lit)
        card.glow((middle, 104), 130 if lit else 100, dim(colour, 0.3 if lit else 0.12))
        if lit:
            widgets.draw_motes(card, (40, 20, _WIDTH - 80, 160), colour, 12, self.app.seconds)
        draw_icon(card, name, (middle, 104), 8)
        if name in ATTACK_UPGRADES:
            card.text("CHANGES YOUR ATTACK", (middle, 26), 9, colour, CENTRE, 1)
        card.text(item.label.upper(), (middle, 196), 22, WHITE if lit else MIST, CENTRE, 1)
        widgets.draw_rule(card, (middle, 228), _WIDTH - 80, colour if lit else MIST)
        words = upgrade_text(self._config, name, held)[1]
        for row, line in enumerate(wrapped(words, 13, _WIDTH - 36)):
            card.text(line, (middle, 256 + 24 * row), 13, CREAM if lit else MIST, CENTRE)
        card.text(f"You have {held}" if held else "New", (middle, 340), 11, MIST, CENTRE)

    def _draw_owned(self, canvas: Canvas) -> None:
        owned = [(name, count) for name, count in self._held.items() if count]
        for index, (name, count) in enumerate(owned):
            pitch = min(_WIDEST_PITCH, (WIDTH - MARGIN) / len(owned))
            x = WIDTH / 2 + pitch * (index - len(owned) / 2) + 30
            draw_icon(canvas, name, (x, 618), 3)
            canvas.text(f"\N{MULTIPLICATION SIGN}{count}", (x + 24, 618), 13, CREAM)

    def _pick(self, name: str) -> None:
        self.app.speaker.play("upgrade")
        self._take(name)
