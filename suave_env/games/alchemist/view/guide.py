"""The page that explains the game: the moves, and a small looping scene for each power."""

from collections.abc import Callable

import numpy as np

from suave_env.app.drawing.canvas import CENTRE, RIGHT, Canvas, Keycap
from suave_env.app.drawing.colours import mix
from suave_env.app.drawing.geometry import between
from suave_env.app.drawing.raster import CORNER, FEET, SMALL, ZOOM, Raster, show_sprite
from suave_env.app.drawing.sprites import Sprite, clear, silhouette
from suave_env.app.formatting import spoken
from suave_env.app.renderer import Prompts
from suave_env.games.alchemist.view.figures import figure, player_frames
from suave_env.games.alchemist.view.looks import AQUA, BRONZE, GOLD, NIGHT, PAPER, STEEL, TEAL
from suave_env.games.alchemist.view.scenery import fixtures
from suave_env.games.alchemist.view.scenery.regions import TILE, region_of

WIDTH, HEIGHT = 182, 74

_FLOOR = HEIGHT - 7
_LOOP = 4  # seconds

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
_ENEMIES = {
    "walker": "Walks and rests",
    "defender": "Hit its back",
    "shooter": "Fires ahead",
    "sniper": "Aims at you",
    "medusa_head": "Ignores walls",
    "hoverer": "Drops bombs",
}


def scene(draw_lesson: Callable[[Raster, float], None], seconds: float) -> Sprite:
    stage = Raster.of_size(WIDTH, HEIGHT)
    stage.fill(0, 0, WIDTH, HEIGHT, mix(NIGHT, STEEL, 0.2))
    draw_lesson(stage, seconds / _LOOP % 1)
    return stage.surface


def draw_shot(stage: Raster, t: float) -> None:
    hand, target, is_hit = (34, _FLOOR - 13), (118, 18), t > 0.55
    _ground(stage, 0, WIDTH)
    for row in range(3):
        lift = np.interp(t, (0.55, 0.7), (0, _FLOOR))
        stage.stamp(fixtures.door(), (150, _FLOOR - (row + 1) * TILE - lift), CORNER)
    stage.stamp(fixtures.switch(is_hit, _frame(t)), target)
    _player(stage, "idle", 24, _FLOOR, t)

    if t < 0.42:
        for dot in range(1, min(9, int(t * 50))):
            stage.fill(*between(hand, target, dot / 10), 2, 2, GOLD)
    elif not is_hit:
        stage.disc(between(hand, target, (t - 0.42) / 0.13), 4, AQUA)


def draw_block(stage: Raster, t: float) -> None:
    _ground(stage, 0, WIDTH)
    _player(stage, "idle", 24, _FLOOR, t)
    if t > 0.15:
        stage.stamp(figure("block", t), (50, _FLOOR), FEET)
    rise = float(np.interp(t, (0.35, 0.5), (0, 1)))
    if rise == 1:
        stage.stamp(figure("block", t), (136, _FLOOR - 36), (0.5, 0))
    _player(stage, "jump" if 0 < rise < 1 else "idle", 136, _FLOOR - 36 * rise * (2 - rise), t)


def draw_dash(stage: Raster, t: float) -> None:
    left, columns = 43, 4
    for column in range(columns):
        x, edges = left + column * TILE, (column == 0, column == columns - 1)
        for row in range(3):
            ward = fixtures.ward(edges, row == 0 and column == 2, _frame(t))
            stage.stamp(ward, (x, row * TILE), CORNER)
        thorns = fixtures.hazard(region_of(1).hazard, True, column % 2 == 1, _frame(t))
        stage.stamp(thorns, (x, HEIGHT + 11), (0, 1))
    _ground(stage, 0, left)
    _ground(stage, left + columns * TILE, WIDTH)
    times = 0.2, 0.32, 0.44, 0.54
    across = float(np.interp(t, times, (20, 40, 146, 160)))
    y = _FLOOR - float(np.interp(t, times, (0, 22, 22, 0)))
    pose = ("idle", "jump", "dash", "fall", "idle")[np.searchsorted(times, t)]
    for ghost in range(50, int(across) - 10, 18) if pose == "dash" else ():
        stage.stamp(silhouette(player_frames(pose)[0], TEAL, 110), (ghost, y), FEET)
    _player(stage, pose, across, y, t)


def _frame(t: float) -> int:
    return int(t * 3 * fixtures.FRAMES) % fixtures.FRAMES


def _ground(stage: Raster, left: int, right: int) -> None:
    crust, rock = region_of(1).crust, region_of(1).rock
    for down, tone in ((0, crust[3]), (1, crust[2]), (3, crust[1]), (5, rock[2])):
        stage.fill(left, _FLOOR + down, right - left, HEIGHT, tone)


def _player(stage: Raster, pose: str, x: float, y: float, t: float) -> None:
    frames = player_frames(pose)
    stage.stamp(frames[int(t * 20) % len(frames)], (x, y + 1), FEET)


_POWERS = {
    "shot": (draw_shot, "Hold to aim, release to shoot.", "It works switches, too."),
    "block": (draw_block, "On the ground: ahead of you.", "In the air: under your feet."),
    "dash": (draw_dash, "Jump, then dash over a gap.", "No block can be made in the pink."),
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
    plate.stamp(scene(draw_lesson, seconds), (_WIDTH / 2, 19 + HEIGHT), FEET)
    for row, line in enumerate(lines):
        plate.text(line, (10, 27 + HEIGHT + _LINE * row), SMALL, PAPER)


def _draw_mana(line: Raster, seconds: float) -> None:
    mana = min(3.0, 1 + seconds % 3)
    for segment in range(3):
        x = 10 + 17 * segment
        line.fill(x, -3, 15, 7, mix(TEAL, NIGHT, 0.7))
        share = min(1, max(0, mana - segment))
        line.fill(x, -3, 15 * share, 7, AQUA if share == 1 else TEAL)
    words = "Each use of these three powers costs one segment of mana, which refills by itself."
    line.text(words, (68, 0), SMALL, AQUA)


def _draw_enemies(plate: Raster, seconds: float) -> None:
    for nth, (name, habit) in enumerate(_ENEMIES.items()):
        x = (nth + 0.5) * _FULL_WIDTH / len(_ENEMIES)
        plate.glow((x, 30), 24, mix(STEEL, NIGHT, 0.85))
        plate.stamp(figure(name, seconds), (x, 45), FEET)
        plate.text(spoken(name), (x, 55), SMALL, GOLD, CENTRE)
        plate.text(habit, (x, 55 + _LINE), SMALL, PAPER, CENTRE)
