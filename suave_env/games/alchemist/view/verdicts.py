"""The words after a run: its figures, and why it was lost."""

from collections.abc import Mapping
from typing import Any

from suave_env.app.formatting import spoken, worst_harm
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.alchemist.settings import Config
from suave_env.games.alchemist.terrain import Mark
from suave_env.games.alchemist.view.scenery import goals_left
from suave_env.games.alchemist.view.scenery.regions import region_of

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
    config: Any = world_view.stage.config
    worst, share = worst_harm(world_view.stats())
    if worst == "hazards":
        tip = "Hold jump to go farther. Dash over a wide gap, or make a block in mid-air."
        return f"Out of health. {region_of(world_view.stage.level).hazard_name} did {share}.", tip
    return f"Out of health. {spoken(worst)} attacks did {share}.", _enemy_tip(
        world_view, config, worst
    )


def _way_tip(world_view: WorldView) -> str:
    left = goals_left(world_view)
    if Mark.SWITCH in left:
        return "A shot at the amber switch opens the door at the other end of its cable."
    if Mark.BATTERY in left:
        return "The way on opens once you have the battery. A block in mid-air lifts you higher."
    if any(mark >= Mark.ENEMY for mark in left):
        return "The way on opens only once the demon king's work here is destroyed."
    return "Too high? Make a block at the top of a jump. Too wide? Jump, and then dash."


def _enemy_tip(world_view: WorldView, config: Config, name: str) -> str:
    if (kind := config.enemies.get(name)) is None:
        return ""
    if kind.is_king:
        return _KING_TIPS[world_view.world.king.state]
    if kind.shield:
        return "Its shield stops all from the front. Roll through it, and jab its back."
    if kind.moves == "floats":
        return "It flies in a steady wave. Let it pass over or under you, or jab it."
    return _WEAPON_TIPS.get(
        kind.fires, "Jab from a step away, or roll through: neither costs mana."
    )
