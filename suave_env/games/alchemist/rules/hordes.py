"""While a segment has a deer, hordes keep coming from its portals."""

from suave_env.games.alchemist.params import Params
from suave_env.games.alchemist.rules.foes import add_foe
from suave_env.games.alchemist.world import MAX_FOES, Event, World
from suave_env.kit import emit, rule


@rule
def send_horde(world: World, params: Params) -> None:
    layout = params.layouts[world.segment]
    if layout.portal_count == 0:
        return
    world.horde_ticks = max(0, world.horde_ticks - 1)
    marching = 0
    for i in range(world.foe_count):
        marching += int(world.foes[i].marching)
    if world.horde_ticks == 0 and marching < params.horde_most and world.foe_count < MAX_FOES:
        portal = layout.portals[world.spawned % layout.portal_count]
        foe = add_foe(world, params.horde_kind, portal.x, portal.y, params)
        foe.marching, foe.fire_ticks = True, params.bite_ticks
        world.horde_ticks = params.horde_ticks
        emit(world, Event.HORDE, portal.x, portal.y, 0.0)
