"""The player's shots, and the projectiles that enemies fire. Both fly over sandbags.

A shot flies until it meets an enemy or a tile, where an explosion shot bursts. An enemy's
projectile passes through other enemies.
"""

from suave_env.games.tenebris.rules.damage import hurt_enemy, hurt_player, hurt_tile
from suave_env.games.tenebris.rules.movement import core_of
from suave_env.games.tenebris.settings import FiringBoss, Params
from suave_env.games.tenebris.terrain import BREAKS, STOPS_SHOTS
from suave_env.games.tenebris.world import (
    EXPLOSION,
    MAX_PROJECTILES,
    Enemy,
    Event,
    Projectile,
    World,
)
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
from suave_env.parts.compass import turned
from suave_env.parts.tiles import NO_CELL, cell_count, centre_of, has, trace

_SKIN = 0.5  # a burst measures to an enemy's centre, and this far into anything larger
_SHORT_OF_THE_WALL = 0.999

PROJECTILE_RADIUS = 0.15


@rule
def launch(
    projectile: Projectile, start: Spot, vx: float, vy: float, damage: float, source: int
) -> None:
    projectile.x, projectile.y, projectile.vx, projectile.vy = start.x, start.y, vx, vy
    projectile.damage, projectile.source = damage, source


@rule
def core_by_path(enemy: Enemy, start: Spot, dx: float, dy: float) -> tuple[float, float]:
    """An enemy's centre. For a wide one, the point of its middle line nearest to the path."""
    share = min(1.0, closest_time(0.0, start.y - enemy.y, 0.0, dy))
    return core_of(enemy, start.x + dx * share)


@rule
def is_on_path(enemy: Enemy, start: Spot, dx: float, dy: float, radius: float) -> bool:
    x, y = core_by_path(enemy, start, dx, dy)
    reach = enemy.radius + radius
    return path_distance_squared(start.x - x, start.y - y, dx, dy) <= reach * reach


@rule
def fly_shots(world: World, params: Params) -> None:
    for i in range(world.shot_count - 1, -1, -1):
        if not fly_shot(world, world.shots[i], params):
            world.shot_count = take_out(world.shots, world.shot_count, i)


@rule
def fly_shot(world: World, shot: Projectile, params: Params) -> bool:
    """Move one of the player's shots, and return whether it flies on."""
    share, cell = trace(world.grid, shot.x, shot.y, shot.vx, shot.vy, STOPS_SHOTS)
    share *= 1.0 if cell == NO_CELL else _SHORT_OF_THE_WALL
    dx, dy = shot.vx * share, shot.vy * share
    struck = first_on_path(world, shot, dx, dy, params.weapons.by_number[shot.source].radius)
    shot.x, shot.y = shot.x + dx, shot.y + dy
    if struck < 0 and cell == NO_CELL:
        return True
    if shot.source == EXPLOSION:
        if struck >= 0:
            shot.x, shot.y = impact_point(world.enemies[struck], shot)
        burst(world, shot, params)
    elif struck >= 0:
        hurt_enemy(world, world.enemies[struck], shot.damage, shot.x, shot.y)
    else:
        emit(world, Event.SPLASH, shot.x, shot.y, shot.damage)
        hurt_tile(world, cell, shot.damage, params)
    return False


@rule
def first_on_path(world: World, shot: Projectile, dx: float, dy: float, radius: float) -> int:
    first, nearest = -1, 0.0
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if enemy.hp > 0.0 and is_on_path(enemy, shot, dx, dy, radius):
            gap = length(enemy.x - shot.x, enemy.y - shot.y) - enemy.radius
            if first < 0 or gap < nearest:
                first, nearest = i, gap
    return first


@rule
def impact_point(enemy: Enemy, seen_from: Spot) -> tuple[float, float]:
    """A small enemy's centre, or a point just inside a large one, on the side of `seen_from`."""
    x, y = core_of(enemy, seen_from.x)
    distance, out_x, out_y = polar(seen_from.x - x, seen_from.y - y)
    out = clamp(enemy.radius - _SKIN, 0.0, distance)
    return x + out_x * out, y + out_y * out


@rule
def burst(world: World, shot: Projectile, params: Params) -> None:
    """Explode a shot. The explosion spares the player, and passes through walls."""
    emit(world, Event.BURST, shot.x, shot.y, params.weapons.explosion.reach)
    for i in range(world.enemy_count):
        x, y = impact_point(world.enemies[i], shot)
        damage = burst_damage(shot, x, y, params)
        if damage > 0.0:
            hurt_enemy(world, world.enemies[i], damage, x, y)
    for cell in range(cell_count(world.grid)):
        if has(world.grid, cell, BREAKS):
            x, y = centre_of(world.grid, cell)
            hurt_tile(world, cell, burst_damage(shot, x, y, params), params)


@rule
def burst_damage(shot: Projectile, x: float, y: float, params: Params) -> float:
    distance, at_level_1 = length(x - shot.x, y - shot.y), params.weapons.explosion.damage
    if distance > params.weapons.explosion.reach or at_level_1 == 0.0:
        return 0.0
    left = max(0.0, at_level_1 - params.weapons.explosion.falloff * distance)
    return left * (shot.damage / at_level_1)


@rule
def fire_projectile(
    world: World, start: Spot, vx: float, vy: float, damage: int, source: int
) -> None:
    if world.projectile_count < MAX_PROJECTILES:
        launch(world.projectiles[world.projectile_count], start, vx, vy, damage, source)
        world.projectile_count += 1


@rule
def fire_fan(
    world: World,
    start: Spot,
    count: int,
    between: float,
    angle: float,
    boss: FiringBoss,
    source: int,
) -> None:
    """Projectiles `between` degrees apart, aimed `angle` degrees to the side of the player."""
    _, aim_x, aim_y = polar(world.player.x - start.x, world.player.y - start.y)
    for nth in range(count):
        x, y = turned(aim_x, aim_y, (angle + between * (nth - 0.5 * (count - 1))) % 360.0)
        vx, vy = x * boss.bolt_speed, y * boss.bolt_speed
        fire_projectile(world, start, vx, vy, boss.bolt_damage, source)
    emit(world, Event.BOLT, start.x, start.y, boss.bolt_damage)


@rule
def fly_projectiles(world: World, params: Params) -> None:
    player, touching = world.player, world.player.radius + PROJECTILE_RADIUS
    for i in range(world.projectile_count - 1, -1, -1):
        projectile = world.projectiles[i]
        x, y = projectile.x, projectile.y
        _, cell = trace(world.grid, x, y, projectile.vx, projectile.vy, STOPS_SHOTS)
        projectile.x, projectile.y = x + projectile.vx, y + projectile.vy
        dx, dy = projectile.x - player.x, projectile.y - player.y
        hits = cell == NO_CELL and dx * dx + dy * dy <= touching * touching
        if hits:
            hurt_player(world, int(projectile.damage), projectile.source, params)
        if hits or cell != NO_CELL:
            world.projectile_count = take_out(world.projectiles, world.projectile_count, i)
