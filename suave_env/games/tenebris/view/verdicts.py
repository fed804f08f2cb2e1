"""The words after a run: its figures, and why it was lost."""

from collections.abc import Mapping

from suave_env.app.formatting import spoken, worst_harm
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.tenebris.terrain import Room
from suave_env.games.tenebris.view.render_state import TenebrisRenderState
from suave_env.games.tenebris.view.words import BOSS_NAMES
from suave_env.games.tenebris.world import Pattern

_LONG_STARVED = 12  # seconds
_TIPS = {
    "spikes": "Keep clear of spikes, and lead monsters into them instead.",
    "emissary": "Step off the tiles as soon as they light up, and fire from there.",
    "archon": "Walk between its bolts, and step off the tiles that light up.",
    "sovereign": "Shoot the one with a shadow, and walk between the bolts.",
}


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    return [
        ("Kills", f"{stats['kills']:.0f}"),
        ("Damage dealt", f"{stats['damage_dealt']:.0f}"),
        ("Damage taken", f"{stats['damage_taken']:.0f}"),
        ("Energy spent", f"{stats['energy_spent']:.0f}"),
        ("Experience", f"+{stats['experience_gained']:.0f}"),
    ]


def explain_loss(world_view: WorldView) -> tuple[str, str]:
    stats = world_view.stats()
    starved = stats["seconds_starved"] >= _LONG_STARVED
    refuel = "Break the crates that glow, and gather orbs, before your energy runs out."
    if world_view.outcome is Outcome.TIMEOUT:
        return "The clock ran out.", refuel if starved else _hurry(TenebrisRenderState(world_view))
    if _is_blasted(world_view):
        run = "When the last bulb breaks, run: the red tiles are death."
        return f"The {BOSS_NAMES['archon']}'s blast caught you.", run
    worst, share = worst_harm(stats)
    culprit = BOSS_NAMES.get(worst, spoken(worst).lower())
    return f"Out of health. The {culprit} did {share}.", refuel if starved else _tip(
        world_view, worst
    )


def _hurry(state: TenebrisRenderState) -> str:
    if state.world.has_exit:
        return "Once the exit is open, follow the arrow to it."
    if state.room is Room.ARCHON and any(enemy.shielded for enemy in state.enemies):
        return "Nothing hurts the Archon until its bulbs are broken."
    return "One clock runs for the whole level, so save time in the rooms before this one."


def _is_blasted(world_view: WorldView) -> bool:
    """It kills at any HP, so whatever did the most damage before it is beside the point."""
    omen = world_view.world.omen
    blows = {event.kind for event in world_view.events() if event.amount == omen.damage}
    return omen.pattern == Pattern.BLAST and {"smite", "hit"} <= blows


def _tip(world_view: WorldView, source: str) -> str:
    if source in _TIPS:
        return _TIPS[source]
    kind = world_view.stage.config.monsters.get(source)  # type: ignore[attr-defined]
    if kind and kind.projectile_speed:
        return "A bolt flies at where you stood. Step aside, or put a wall between you."
    return "Back out of the red ring while a monster winds up, and its blow misses."
