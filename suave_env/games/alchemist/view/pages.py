"""What the menus say about a level: its card, and the words after a run."""

import math
from collections.abc import Mapping
from typing import Any

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import mix
from suave_env.app.drawing.raster import FEET, SMALL, Raster
from suave_env.app.formatting import spoken, worst_harm
from suave_env.engine.config.maps import TextMap
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.alchemist.settings import Config
from suave_env.games.alchemist.terrain import Mark
from suave_env.games.alchemist.view.figures import figure, frames_of
from suave_env.games.alchemist.view.looks import NIGHT, PAPER
from suave_env.games.alchemist.view.render_state import puppet_of
from suave_env.games.alchemist.view.scenery.landscape import (
    Progress,
    goals_left,
    landscape_of,
    spare_screen,
)
from suave_env.games.alchemist.view.scenery.regions import TILE, Region, region_of

_WIDTH, _HEIGHT, _VIEW_HEIGHT = 260, 200, 164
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


def draw_preview(canvas: Canvas, config: Config, level: int, seconds: float) -> None:
    card, region = Raster.of_size(_WIDTH, _HEIGHT), region_of(level)
    maps = [config.maps[name] for name in config.levels[level].segments]
    card.fill(0, 0, _WIDTH, _HEIGHT, NIGHT)
    view = _view(maps[0], config, region, seconds)
    card.surface.blit(view.surface, (0, 0), (_VIEW_CORNER, (_WIDTH, _VIEW_HEIGHT)))
    plan = config.levels[level]
    card.text(_goal(maps, config), (_WIDTH / 2, _VIEW_HEIGHT + 12), SMALL, PAPER, CENTRE)
    facts = f"Checkpoints: {len(maps)}      Mana: {plan.mana}"
    card.text(facts, (_WIDTH / 2, _VIEW_HEIGHT + 25), SMALL, region.accent, CENTRE)
    for height in (_VIEW_HEIGHT + 1, _HEIGHT):
        card.frame(0, 0, _WIDTH, height, mix(region.accent, NIGHT, 0.4))
    card.show_on(canvas)


def _goal(maps: list[TextMap], config: Config) -> str:
    glyphs = set("".join(map(str, maps)))
    kinds = [config.enemies[name] for glyph, name in config.legend.items() if glyph in glyphs]
    if any(kind.is_king for kind in kinds):
        return "Face the demon king, with all three powers."
    goals = (goal for glyph, goal in _GOALS.items() if glyph in glyphs)
    return next(goals, "Find the way through.")


def _view(drawn: TextMap, config: Config, region: Region, seconds: float) -> Raster:
    screen, ((column, row),) = spare_screen(), drawn.find("@")
    spare = max(0, drawn.width * TILE - _WIDTH)
    left = min(spare, max(0, column * TILE - 60 - 45 * math.cos(seconds * _PAN_RATE)))
    corner = _VIEW_CORNER[0] - round(left), _VIEW_CORNER[1] + _VIEW_HEIGHT - (row + 2) * TILE
    landscape_of(drawn, region).draw(screen, corner, Progress(), seconds)
    draw_cast(screen.moved(*corner), drawn, config, seconds)
    return screen


def draw_cast(site: Raster, drawn: TextMap, config: Config, seconds: float) -> None:
    """Each figure of a map, where it starts."""
    for x, y in drawn.find([*_FIGURES, *config.legend]):
        glyph = drawn.rows[y][x]
        if glyph in _FIGURES:
            sprite = figure(_FIGURES[glyph], seconds)
        else:
            name = config.legend[glyph]
            sprite = frames_of(puppet_of(name, config.enemies[name]), "rest")[0]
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
        tip = "Jab those that reach the deer, and strike the machine between hordes."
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
