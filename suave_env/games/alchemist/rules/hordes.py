"""The hordes that come from a map's portals for its deer: in a steady trickle, or in waves."""

from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.rules.damage import heal_player
from suave_env.games.alchemist.rules.enemies import add_enemy
from suave_env.games.alchemist.rules.goals import count_marching, has_waves
from suave_env.games.alchemist.terrain import MAX_ENEMIES
from suave_env.games.alchemist.world import NO_GOAL, Event, World
from suave_env.kit import SLACK, emit, rule


@rule
def send_horde(world: World, params: Params) -> None:
    layout, horde = params.layouts[world.segment], params.horde
    if layout.portal_count == 0:
        return
    world.horde_ticks = max(0, world.horde_ticks - 1)
    marching, kind = count_marching(world), horde.kind.id
    if has_waves(world, params):
        pace_waves(world, marching, params)
        if world.to_come == 0:
            return
        kind = params.waves.kinds.ids[max(0, wave_size(world.wave, params) - world.to_come)]
    if world.horde_ticks == 0 and marching < horde.most and world.enemy_count < MAX_ENEMIES:
        portal = layout.portals[world.spawned % layout.portal_count]
        enemy = add_enemy(world, kind, portal.x, portal.y, params)
        enemy.marching, enemy.fire_ticks = True, horde.bite_interval
        world.horde_ticks, world.to_come = horde.interval, max(0, world.to_come - 1)
        emit(world, Event.HORDE, portal.x, portal.y, 0.0)


@rule
def pace_waves(world: World, marching: int, params: Params) -> None:
    """Start a lull when the last enemy of a wave dies, and the next wave when the lull ends."""
    deer = params.layouts[world.segment].deer
    if world.to_come > 0:
        return
    if marching > 0:
        world.horde_ticks = params.waves.lull + 1
    elif world.horde_ticks == 0 or is_provoked(world, params):
        world.wave, world.horde_ticks = world.wave + 1, 0
        world.to_come = wave_size(world.wave, params)
        emit(world, Event.WAVE, deer.x, deer.y, world.wave)
    elif world.horde_ticks == params.waves.lull and world.wave > 0:
        emit(world, Event.LULL, deer.x, deer.y, world.wave)
        heal_player(world, params.waves.healing)


@rule
def is_provoked(world: World, params: Params) -> bool:
    """Whether a vital enemy has lost enough HP to end the lull: `1 / fewest` for each wave."""
    share = 1.0 - max(1, world.wave) / params.waves.fewest
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if enemy.goal != NO_GOAL and enemy.hp <= share * enemy.max_hp + SLACK:
            return True
    return False


@rule
def wave_size(wave: int, params: Params) -> int:
    waves = params.waves
    return min(waves.first + waves.growth * max(0, wave - 1), waves.kinds.length)
