"""What enemies fire: projectiles that fly straight, and bombs that fall."""

from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.rules.blocks import damage_block
from suave_env.games.alchemist.rules.damage import hit_player, is_untouchable
from suave_env.games.alchemist.rules.shots import advance, launch
from suave_env.games.alchemist.terrain import MADE, side_of
from suave_env.games.alchemist.world import (
    CASTING,
    HALF_WIDTH,
    HEIGHT,
    MAX_PROJECTILES,
    MAX_SHOTS,
    Enemy,
    Event,
    Motion,
    Projectile,
    World,
)
from suave_env.kit import emit, length, rule, take_out
from suave_env.parts.tiles import NO_CELL, has

PROJECTILE_RADIUS = 0.2
FARTHEST_FLIGHT = 40.0
TOP_BOMB_SPEED = 0.3


@rule
def fire(world: World, enemy: Enemy, y: float, x_way: float, y_way: float, params: Params) -> None:
    """Fire from the height `y` along a unit vector. With a zero vector, drop a bomb."""
    kind = params.enemies[enemy.kind]
    is_on_map = 0.0 <= enemy.x < world.grid.width and 0.0 <= y < world.grid.height
    if is_on_map and world.projectile_count < MAX_PROJECTILES:
        projectile = world.projectiles[world.projectile_count]
        launch(projectile, enemy.x, y, x_way * kind.shot_speed, y_way * kind.shot_speed)
        projectile.damage, projectile.source = kind.shot_damage, enemy.kind
        projectile.range_left = FARTHEST_FLIGHT
        projectile.falls = x_way == 0.0 and y_way == 0.0
        projectile.turns_back = kind.is_king and world.king.state == CASTING
        world.projectile_count += 1
        emit(world, Event.FIRE, enemy.x, y, kind.shot_damage)


@rule
def fly_projectiles(world: World, params: Params) -> None:
    for i in range(world.projectile_count - 1, -1, -1):
        if not fly_projectile(world, world.projectiles[i], params):
            world.projectile_count = take_out(world.projectiles, world.projectile_count, i)


@rule
def fly_projectile(world: World, projectile: Projectile, params: Params) -> bool:
    """Returns whether it flies on."""
    if projectile.falls:
        projectile.vy = min(projectile.vy + params.bombs.gravity, TOP_BOMB_SPEED)
    cell = advance(projectile, world.grid)
    gap = gap_to_player(projectile.x, projectile.y, world.player)
    meets_player = gap <= PROJECTILE_RADIUS and not is_untouchable(world.player, params)
    if cell == NO_CELL and not meets_player:
        return projectile.range_left > 0.0
    if meets_player or (projectile.falls and gap <= params.bombs.radius):
        away = side_of(world.player.x - projectile.x if projectile.falls else projectile.vx)
        hit_player(world, int(projectile.damage), projectile.source, away, params)
    if cell != NO_CELL and has(world.grid, cell, MADE):
        damage_block(world, cell, projectile.damage, params)
        if projectile.turns_back:
            turn_back(world, projectile)
    event, amount = (Event.BURST, params.bombs.radius) if projectile.falls else (Event.SPLASH, 0.0)
    emit(world, event, projectile.x, projectile.y, amount)
    return False


@rule
def gap_to_player(x: float, y: float, player: Motion) -> float:
    across, down = abs(x - player.x) - HALF_WIDTH, abs(y - player.y + 0.5 * HEIGHT) - 0.5 * HEIGHT
    return length(max(across, 0.0), max(down, 0.0))


@rule
def turn_back(world: World, projectile: Projectile) -> None:
    if world.shot_count < MAX_SHOTS:
        projectile.vx = -projectile.vx
        projectile.vy = -projectile.vy
        projectile.range_left = FARTHEST_FLIGHT
        world.shots[world.shot_count] = projectile
        world.shot_count += 1
        emit(world, Event.REFLECT, projectile.x, projectile.y, projectile.damage)
