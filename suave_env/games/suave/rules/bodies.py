"""Bodies are solid and stay inside the arena. Moves are swept, so nothing tunnels."""

from suave_env.engine.compiling import rule
from suave_env.engine.geometry import clamp, polar, share_before_contact
from suave_env.games.suave.params import Params
from suave_env.games.suave.world import Body, World


@rule
def push(world: World, body: Body, dx: float, dy: float, slide: bool, config: Params) -> bool:
    """Move until another body is in the way, then `slide` along it. Returns whether one was."""
    blocked = False
    for _ in range(2):
        x = clamp(body.x + dx, body.radius, config.width - body.radius)
        y = clamp(body.y + dy, body.radius, config.height - body.radius)
        dx, dy = x - body.x, y - body.y
        share, other_x, other_y = _first_contact(world, body, dx, dy)
        if share == 1.0:
            body.x, body.y = x, y
            break
        blocked = True
        body.x += dx * share
        body.y += dy * share
        if not slide:
            break
        _distance, normal_x, normal_y = polar(other_x - body.x, other_y - body.y)
        along = (dy * normal_x - dx * normal_y) * (1.0 - share)
        dx, dy = -normal_y * along, normal_x * along
    return blocked


@rule
def _first_contact(world: World, body: Body, dx: float, dy: float) -> tuple[float, float, float]:
    """The share of the move that is free, and the centre of the body that ends it."""
    first, x, y = _free_share(body, world.player, dx, dy), world.player.x, world.player.y
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        share = _free_share(body, enemy, dx, dy)
        if share < first:
            first, x, y = share, enemy.x, enemy.y
    return first, x, y


@rule
def _free_share(body: Body, other: Body, dx: float, dy: float) -> float:
    # No move closes in on the mover's own centre, so a body never blocks itself.
    apart = body.radius + other.radius
    return share_before_contact(other.x - body.x, other.y - body.y, apart, dx, dy)
