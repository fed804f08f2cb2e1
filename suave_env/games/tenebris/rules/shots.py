"""The hero's shots fly until they meet a foe or a tile. An explosion shot then bursts."""

from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.bodies import core_of
from suave_env.games.tenebris.rules.harm import hurt_foe, hurt_tile
from suave_env.games.tenebris.terrain import BREAKS, STOPS_SHOTS
from suave_env.games.tenebris.world import EXPLOSION, Event, Foe, Missile, World
from suave_env.kit import (
    Spot,
    clamp,
    closest_time,
    emit,
    length,
    path_distance_squared,
    polar,
    rule,
    take_out,
)
from suave_env.parts.tiles import NO_CELL, cell_count, centre_of, has, trace

_SKIN = 0.5  # a burst measures to a monster's centre, and this far into anything larger
_SHORT_OF_THE_WALL = 0.999


@rule
def launch(missile: Missile, start: Spot, vx: float, vy: float, damage: float, source: int) -> None:
    missile.x, missile.y, missile.vx, missile.vy = start.x, start.y, vx, vy
    missile.damage, missile.source = damage, source


@rule
def core_by_path(foe: Foe, start: Spot, dx: float, dy: float) -> tuple[float, float]:
    """For a wide foe, that is where the path comes nearest to its middle line."""
    share = min(1.0, closest_time(0.0, start.y - foe.y, 0.0, dy))
    return core_of(foe, start.x + dx * share)


@rule
def is_on_path(foe: Foe, start: Spot, dx: float, dy: float, radius: float) -> bool:
    x, y = core_by_path(foe, start, dx, dy)
    reach = foe.radius + radius
    return path_distance_squared(start.x - x, start.y - y, dx, dy) <= reach * reach


@rule
def fly_shots(world: World, params: Params) -> None:
    for i in range(world.shot_count - 1, -1, -1):
        if not fly_shot(world, world.shots[i], params):
            world.shot_count = take_out(world.shots, world.shot_count, i)


@rule
def fly_shot(world: World, shot: Missile, params: Params) -> bool:
    """Returns whether it flies on."""
    share, cell = trace(world.grid, shot.x, shot.y, shot.vx, shot.vy, STOPS_SHOTS)
    share *= 1.0 if cell == NO_CELL else _SHORT_OF_THE_WALL
    dx, dy = shot.vx * share, shot.vy * share
    struck = first_on_path(world, shot, dx, dy, params.weapons[shot.source].radius)
    shot.x, shot.y = shot.x + dx, shot.y + dy
    if struck < 0 and cell == NO_CELL:
        return True
    if shot.source == EXPLOSION:
        if struck >= 0:
            shot.x, shot.y = heart_of(world.foes[struck], shot)
        burst(world, shot, params)
    elif struck >= 0:
        hurt_foe(world, world.foes[struck], shot.damage, shot.x, shot.y)
    else:
        emit(world, Event.SPLASH, shot.x, shot.y, shot.damage)
        hurt_tile(world, cell, shot.damage, params)
    return False


@rule
def first_on_path(world: World, shot: Missile, dx: float, dy: float, radius: float) -> int:
    first, nearest = -1, 0.0
    for i in range(world.foe_count):
        foe = world.foes[i]
        if foe.hp > 0.0 and is_on_path(foe, shot, dx, dy, radius):
            gap = length(foe.x - shot.x, foe.y - shot.y) - foe.radius
            if first < 0 or gap < nearest:
                first, nearest = i, gap
    return first


@rule
def heart_of(foe: Foe, seen_from: Spot) -> tuple[float, float]:
    x, y = core_of(foe, seen_from.x)
    distance, out_x, out_y = polar(seen_from.x - x, seen_from.y - y)
    out = clamp(foe.radius - _SKIN, 0.0, distance)
    return x + out_x * out, y + out_y * out


@rule
def burst(world: World, shot: Missile, params: Params) -> None:
    """It spares the hero, and no wall shelters anything from it."""
    emit(world, Event.BURST, shot.x, shot.y, params.burst_reach)
    for i in range(world.foe_count):
        x, y = heart_of(world.foes[i], shot)
        damage = burst_damage(shot, x, y, params)
        if damage > 0.0:
            hurt_foe(world, world.foes[i], damage, x, y)
    for cell in range(cell_count(world.grid)):
        if has(world.grid, cell, BREAKS):
            x, y = centre_of(world.grid, cell)
            hurt_tile(world, cell, burst_damage(shot, x, y, params), params)


@rule
def burst_damage(shot: Missile, x: float, y: float, params: Params) -> float:
    distance, at_level_1 = length(x - shot.x, y - shot.y), params.weapons[EXPLOSION].damage
    if distance > params.burst_reach or at_level_1 == 0.0:
        return 0.0
    return max(0.0, at_level_1 - params.burst_falloff * distance) * (shot.damage / at_level_1)
