"""Springs: orbs that appear a short walk from a player who is low on energy."""

from suave_env.games.tenebris.rules.movement import cell_under, is_tracking_due, mark_stale
from suave_env.games.tenebris.rules.pickups import drop_energy
from suave_env.games.tenebris.settings import Params
from suave_env.games.tenebris.world import TO_ENERGY, TO_PLAYER, Event, World
from suave_env.kit import emit, randint, rule
from suave_env.parts.paths import steps_from
from suave_env.parts.tiles import cell_count, centre_of

_NEAR = 2  # times as far as a spring; an orb within that is worth the walk


@rule
def note_low_energy(world: World, params: Params) -> None:
    is_low = params.springs.enabled and world.player.energy < params.springs.below
    if world.is_low != is_low:
        world.is_low = is_low
        mark_stale(world, TO_ENERGY)


@rule
def spawn_spring(world: World, params: Params) -> None:
    """Add an orb some steps from a player who is low, unless enough energy is near already."""
    springs = params.springs
    if not (world.is_low and is_tracking_due(world)):
        return
    if energy_within(world, _NEAR * springs.steps) < min(springs.below, springs.energy):
        x, y = centre_of(world.grid, cell_away(world, springs.steps))
        drop_energy(world, x, y, springs.energy, False)
        emit(world, Event.SPRING, x, y, springs.energy)


@rule
def energy_within(world: World, steps: int) -> float:
    energy = 0.0
    for i in range(world.pickup_count):
        orb = world.pickups[i]
        if orb.homing or steps_from(world.paths, TO_PLAYER, cell_under(world, orb)) <= steps:
            energy += orb.energy
    return energy


@rule
def cell_away(world: World, wanted: int) -> int:
    """A random cell `wanted` steps from the player, or one of the farthest if none is that far."""
    chosen, farthest, ties = cell_under(world, world.player), 0, 0
    for cell in range(cell_count(world.grid)):
        steps = steps_from(world.paths, TO_PLAYER, cell)
        if farthest <= steps <= wanted:
            ties, farthest = ties + 1 if steps == farthest else 1, steps
            chosen = cell if randint(world.spawns, 1, ties) == 1 else chosen
    return chosen
