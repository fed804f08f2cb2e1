"""Tenebris's part in the menus: the level cards, and the words after a run."""

import math
from collections.abc import Mapping
from dataclasses import replace

from suave_env.app.drawing.canvas import CENTRE, RIGHT, Canvas
from suave_env.app.drawing.captions import countdown, spoken
from suave_env.app.drawing.colours import Colour
from suave_env.app.drawing.raster import Raster
from suave_env.engine.outcome import Outcome
from suave_env.envs.moments import Moment
from suave_env.games.tenebris.config import TenebrisConfig
from suave_env.games.tenebris.sections import Level
from suave_env.games.tenebris.view import bosses
from suave_env.games.tenebris.view.backdrop import landscape
from suave_env.games.tenebris.view.diorama import diorama
from suave_env.games.tenebris.view.emissary import draw_emissary
from suave_env.games.tenebris.view.guide import draw_guide
from suave_env.games.tenebris.view.looks import ASH, PARCHMENT, Theme, theme_of
from suave_env.games.tenebris.view.monsters import Pose, draw_monster, look_of
from suave_env.games.tenebris.view.sight import Sight
from suave_env.games.tenebris.view.things import draw_exit
from suave_env.games.tenebris.view.words import BOSS_NAMES
from suave_env.games.tenebris.world import Pattern, Room

__all__ = [
    "draw_backdrop",
    "draw_guide",
    "draw_preview",
    "explain_loss",
    "level_colour",
    "level_name",
    "result_rows",
]

_FROM = "damage_from_"
_MOST_KINDS_SHOWN = 5
_LONG_STARVED = 12  # seconds
_TIPS = {
    "spikes": "Keep clear of spikes, and lead monsters into them instead.",
    "emissary": "Step off the tiles as soon as they light up, and fire from there.",
    "archon": "Walk between its bolts, and step off the tiles that light up.",
    "sovereign": "Shoot the one with a shadow, and walk between the bolts.",
}
_HALL = ["##!#######!##", *["." * 13] * 6]
_POOL = [*_HALL[:2], ".....~~~.....", *["....~~~~~...."] * 2, ".....~~~.....", _HALL[-1]]
_LAIRS = {"emissary": ["~" * 13] * 7, "archon": _POOL}


def level_name(level: int) -> str:
    """Past the third, the names come round again with a number."""
    lap = (level - 1) // 3
    return theme_of(level).name + (f" {lap + 1}" if lap else "")


def level_colour(level: int) -> Colour:
    return theme_of(level).accent


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    return [
        ("Kills", f"{stats['kills']:.0f}"),
        ("Damage dealt", f"{stats['damage_dealt']:.0f}"),
        ("Damage taken", f"{stats['damage_taken']:.0f}"),
        ("Energy spent", f"{stats['energy_spent']:.0f}"),
        ("Experience", f"+{stats['experience_gained']:.0f}"),
    ]


def explain_loss(moment: Moment) -> tuple[str, str]:
    stats = moment.stats()
    starved = stats["seconds_starved"] >= _LONG_STARVED
    refuel = "Break the crates that glow, and gather orbs, before your energy runs out."
    if moment.outcome is Outcome.TIMEOUT:
        return "The clock ran out.", refuel if starved else _hurry(Sight(moment))
    if _is_blasted(moment):
        run = "When the last bulb breaks, run: the red tiles are death."
        return f"The {BOSS_NAMES['archon']}'s blast caught you.", run
    key = max((key for key in stats if key.startswith(_FROM)), key=stats.__getitem__)
    worst = key.removeprefix(_FROM)
    culprit = BOSS_NAMES.get(worst, spoken(worst).lower())
    share = f"{stats[key]} of the {stats['damage_taken']} damage you took"
    return f"Out of health. The {culprit} did {share}.", refuel if starved else _tip(moment, worst)


def draw_backdrop(canvas: Canvas, level: int) -> None:
    landscape(theme_of(level)).show_on(canvas)


def draw_preview(canvas: Canvas, config: TenebrisConfig, level: int, seconds: float) -> None:
    canvas, plan, theme = replace(canvas, pixelated=True), config.levels[level], theme_of(level)
    _portrait(plan.boss, theme, seconds).show_on(canvas)
    kinds = config.kinds_in(level)[:_MOST_KINDS_SHOWN]
    parade = diorama(["." * 13] * 2, theme, seconds, 36)
    for nth, kind in enumerate(kinds):
        x = 260 * (nth + 0.5) / len(kinds)
        draw_monster(parade, (x, 23), look_of(kind), Pose(walking=True), seconds + nth)
        canvas.text(spoken(kind.rpartition("_")[2], 10), (2 * x, 349), 12, ASH, CENTRE)
    parade.show_on(canvas, (0, 264))
    canvas.text(_route(plan), (18, 380), 12, PARCHMENT)
    canvas.text(countdown(plan.time_limit), (502, 380), 12, theme.accent, RIGHT)


def _route(plan: Level) -> str:
    if not plan.arenas:
        return f"The {BOSS_NAMES[plan.boss]}"
    arenas = f"{len(plan.arenas)} {'arena' if len(plan.arenas) == 1 else 'arenas'}"
    return arenas + (f", then the {BOSS_NAMES[plan.boss]}" if plan.boss in BOSS_NAMES else "")


def _hurry(sight: Sight) -> str:
    if sight.world.has_exit:
        return "Once the exit is open, follow the arrow to it."
    if sight.room is Room.ARCHON and any(foe.shielded for foe in sight.foes):
        return "Nothing hurts the Archon until its bulbs are broken."
    return "One clock runs for the whole level, so save time in the rooms before this one."


def _is_blasted(moment: Moment) -> bool:
    """It kills at any HP, so whatever did the most damage before it is beside the point."""
    omen = moment.world.omen
    blows = {event.kind for event in moment.events() if event.amount == omen.damage}
    return omen.pattern == Pattern.BLAST and {"smite", "hit"} <= blows


def _tip(moment: Moment, source: str) -> str:
    if source in _TIPS:
        return _TIPS[source]
    if moment.stage.config.monsters[source].projectile_speed:  # type: ignore[attr-defined]
        return "A bolt flies at where you stood. Step aside, or put a wall between you."
    return "Back out of the red ring while a monster winds up, and its blow misses."


def _portrait(boss: str, theme: Theme, now: float) -> Raster:
    raster = diorama(_LAIRS.get(boss, _HALL), theme, now, 132)
    if boss == "emissary":
        draw_emissary(raster, (130, 140), now)
    elif boss == "archon":
        for x in (30, 230):
            bosses.draw_tether(raster, (x, 80), (130, 76), now)
            bosses.draw_bulb(raster, (x, 80), now)
        bosses.draw_archon(raster, (130, 76), now, now, shielded=True)
    elif boss == "sovereign":
        for x, y in ((50, 66), (210, 66), (130, 76)):
            bosses.draw_sovereign(raster, (x, y), now, real=x == 130)
    else:
        draw_exit(raster, (130, 76), now, is_open=math.sin(now) > 0)
    return raster
