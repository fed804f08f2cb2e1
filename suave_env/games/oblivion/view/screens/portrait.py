"""A character on show, and the card that says how a user's game stands."""

import math

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import BAD, WHITE, dim
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.raster import show_sprite
from suave_env.app.formatting import spoken, stopwatch
from suave_env.app.shell import App
from suave_env.games.oblivion.view.backdrop import ON_TOP, islet
from suave_env.games.oblivion.view.campaign import survival
from suave_env.games.oblivion.view.character import draw_character
from suave_env.games.oblivion.view.looks import CREAM, MIST, SUN, theme_of
from suave_env.games.oblivion.view.saves import Character, Profile
from suave_env.games.oblivion.view.screens.name_lettering import draw_name
from suave_env.games.oblivion.view.screens.widgets import draw_motes, draw_panel, draw_rule

CARD_WIDTH, CARD_HEIGHT = 400, 430

_ISLET_RADIUS = 16
_FEET = 12  # pixels below the figure's middle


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
    light, own = app.view.level_colour(wave), survival(app).config.classes.get(character.class_)
    canvas.glow(at, 24 * zoom, dim(light, 0.2))
    draw_motes(canvas, (x - 17 * zoom, y - 14 * zoom, 34 * zoom, 32 * zoom), light, 9, app.seconds)
    land = islet(theme_of(wave), _ISLET_RADIUS)
    show_sprite(canvas, land, (x, y + (_FEET + (0.5 - ON_TOP[1]) * land.height) * zoom), zoom)
    weapon = own.weapon if own and armed else None
    draw_character(canvas, (x, y), character.look, weapon, zoom, app.seconds)


def draw_profile(app: App, card: Canvas, profile: Profile) -> None:
    """From the origin."""
    games, game, middle = survival(app), profile.game, CARD_WIDTH / 2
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
