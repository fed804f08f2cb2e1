"""Oblivion's part in the menus: the level cards, and the words after a run."""

from collections.abc import Mapping

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.captions import spoken
from suave_env.app.drawing.colours import Colour
from suave_env.engine.outcome import Outcome
from suave_env.envs.moments import Moment
from suave_env.games.oblivion.config import OblivionConfig
from suave_env.games.oblivion.view.backdrop import skyscape
from suave_env.games.oblivion.view.cards import wave_card
from suave_env.games.oblivion.view.guide import draw_guide
from suave_env.games.oblivion.view.sight import Sight
from suave_env.games.oblivion.view.themes import level_name, theme_of

__all__ = [
    "draw_backdrop",
    "draw_guide",
    "draw_preview",
    "explain_loss",
    "level_colour",
    "level_name",
    "result_rows",
]

_KIND_TIPS = {
    "spryte": "Sprytes are quick but frail. Kill them first, before they crowd you.",
    "golem": "A golem's disc is wide. Start out of it at once, and strike while it rests.",
}


def level_colour(level: int) -> Colour:
    return theme_of(level).accent


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    bonus = stats["clear_bonus"]
    return [
        ("Kills", f"{stats['kills']:.0f}"),
        ("Points for kills", f"+{stats['points'] - bonus:.0f}"),
        *([("Points for speed", f"+{bonus:.0f}")] if bonus else []),
        ("Damage dealt", f"{stats['damage_dealt']:.0f}"),
        ("Damage taken", f"{stats['damage_taken']:.0f}"),
        ("Blows dodged", f"{stats['blows_dodged']:.0f}"),
    ]


def explain_loss(moment: Moment) -> tuple[str, str]:
    sight, stats = Sight(moment), moment.stats()
    if moment.outcome is Outcome.TIMEOUT:
        left = f"{sight.enemies_left} {'enemy' if sight.enemies_left == 1 else 'enemies'}"
        return f"The clock ran out, with {left} left.", "Hunt down those that hang back."
    worst = max([*sight.kinds, "orbs"], key=lambda source: stats[f"damage_from_{source}"])
    share = f"{stats[f'damage_from_{worst}']} of the {stats['damage_taken']} damage you took"
    if worst == "orbs":
        return f"Out of health. Orbs did {share}.", _tip(sight, worst)
    return f"Out of health. {spoken(worst)} blows did {share}.", _tip(sight, worst)


def draw_backdrop(canvas: Canvas, level: int) -> None:
    skyscape(theme_of(level)).show_on(canvas)


def draw_preview(canvas: Canvas, config: OblivionConfig, level: int, seconds: float) -> None:
    wave_card(config, level, seconds).show_on(canvas)


def _tip(sight: Sight, source: str) -> str:
    if sight.config.abilities.enabled and not sight.world.ledger.stats.abilities_used:
        first, second = sight.config.hero.abilities
        return f"You never used {first} or {second}. Energy refills, so spend it."
    if source == "orbs" and sight.weapon == "sword":
        return "Your sword cuts orbs: swing as a ring reaches you."
    if source == "orbs":
        return "Keep far off, where a ring has wide gaps, or put an obstacle in its way."
    if source == sight.config.levels[sight.level].boss:
        return "It often aims ahead of you. When a disc appears, leave by its nearest edge."
    return _KIND_TIPS.get(source, "Keep moving, and step out of each red disc before it fills.")
