"""Bolts: what harbingers and bosses fire. They fly over sandbags, and pass through foes."""

from suave_env.games.tenebris.params import Boss, Params
from suave_env.games.tenebris.rules.harm import hurt_hero
from suave_env.games.tenebris.rules.shots import launch
from suave_env.games.tenebris.terrain import STOPS_SHOTS
from suave_env.games.tenebris.world import MAX_BOLTS, Event, World
from suave_env.kit import Spot, emit, heading, polar, rotate, rule, take_out
from suave_env.parts.tiles import NO_CELL, trace

BOLT_RADIUS = 0.15


@rule
def fire_bolt(world: World, start: Spot, vx: float, vy: float, damage: int, source: int) -> None:
    if world.bolt_count < MAX_BOLTS:
        launch(world.bolts[world.bolt_count], start, vx, vy, damage, source)
        world.bolt_count += 1


@rule
def fire_fan(
    world: World, start: Spot, count: int, between: float, turned: float, boss: Boss, source: int
) -> None:
    """Bolts `between` degrees apart, whose middle is `turned` degrees from the way to the hero."""
    _, aim_x, aim_y = polar(world.hero.x - start.x, world.hero.y - start.y)
    for nth in range(count):
        by_x, by_y = heading((turned + between * (nth - 0.5 * (count - 1))) % 360.0)
        x, y = rotate(aim_x, aim_y, by_x, by_y)
        fire_bolt(world, start, x * boss.bolt_speed, y * boss.bolt_speed, boss.bolt_damage, source)
    emit(world, Event.BOLT, start.x, start.y, boss.bolt_damage)


@rule
def fly_bolts(world: World, params: Params) -> None:
    hero, touching = world.hero, world.hero.radius + BOLT_RADIUS
    for i in range(world.bolt_count - 1, -1, -1):
        bolt = world.bolts[i]
        _, cell = trace(world.grid, bolt.x, bolt.y, bolt.vx, bolt.vy, STOPS_SHOTS)
        bolt.x, bolt.y = bolt.x + bolt.vx, bolt.y + bolt.vy
        dx, dy = bolt.x - hero.x, bolt.y - hero.y
        hits = cell == NO_CELL and dx * dx + dy * dy <= touching * touching
        if hits:
            hurt_hero(world, int(bolt.damage), bolt.source, params)
        if hits or cell != NO_CELL:
            world.bolt_count = take_out(world.bolts, world.bolt_count, i)
