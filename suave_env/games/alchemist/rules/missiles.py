"""What enemies fire: bolts, bombs, and the king's orbs."""

from suave_env.games.alchemist.params import REIGNS, Params
from suave_env.games.alchemist.rules.blocks import damage_block
from suave_env.games.alchemist.rules.harm import hit_hero, is_untouchable
from suave_env.games.alchemist.rules.shots import advance, launch
from suave_env.games.alchemist.terrain import MADE
from suave_env.games.alchemist.way.piloting import side_of
from suave_env.games.alchemist.world import (
    CASTING,
    HALF_WIDTH,
    HEIGHT,
    MAX_MISSILES,
    MAX_SHOTS,
    Event,
    Foe,
    Missile,
    Motion,
    World,
)
from suave_env.kit import emit, length, rule, take_out
from suave_env.parts.tiles import NO_CELL, has

MISSILE_RADIUS = 0.2
FARTHEST_FLIGHT = 40.0
TOP_BOMB_SPEED = 0.3


@rule
def fire(world: World, foe: Foe, y: float, x_way: float, y_way: float, params: Params) -> None:
    """From its middle, at the height `y`, along a unit vector. With none, it drops a bomb."""
    kind = params.kinds[foe.kind]
    is_on_map = 0.0 <= foe.x < world.grid.width and 0.0 <= y < world.grid.height
    if is_on_map and world.missile_count < MAX_MISSILES:
        missile = world.missiles[world.missile_count]
        launch(missile, foe.x, y, x_way * kind.shot_speed, y_way * kind.shot_speed)
        missile.damage, missile.source = kind.shot_damage, foe.kind
        missile.range_left = FARTHEST_FLIGHT
        missile.falls = x_way == 0.0 and y_way == 0.0
        missile.turns_back = kind.moves == REIGNS and world.king.state == CASTING
        world.missile_count += 1
        emit(world, Event.FIRE, foe.x, y, kind.shot_damage)


@rule
def fly_missiles(world: World, params: Params) -> None:
    for i in range(world.missile_count - 1, -1, -1):
        if not fly_missile(world, world.missiles[i], params):
            world.missile_count = take_out(world.missiles, world.missile_count, i)


@rule
def fly_missile(world: World, missile: Missile, params: Params) -> bool:
    """Returns whether it flies on."""
    if missile.falls:
        missile.vy = min(missile.vy + params.bomb_gravity, TOP_BOMB_SPEED)
    cell, gap = advance(missile, world.grid), gap_to_hero(missile.x, missile.y, world.hero)
    meets_hero = gap <= MISSILE_RADIUS and not is_untouchable(world.hero, params)
    if cell == NO_CELL and not meets_hero:
        return missile.range_left > 0.0
    if meets_hero or (missile.falls and gap <= params.bomb_radius):
        away = side_of(world.hero.x - missile.x if missile.falls else missile.vx)
        hit_hero(world, int(missile.damage), missile.source, away, params)
    if cell != NO_CELL and has(world.grid, cell, MADE):
        damage_block(world, cell, missile.damage, params)
        if missile.turns_back:
            turn_back(world, missile)
    event, amount = (Event.BURST, params.bomb_radius) if missile.falls else (Event.SPLASH, 0.0)
    emit(world, event, missile.x, missile.y, amount)
    return False


@rule
def gap_to_hero(x: float, y: float, hero: Motion) -> float:
    across, down = abs(x - hero.x) - HALF_WIDTH, abs(y - hero.y + 0.5 * HEIGHT) - 0.5 * HEIGHT
    return length(max(across, 0.0), max(down, 0.0))


@rule
def turn_back(world: World, orb: Missile) -> None:
    if world.shot_count < MAX_SHOTS:
        orb.vx, orb.vy, orb.range_left = -orb.vx, -orb.vy, FARTHEST_FLIGHT
        world.shots[world.shot_count] = orb
        world.shot_count += 1
        emit(world, Event.REFLECT, orb.x, orb.y, orb.damage)
