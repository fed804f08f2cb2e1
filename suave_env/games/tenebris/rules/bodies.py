"""Bodies slide along tiles and round each other."""

from suave_env.engine.compiling import rule
from suave_env.engine.geometry import clamp, polar
from suave_env.engine.tiles import LONGEST_STRIDE, Grid, cell_at, slide
from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.terrain import HURTS, STOPS_BODIES
from suave_env.games.tenebris.world import Body, Foe, Spot, World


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
def around(body: Body, other: Body, dx: float, dy: float, give: float) -> tuple[float, float]:
    """A move, less the share `give` of its overlap with another body. None is in its own way."""
    x, y, apart = body.x + dx - other.x, body.y + dy - other.y, body.radius + other.radius
    if x * x + y * y >= apart * apart or (body.x == other.x and body.y == other.y):
        return dx, dy
    distance, out_x, out_y = polar(x, y)
    return dx + out_x * (apart - distance) * give, dy + out_y * (apart - distance) * give


@rule
def walk(grid: Grid, body: Body, dx: float, dy: float, config: Params) -> bool:
    """Move as far as the tiles allow. Returns whether spikes hurt the body."""
    if dx * dx + dy * dy > LONGEST_STRIDE * LONGEST_STRIDE:  # it is being squeezed out
        _, x, y = polar(dx, dy)
        dx, dy = x * LONGEST_STRIDE, y * LONGEST_STRIDE
    x, y, touched = slide(grid, body.x + dx, body.y + dy, body.radius, STOPS_BODIES)
    body.moved_x, body.moved_y = x - body.x, y - body.y
    body.x, body.y = x, y
    body.spiked_ticks = max(0, body.spiked_ticks - 1)
    if touched & HURTS and body.spiked_ticks == 0:
        body.spiked_ticks = config.spike_ticks
        return True
    return False
