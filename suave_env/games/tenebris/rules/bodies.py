"""Bodies slide along tiles and round each other."""

from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.terrain import HURTS, STOPS_BODIES
from suave_env.games.tenebris.world import Body, Foe, World
from suave_env.kit import Spot, clamp, rule
from suave_env.parts.bodies import around, move_to
from suave_env.parts.tiles import Grid, cell_at, stride


@rule
def core_of(foe: Foe, x: float) -> tuple[float, float]:
    """The centre of a foe. For a wide one, it is the point of its middle line nearest to `x`."""
    return clamp(x, foe.x - foe.half_width, foe.x + foe.half_width), foe.y


@rule
def cell_under(world: World, spot: Spot) -> int:
    return cell_at(world.grid, spot.x, spot.y)


@rule
def around_foes(world: World, body: Body, dx: float, dy: float, give: float) -> tuple[float, float]:
    for i in range(world.foe_count):
        dx, dy = around(body, world.foes[i], dx, dy, give)
    return dx, dy


@rule
def walk(grid: Grid, body: Body, dx: float, dy: float, params: Params) -> bool:
    """Move as far as the tiles allow. Returns whether spikes hurt the body."""
    x, y, touched = stride(grid, body.x, body.y, dx, dy, body.radius, STOPS_BODIES)
    move_to(body, x, y)
    body.spiked_ticks = max(0, body.spiked_ticks - 1)
    if touched & HURTS and body.spiked_ticks == 0:
        body.spiked_ticks = params.spike_ticks
        return True
    return False
