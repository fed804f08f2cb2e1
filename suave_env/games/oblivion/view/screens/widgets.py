"""What Oblivion's menus are built of: panels, rows whose values turn, portraits and cards."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TypeVar

from suave_env.app.drawing.canvas import CENTRE, Canvas, Keycap
from suave_env.app.drawing.colours import BAD, BLACK, WHITE, Colour, dim, mix
from suave_env.app.drawing.font import margin, render_text, width_of
from suave_env.app.drawing.geometry import Area, Point
from suave_env.app.drawing.raster import show_sprite
from suave_env.app.drawing.sprites import INK, Sprite, clear
from suave_env.app.formatting import spoken, stopwatch
from suave_env.app.input.bindings import DIRECTIONS
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen
from suave_env.app.shell import App
from suave_env.games.oblivion.view.backdrop import ON_TOP, islet
from suave_env.games.oblivion.view.campaign import OblivionCampaign
from suave_env.games.oblivion.view.character import draw_character
from suave_env.games.oblivion.view.looks import CREAM, MIST, NIGHT, SUN, VOID, theme_of
from suave_env.games.oblivion.view.saves import Character, Profile
from suave_env.games.oblivion.view.screens.name_lettering import draw_name

LILAC = mix(VOID, WHITE, 0.2)
DUSK: Colour = (70, 58, 112)
"""A tint that turns the arena's daylight into a ground that words can be read on."""

_EDGE = 3
_CORNER = 15
_GOLDEN = 0.618034  # its multiples spread evenly

T = TypeVar("T")

_DIAL_WIDTH = 290
_SIDEWAYS_COST = 10

CARD_WIDTH, CARD_HEIGHT = 400, 430

_ISLET_RADIUS = 16
_FEET = 12  # pixels below the figure's middle


def draw_panel(canvas: Canvas, area: Area, trim: Colour, *, lit: bool = True) -> None:
    x, y, width, height = area
    canvas.shade(0.06, area)
    canvas.box(*area, dim(NIGHT, 1.0 if lit else 0.7))
    right, bottom, edge = x + width - _EDGE, y + height - _EDGE, mix(NIGHT, trim, 0.2 + 0.2 * lit)
    for left, top in ((x, y), (right, bottom)):
        _paint(canvas, (x, top, width, _EDGE), edge)
        _paint(canvas, (left, y, _EDGE, height), edge)
    for left in (x, x + width - _CORNER) if lit else ():
        for top in (y, y + height - _CORNER):
            _paint(canvas, (left, y if top == y else bottom, _CORNER, _EDGE), trim)
            _paint(canvas, (x if left == x else right, top, _EDGE, _CORNER), trim)


def draw_menu_panel(canvas: Canvas, menu: MenuScreen) -> None:
    """Draw the panel behind a menu's column of choices."""
    draw_panel(canvas, menu.column(padding=10), menu.accent)


def veil_behind(canvas: Canvas, menu: MenuScreen) -> None:
    """Darken the arena behind a menu, and draw the menu's panel."""
    canvas.tint(DUSK)
    draw_menu_panel(canvas, menu)


def draw_rule(canvas: Canvas, at: Point, width: float, colour: Colour) -> None:
    """A line with a gem in its middle, which is `at`."""
    x, y = at
    for left in (x - width / 2, x + 14):
        canvas.box(left, y - 1, width / 2 - 14, 2, dim(colour, 0.35))
    for row, half in enumerate((1, 3, 5, 3, 1)):
        canvas.box(x - half, y - 5 + 2 * row, 2 * half, 2, colour)


def draw_arrow(canvas: Canvas, at: Point, way: int, colour: Colour) -> None:
    """Draw an arrowhead. It points left if `way` is -1, and right if it is 1."""
    for column in range(4):
        half = 10.5 - 3 * column
        canvas.box(at[0] + way * (3 * column - 4.5) - 1.5, at[1] - half, 3, 2 * half, colour)


def draw_motes(canvas: Canvas, area: Area, colour: Colour, count: int, seconds: float) -> None:
    """Draw specks of light that rise through an area. They depend only on the time."""
    left, top, width, height = area
    for mote in range(count):
        risen = (seconds / (4 + mote % 5) + mote * 0.37) % 1
        x = left + mote * _GOLDEN % 1 * width + 6 * math.sin(seconds + mote)
        side, light = 3 + 2 * (mote % 3), math.sin(risen * math.pi)
        canvas.box(x, top + (height - side) * (1 - risen), side, side, dim(colour, 0.8 * light))


def _paint(canvas: Canvas, area: Area, colour: Colour) -> None:
    """Fill an area with an opaque colour. `Canvas.box` only adds light."""
    canvas.shade(0, area)
    canvas.box(*area, colour)


def draw_logo(canvas: Canvas, name: str, at: Point, height: float, seconds: float) -> None:
    """Draw the logo, with the middle of its left edge at `at`."""
    (x, y), pixels = at, round(height * canvas.scale)
    for index, letter in enumerate(name.upper()):
        lost = index / (len(name) - 1)
        lift = height * lost**3 * (0.16 + 0.07 * math.sin(seconds * 1.4 - index))
        left, top = canvas.pixel(x, y - lift - height / 2)
        corner = left - margin(pixels), top - margin(pixels)
        canvas.surface.blit(_solid(letter, pixels, mix(SUN, LILAC, lost**1.3)), corner)
        x += width_of(letter, height) + height * 0.34
    width = x - at[0]
    draw_motes(canvas, (x - width / 2, y - 1.6 * height, width / 2, 2 * height), LILAC, 26, seconds)


@lru_cache(maxsize=32)
def _solid(letter: str, height: int, colour: Colour) -> Sprite:
    """An opaque, outlined letter. Ordinary text adds light, which a sunny sky would wash out."""
    step = max(1, height // 30)
    coats = [(INK, x, y) for x in (-1, 0, 1) for y in range(-1, 5)]
    coats += [(dim(colour, 0.45), 0, 3), (mix(colour, WHITE, 0.6), 0, 0), (colour, 0, 1)]
    sprite = clear(*render_text(letter, height, WHITE, 0, True).size)
    for paint, x, y in coats:
        coat = render_text(letter, height, paint, 0, True).copy()
        coat.set_colorkey(BLACK)
        sprite.blit(coat, (x * step, y * step))
    return sprite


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


def draw_portrait(
    app: App,
    canvas: Canvas,
    at: Point,
    character: Character,
    zoom: int,
    wave: int = 1,
    *,
    armed: bool = True,
) -> None:
    """The character, centred at `at`, on an islet that floats."""
    x, y = at[0], at[1] + round(0.5 * zoom * math.sin(app.seconds * 1.3))
    light, own = (
        app.view.level_colour(wave),
        OblivionCampaign.of(app).config.classes.get(character.class_),
    )
    canvas.glow(at, 24 * zoom, dim(light, 0.2))
    draw_motes(canvas, (x - 17 * zoom, y - 14 * zoom, 34 * zoom, 32 * zoom), light, 9, app.seconds)
    land = islet(theme_of(wave), _ISLET_RADIUS)
    show_sprite(canvas, land, (x, y + (_FEET + (0.5 - ON_TOP[1]) * land.height) * zoom), zoom)
    weapon = own.weapon if own and armed else None
    draw_character(canvas, (x, y), character.look, weapon, zoom, app.seconds)


def draw_profile(app: App, card: Canvas, profile: Profile) -> None:
    """Draw a profile's card, with its top left corner at the canvas's origin."""
    games, game, middle = OblivionCampaign.of(app), profile.game, CARD_WIDTH / 2
    draw_panel(card, (0, 0, CARD_WIDTH, CARD_HEIGHT), SUN)
    draw_name(card, profile.name, (middle, 40), 22, CREAM, CARD_WIDTH - 50, CENTRE)
    draw_rule(card, (middle, 74), CARD_WIDTH - 60, SUN)
    character = games.character_of(profile)
    draw_portrait(app, card, (middle, 172), character, 5, game.wave if game else 1)
    if not game:
        card.text("No game in progress", (middle, 360), 14, MIST, CENTRE)
        return
    standing = f"{spoken(character.class_, 12)}, wave {game.wave} of {games.levels[-1]}"
    card.text(standing, (middle, 332), 16, WHITE, CENTRE)
    figures = f"Banked: {game.carry.score:,} points in {stopwatch(game.carry.time)}"
    figures = "No wave cleared yet" if game.wave == games.levels[0] else figures
    card.text(figures, (middle, 366), 13, MIST, CENTRE)
    card.text(marks(game.cheated, game.assisted), (middle, 400), 11, BAD, CENTRE, 1)


def marks(cheated: bool, assisted: bool) -> str:
    return "  ·  ".join(["CHEAT MODE USED"] * cheated + ["ASSISTED"] * assisted)
