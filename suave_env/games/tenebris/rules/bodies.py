"""Bodies slide along tiles and round each other."""

from suave_env.games.tenebris.settings import Params
from suave_env.games.tenebris.terrain import HURTS, STOPS_BODIES
from suave_env.games.tenebris.world import Body, Enemy, World
from suave_env.kit import Spot, clamp, rule
from suave_env.parts.bodies import around, move_to
from suave_env.parts.tiles import Grid, cell_at, stride


@rule
def core_of(enemy: Enemy, x: float) -> tuple[float, float]:
    """The centre of an enemy. For a wide one, it is the point of its middle line nearest to `x`."""
    return clamp(x, enemy.x - enemy.half_width, enemy.x + enemy.half_width), enemy.y


@rule
def cell_under(world: World, spot: Spot) -> int:
    return cell_at(world.grid, spot.x, spot.y)


@rule
def around_enemies(
    world: World, body: Body, dx: float, dy: float, give: float
) -> tuple[float, float]:
    for i in range(world.enemy_count):
        dx, dy = around(body, world.enemies[i], dx, dy, give)
    return dx, dy


@rule
def walk(grid: Grid, body: Body, dx: float, dy: float, params: Params) -> bool:
    """Move as far as the tiles allow. Returns whether spikes hurt the body."""
    x, y, touched = stride(grid, body.x, body.y, dx, dy, body.radius, STOPS_BODIES)
    move_to(body, x, y)
    body.spiked_ticks = max(0, body.spiked_ticks - 1)
    if touched & HURTS and body.spiked_ticks == 0:
        body.spiked_ticks = params.tiles.spike_interval
        return True
    return False
