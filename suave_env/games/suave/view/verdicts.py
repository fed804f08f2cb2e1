"""The words after a run: its figures, and why it was lost."""

from collections.abc import Mapping

from suave_env.app.formatting import counted, spoken, worst_harm
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    return [
        ("Peak adrenaline", f"+{stats['peak_bonus']}"),
        ("Near misses", str(stats["near_misses"])),
        ("Parries", str(stats["parries"])),
        ("Hits taken", str(stats["hits_taken"])),
        ("Kills", str(stats["kills"])),
    ]


def explain_loss(world_view: WorldView) -> tuple[str, str]:
    stats, left = world_view.stats(), int(world_view.world.enemy_count)
    if stats["peak_bonus"] < 9 and world_view.params.near_miss.enabled:
        tip = "Let shots pass close: near misses make your sword strong."
    elif world_view.outcome is Outcome.TIMEOUT:
        tip = "Dash in once an enemy wears gold brackets: one swing will do."
    elif not stats["parries"] and world_view.params.parry.enabled:
        tip = "Swing into a shot to parry it. A parry heals you."
    else:
        tip = "Shots fly at where you stood. A short sidestep is enough."
    if world_view.outcome is Outcome.TIMEOUT:
        return f"The clock ran out with {counted(left, 'enemy', 'enemies')} standing.", tip
    worst, share = worst_harm(stats)
    return f"Out of health. {spoken(worst)} shots did {share}.", tip
