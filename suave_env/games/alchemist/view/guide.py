"""The page that explains the game: the moves, a small scene for each power, and the enemies."""

from suave_env.app.drawing.canvas import CENTRE, RIGHT, Canvas
from suave_env.app.drawing.captions import Keycap
from suave_env.app.drawing.colours import mix
from suave_env.app.drawing.raster import FEET, SMALL, ZOOM, Raster, show_sprite
from suave_env.app.drawing.sprites import clear
from suave_env.app.formatting import spoken
from suave_env.app.renderer import Prompts
from suave_env.games.alchemist.view import lessons
from suave_env.games.alchemist.view.figures import figure
from suave_env.games.alchemist.view.looks import AQUA, BRONZE, GOLD, NIGHT, PAPER, STEEL, TEAL

_WIDTH, _GAP = 200, 4
_FULL_WIDTH = 3 * _WIDTH + 2 * _GAP
_MOVES_HEIGHT, _POWER_HEIGHT, _ENEMIES_HEIGHT = 34, 136, 78
_MIDDLE = 640, 392
_LINE = 11
_MOST_KEY_LETTERS = 20

_MOVES = {
    "move": "Run left and right",
    "jump": "Hold to go higher",
    "jab": "Strike just ahead",
    "roll": "Pass through enemies",
}
_POWERS = {
    "shot": (lessons.draw_shot, "Hold to aim, release to shoot.", "It works switches, too."),
    "block": (lessons.draw_block, "On the ground: ahead of you.", "In the air: under your feet."),
    "dash": (lessons.draw_dash, "Jump, then dash over a gap.", "No block can be made in the pink."),
}
_ENEMIES = {
    "walker": "Walks and rests",
    "defender": "Hit its back",
    "shooter": "Fires ahead",
    "sniper": "Aims at you",
    "medusa_head": "Ignores walls",
    "hoverer": "Drops bombs",
}


def draw_guide(canvas: Canvas, keys: Prompts, seconds: float) -> None:
    powers_top = _MOVES_HEIGHT + _GAP
    enemies_top = powers_top + _POWER_HEIGHT + _GAP
    page = Raster(clear(_FULL_WIDTH, enemies_top + _ENEMIES_HEIGHT), 1.0)
    _draw_moves(_plate(page, _FULL_WIDTH, _MOVES_HEIGHT), keys)
    powers = _plate(page.moved(0, powers_top), _FULL_WIDTH, _POWER_HEIGHT)
    for nth, action in enumerate(_POWERS):
        _draw_power(powers.moved(nth * (_WIDTH + _GAP), 0), action, keys, seconds)
    _draw_mana(powers.moved(0, _POWER_HEIGHT - 11), seconds)
    _draw_enemies(_plate(page.moved(0, enemies_top), _FULL_WIDTH, _ENEMIES_HEIGHT), seconds)
    show_sprite(canvas, page.surface, _MIDDLE, ZOOM)


def _plate(page: Raster, width: int, height: int) -> Raster:
    page.fill(0, 0, width, height, NIGHT)
    page.frame(0, 0, width, height, BRONZE)
    for x in (0, width - 3):
        for y in (0, height - 3):
            page.fill(x, y, 3, 3, GOLD)
    return page


def _named(caps: list[str]) -> str:
    """The first key alone, if the choice of them would not fit."""
    every = " ".join(caps)
    first = next((cap for cap in caps if isinstance(cap, Keycap)), every)
    return every if len(every) <= _MOST_KEY_LETTERS else first[:_MOST_KEY_LETTERS]


def _draw_moves(plate: Raster, keys: Prompts) -> None:
    for nth, (action, note) in enumerate(_MOVES.items()):
        x = 10 + nth * (_FULL_WIDTH + 20) // len(_MOVES)
        width = plate.text(action.upper(), (x, 11), SMALL, GOLD)
        plate.text(_named(keys(action)), (x + width + 8, 11), SMALL, AQUA)
        plate.text(note, (x, 12 + _LINE), SMALL, PAPER)


def _draw_power(plate: Raster, action: str, keys: Prompts, seconds: float) -> None:
    draw_lesson, *lines = _POWERS[action]
    plate.text(action.upper(), (10, 11), SMALL, GOLD)
    plate.text(_named(keys(action)), (_WIDTH - 10, 11), SMALL, AQUA, RIGHT)
    plate.stamp(lessons.scene(draw_lesson, seconds), (_WIDTH / 2, 19 + lessons.HEIGHT), FEET)
    for row, line in enumerate(lines):
        plate.text(line, (10, 27 + lessons.HEIGHT + _LINE * row), SMALL, PAPER)


def _draw_mana(line: Raster, seconds: float) -> None:
    mana = min(3.0, 1 + seconds % 3)
    for segment in range(3):
        x = 10 + 17 * segment
        line.fill(x, -3, 15, 7, mix(TEAL, NIGHT, 0.7))
        line.fill(
            x, -3, 15 * min(1, max(0, mana - segment)), 7, AQUA if mana >= segment + 1 else TEAL
        )
    words = "Each use of these three powers costs one segment of mana, which refills by itself."
    line.text(words, (68, 0), SMALL, AQUA)


def _draw_enemies(plate: Raster, seconds: float) -> None:
    for nth, (name, habit) in enumerate(_ENEMIES.items()):
        x = (nth + 0.5) * _FULL_WIDTH / len(_ENEMIES)
        plate.glow((x, 30), 24, mix(STEEL, NIGHT, 0.85))
        plate.stamp(figure(name, seconds), (x, 45), FEET)
        plate.text(spoken(name), (x, 55), SMALL, GOLD, CENTRE)
        plate.text(habit, (x, 55 + _LINE), SMALL, PAPER, CENTRE)
