"""The words after a run: its figures, and why it was lost."""

from collections.abc import Mapping

from suave_env.app.formatting import counted, spoken, worst_harm
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.oblivion.view.render_state import OblivionRenderState

_KIND_TIPS = {
    "spryte": "Sprytes are quick but frail. Kill them first, before they crowd you.",
    "golem": "A golem's disc is wide. Start out of it at once, and strike while it rests.",
}


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    bonus = stats["clear_bonus"]
    return [
        ("Kills", f"{stats['kills']:.0f}"),
        ("Points for kills", f"+{stats['points'] - bonus:,.0f}"),
        *([("Points for speed", f"+{bonus:,.0f}")] if bonus else []),
        ("Damage dealt", f"{stats['damage_dealt']:.0f}"),
        ("Damage taken", f"{stats['damage_taken']:.0f}"),
        ("Blows dodged", f"{stats['blows_dodged']:.0f}"),
    ]


def explain_loss(world_view: WorldView) -> tuple[str, str]:
    state, stats = OblivionRenderState(world_view), world_view.stats()
    if world_view.outcome is Outcome.TIMEOUT:
        left = counted(state.enemies_left, "enemy", "enemies")
        return f"The clock ran out, with {left} left.", "Hunt down those that hang back."
    worst, share = worst_harm(stats)
    if worst == "orbs":
        return f"Out of health. Orbs did {share}.", _tip(state, worst)
    return f"Out of health. {spoken(worst)} blows did {share}.", _tip(state, worst)


def _tip(state: OblivionRenderState, source: str) -> str:
    if state.config.abilities.enabled and not state.world.stats.abilities_used:
        first, second = state.config.hero.abilities
        return f"You never used {first} or {second}. Energy refills, so spend it."
    if source == "orbs" and state.weapon == "sword":
        return "Your sword cuts orbs: swing as a ring reaches you."
    if source == "orbs":
        return "Keep far off, where a ring has wide gaps, or put an obstacle in its way."
    if source == state.config.levels[state.level].boss:
        return "It often aims ahead of you. When a disc appears, leave by its nearest edge."
    return _KIND_TIPS.get(source, "Keep moving, and step out of each red disc before it fills.")
