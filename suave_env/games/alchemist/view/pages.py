"""What the menus say about the game: level cards, the words after a run, and the guide."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pygame

from suave_env.app.drawing.canvas import CENTRE, RIGHT, Canvas, Keycap
from suave_env.app.drawing.colours import mix
from suave_env.app.drawing.geometry import between
from suave_env.app.drawing.raster import CORNER, FEET, SCREEN, SMALL, ZOOM, Raster, show_sprite
from suave_env.app.drawing.sprites import Sprite, clear, silhouette
from suave_env.app.formatting import spoken, worst_harm
from suave_env.app.renderer import Prompts
from suave_env.engine.config.maps import TextMap
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.alchemist.settings import Config
from suave_env.games.alchemist.terrain import Mark
from suave_env.games.alchemist.view.figures import figure, frames_of, player_frames
from suave_env.games.alchemist.view.looks import AQUA, BRONZE, GOLD, NIGHT, PAPER, STEEL, TEAL
from suave_env.games.alchemist.view.render_state import rig_of
from suave_env.games.alchemist.view.scenery import fixtures
from suave_env.games.alchemist.view.scenery.landscape import (
    Progress,
    current_map,
    draw_vista,
    goals_left,
    landscape_of,
    spare_screen,
)
from suave_env.games.alchemist.view.scenery.regions import TILE, region_of

_CARD_WIDTH, _CARD_HEIGHT, _VIEW_HEIGHT = 260, 200, 164
_VIEW_CORNER = 250, 92  # on a whole screen, where each backdrop has its best
_PAN_RATE = 0.25
_FIGURES = {"@": "alchemist", "E": "deer", "B": "battery", "+": "potion", "H": "heart"}
_GOALS = {
    "E": "Smash the machine, and keep the sacred deer alive.",
    "U": "Bring the batteries to the eruption guard.",
    "G": "Clear the tendrils from every generator.",
}

_KING_TIPS = (
    "While he flies, only a shot hurts him. Hold to aim, and lead him a little.",
    "When he charges, only a dash through him hurts him. Keep mana for it.",
    "When he casts, make a block in front of you: it turns his orbs back.",
)
_WEAPON_TIPS = {
    "ahead": "It fires straight ahead. Jump the shot, or make a block to hide behind.",
    "aimed": "It fires only when it sees you. Take cover, or shoot first.",
    "bombs": "Bombs fall straight down. Keep moving, or shoot upward from one side.",
}

_SCENE_WIDTH, _SCENE_HEIGHT = 182, 74

_FLOOR = _SCENE_HEIGHT - 7
_LOOP = 4  # seconds

_COLUMN, _GAP = 200, 4
_FULL_WIDTH = 3 * _COLUMN + 2 * _GAP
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


def draw_preview(canvas: Canvas, config: Config, level: int, seconds: float) -> None:
    card, region = Raster.of_size(_CARD_WIDTH, _CARD_HEIGHT), region_of(level)
    maps = [config.maps[name] for name in config.levels[level].segments]
    card.fill(0, 0, _CARD_WIDTH, _CARD_HEIGHT, NIGHT)
    view = _view(maps[0], config, level, seconds)
    card.surface.blit(view.surface, (0, 0), (_VIEW_CORNER, (_CARD_WIDTH, _VIEW_HEIGHT)))
    plan = config.levels[level]
    card.text(_goal(maps, config), (_CARD_WIDTH / 2, _VIEW_HEIGHT + 12), SMALL, PAPER, CENTRE)
    facts = f"Checkpoints: {len(maps)}      Mana: {plan.mana}"
    card.text(facts, (_CARD_WIDTH / 2, _VIEW_HEIGHT + 25), SMALL, region.accent, CENTRE)
    for height in (_VIEW_HEIGHT + 1, _CARD_HEIGHT):
        card.frame(0, 0, _CARD_WIDTH, height, mix(region.accent, NIGHT, 0.4))
    card.show_on(canvas)


def _goal(maps: list[TextMap], config: Config) -> str:
    glyphs = set("".join(map(str, maps)))
    kinds = [config.enemies[name] for glyph, name in config.legend.items() if glyph in glyphs]
    if any(kind.is_king for kind in kinds):
        return "Face the demon king, with all three powers."
    goals = (goal for glyph, goal in _GOALS.items() if glyph in glyphs)
    return next(goals, "Find the way through.")


def _view(drawn: TextMap, config: Config, level: int, seconds: float) -> Raster:
    screen, ((column, row),) = spare_screen(), drawn.find("@")
    spare = max(0, drawn.width * TILE - _CARD_WIDTH)
    left = min(spare, max(0, column * TILE - 60 - 45 * math.cos(seconds * _PAN_RATE)))
    corner = _VIEW_CORNER[0] - round(left), _VIEW_CORNER[1] + _VIEW_HEIGHT - (row + 2) * TILE
    landscape_of(drawn, region_of(level)).draw(screen, corner, Progress(), seconds)
    draw_cast(screen.moved(*corner), drawn, config, level, seconds)
    return screen


def draw_whole_room(world_view: WorldView) -> pygame.Surface:
    config: Any = world_view.stage.config
    return whole_map(current_map(world_view), config, world_view.stage.level)


def whole_map(drawn: TextMap, config: Config, level: int) -> pygame.Surface:
    """A picture of a whole map, over one screen of the backdrop enlarged to fit."""
    page, screen = Raster.of_size(drawn.width * TILE, drawn.height * TILE), spare_screen()
    draw_vista(screen, level, 0, 0)
    zoom = max(page.surface.width / SCREEN[0], page.surface.height / SCREEN[1])
    page.surface.blit(pygame.transform.scale_by(screen.surface, zoom))
    vital = [glyph for glyph, name in config.legend.items() if config.enemies[name].vital]
    progress = Progress(gateway_open=not drawn.find(["B", *vital]))
    landscape_of(drawn, region_of(level)).draw_map(page, (0, 0), progress, 0)
    draw_cast(page, drawn, config, level, 0)
    return page.surface


def draw_cast(site: Raster, drawn: TextMap, config: Config, level: int, seconds: float) -> None:
    """Draw each figure of a map where it starts."""
    for x, y in drawn.find([*_FIGURES, *config.legend]):
        glyph = drawn.rows[y][x]
        if glyph in _FIGURES:
            sprite = figure(_FIGURES[glyph], seconds)
        else:
            name = config.legend[glyph]
            sprite = frames_of(rig_of(name, config.enemies[name], level), "rest")[0]
        site.stamp(sprite, ((x + 0.5) * TILE, (y + 1) * TILE + 1), FEET)


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    rows = {
        "Enemies beaten": "kills",
        "Damage taken": "damage_taken",
        "Falls": "falls",
        "Powers used": "powers_used",
        "Potions found": "potions",
        "Hearts found": "hearts",
    }
    return [(label, f"{stats[key]:.0f}") for label, key in rows.items()]


def explain_loss(world_view: WorldView) -> tuple[str, str]:
    if world_view.outcome is Outcome.FAILED:
        tip = "Stay by the deer and jab to both sides. Strike the machine between hordes."
        return "The sacred deer has fallen.", tip
    if world_view.outcome is Outcome.TIMEOUT:
        return "Time ran out.", _way_tip(world_view)
    worst, share = worst_harm(world_view.stats())
    if worst == "hazards":
        tip = "Hold jump to go farther. Dash over a wide gap, or make a block in mid-air."
        return f"Out of health. {region_of(world_view.stage.level).hazard_name} did {share}.", tip
    return f"Out of health. {spoken(worst)} attacks did {share}.", _enemy_tip(world_view, worst)


def _way_tip(world_view: WorldView) -> str:
    left = goals_left(world_view)
    if Mark.SWITCH in left:
        return "A shot at the amber switch opens the door at the other end of its cable."
    if Mark.BATTERY in left:
        return "The way on opens once you have the battery. A block in mid-air lifts you higher."
    if any(mark >= Mark.ENEMY for mark in left):
        return "The way on opens only once the demon king's work here is destroyed."
    return "Too high? Make a block at the top of a jump. Too wide? Jump, and then dash."


def _enemy_tip(world_view: WorldView, name: str) -> str:
    config: Any = world_view.stage.config
    if (kind := config.enemies.get(name)) is None:
        return ""
    if kind.is_king:
        return _KING_TIPS[world_view.world.king.state]
    if kind.shield:
        return "Its shield stops all from the front. Roll through it, and jab its back."
    if kind.moves == "floats":
        return "It flies in a steady wave. Let it pass over or under you, or jab it."
    up_close = "Jab from a step away, or roll through: neither costs mana."
    return _WEAPON_TIPS.get(kind.fires, up_close)


def scene(draw_lesson: Callable[[Raster, float], None], seconds: float) -> Sprite:
    stage = Raster.of_size(_SCENE_WIDTH, _SCENE_HEIGHT)
    stage.fill(0, 0, _SCENE_WIDTH, _SCENE_HEIGHT, mix(NIGHT, STEEL, 0.2))
    draw_lesson(stage, seconds / _LOOP % 1)
    return stage.surface


def draw_shot(stage: Raster, t: float) -> None:
    hand, target, is_hit = (34, _FLOOR - 13), (118, 18), t > 0.55
    _ground(stage, 0, _SCENE_WIDTH)
    for row in range(3):
        lift = np.interp(t, (0.55, 0.7), (0, _FLOOR))
        stage.stamp(fixtures.door(), (150, _FLOOR - (row + 1) * TILE - lift), CORNER)
    stage.stamp(fixtures.switch(is_hit, _frame(t)), target)
    _player(stage, "aim" if t < 0.42 else "idle" if is_hit else "shot", 24, _FLOOR, t)

    if t < 0.42:
        for dot in range(1, min(9, int(t * 50))):
            stage.fill(*between(hand, target, dot / 10), 2, 2, GOLD)
    elif not is_hit:
        stage.disc(between(hand, target, (t - 0.42) / 0.13), 4, AQUA)


def draw_block(stage: Raster, t: float) -> None:
    _ground(stage, 0, _SCENE_WIDTH)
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
        stage.stamp(thorns, (x, _SCENE_HEIGHT + 11), (0, 1))
    _ground(stage, 0, left)
    _ground(stage, left + columns * TILE, _SCENE_WIDTH)
    times = 0.2, 0.32, 0.44, 0.54
    across = float(np.interp(t, times, (20, 40, 146, 160)))
    y = _FLOOR - float(np.interp(t, times, (0, 22, 22, 0)))
    pose = ("idle", "jump", "dash", "fall", "idle")[np.searchsorted(times, t)]
    for ghost in range(50, int(across) - 10, 18) if pose == "dash" else ():
        stage.stamp(silhouette(player_frames(pose)[1], TEAL, 110), (ghost, y), FEET)
    _player(stage, pose, across, y, t)


def _frame(t: float) -> int:
    return int(t * 3 * fixtures.FRAMES) % fixtures.FRAMES


def _ground(stage: Raster, left: int, right: int) -> None:
    crust, rock = region_of(1).crust, region_of(1).rock
    for down, tone in ((0, crust[3]), (1, crust[2]), (3, crust[1]), (5, rock[2])):
        stage.fill(left, _FLOOR + down, right - left, _SCENE_HEIGHT, tone)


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
        _draw_power(powers.moved(nth * (_COLUMN + _GAP), 0), action, keys, seconds)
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
    """An action's keys as text. If they would not fit, only the first."""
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
    plate.text(_named(keys(action)), (_COLUMN - 10, 11), SMALL, AQUA, RIGHT)
    plate.stamp(scene(draw_lesson, seconds), (_COLUMN / 2, 19 + _SCENE_HEIGHT), FEET)
    for row, line in enumerate(lines):
        plate.text(line, (10, 27 + _SCENE_HEIGHT + _LINE * row), SMALL, PAPER)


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
