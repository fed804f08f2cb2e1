"""Round bodies: moving them, keeping them apart, and damaging the player."""

from typing import Any

from suave_env.kit import Spot, polar, rule


class Disc(Spot):
    radius: float
    moved_x: float  # in this tick
    moved_y: float


@rule
def around(body: Disc, other: Disc, dx: float, dy: float, give: float) -> tuple[float, float]:
    """The move (dx, dy), adjusted to back out of the share `give` of any overlap with `other`.

    A body at exactly the same position is ignored, so a loop need not skip `body` itself.
    """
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
def damage_player(world: Any, damage: int, source: int) -> None:
    """Take HP from the player, and count it in `stats` and the reward. Overkill does not count."""
    lost = min(damage, world.player.hp)
    world.player.hp -= lost
    world.stats.hits_taken += 1
    world.stats.damage_taken += lost
    world.damage_from[source] += lost
    world.earned.hurt += lost
