"""What a game notes when the player is hit."""

from typing import Any

from suave_env.kit import rule


@rule
def book_hit(world: Any, damage: int, source: int) -> None:
    """Take the HP, and count it in `stats` and the reward. Damage beyond the HP does not count."""
    lost = min(damage, world.player.hp)
    world.player.hp -= lost
    world.stats.hits_taken += 1
    world.stats.damage_taken += lost
    world.damage_from[source] += lost
    world.earned.hurt += lost
