"""Round bodies, how they give way to each other, and what a hit takes from the player."""

from typing import Any

from suave_env.kit import Spot, polar, rule


class Disc(Spot):
    radius: float
    moved_x: float  # in this tick
    moved_y: float


@rule
def around(body: Disc, other: Disc, dx: float, dy: float, give: float) -> tuple[float, float]:
    """A move, less the share `give` of its overlap with another body. None is in its own way."""
    x, y, apart = body.x + dx - other.x, body.y + dy - other.y, body.radius + other.radius
    if x * x + y * y >= apart * apart or (body.x == other.x and body.y == other.y):
        return dx, dy
    distance, out_x, out_y = polar(x, y)
    return dx + out_x * (apart - distance) * give, dy + out_y * (apart - distance) * give


@rule
def move_to(body: Disc, x: float, y: float) -> None:
    body.moved_x, body.moved_y = x - body.x, y - body.y
    body.x, body.y = x, y


@rule
def book_hit(world: Any, damage: int, source: int) -> None:
    """Take the HP, and count it in `stats` and the reward. Damage beyond the HP does not count."""
    lost = min(damage, world.player.hp)
    world.player.hp -= lost
    world.stats.hits_taken += 1
    world.stats.damage_taken += lost
    world.damage_from[source] += lost
    world.earned.hurt += lost
