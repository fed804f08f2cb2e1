"""The player's shots, and the projectiles and bombs that enemies fire."""

from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.rules.blocks import damage_block
from suave_env.games.alchemist.rules.damage import hit_player, is_untouchable, overlaps, strike
from suave_env.games.alchemist.rules.goals import is_unmet, meet_goal
from suave_env.games.alchemist.terrain import AIR, FOOTING, HURTS, MADE, OPENS, STOPS_SHOTS, side_of
from suave_env.games.alchemist.world import (
    BLOCK_POWER,
    CASTING,
    HALF_WIDTH,
    HEIGHT,
    MAX_PROJECTILES,
    MAX_SHOTS,
    SHOT,
    Enemy,
    Event,
    Motion,
    Projectile,
    World,
)
from suave_env.kit import SLACK, emit, length, rule, take_out, wipe
from suave_env.parts.compass import turned
from suave_env.parts.tiles import NO_CELL, Grid, cell_count, has, trace

SHOT_RADIUS = 0.25
_SWITCH_RADIUS = 0.6
_INSIDE = 1e-6

PROJECTILE_RADIUS = 0.2
FARTHEST_FLIGHT = 40.0
TOP_BOMB_SPEED = 0.3


@rule
def shoot(world: World, params: Params) -> None:
    player, upgrades = world.player, world.player.upgrades.shot
    count, damage = params.shot.count[upgrades], params.shot.damage[upgrades]
    y = min(player.y - 0.5 * HEIGHT, world.grid.height - _INSIDE)  # he may be falling off the map
    for nth in range(min(count, MAX_SHOTS - world.shot_count)):
        angle = params.shot.spread * (nth - 0.5 * (count - 1))
        aim_x, aim_y = turned(player.aim_x, player.aim_y, angle)
        shot = world.shots[world.shot_count]
        launch(shot, player.x, y, aim_x * params.shot.speed, aim_y * params.shot.speed)
        shot.damage, shot.range_left = damage, params.shot.range[upgrades]
        world.shot_count += 1
    world.stats.powers_used += 1
    emit(world, Event.SHOT, player.x, y, damage)


@rule
def launch(projectile: Projectile, x: float, y: float, vx: float, vy: float) -> None:
    wipe(projectile)
    projectile.x, projectile.y, projectile.vx, projectile.vy = x, y, vx, vy


@rule
def advance(projectile: Projectile, grid: Grid) -> int:
    """Move a projectile, and return `NO_CELL`. If a tile stops it, return that cell instead."""
    solid = STOPS_SHOTS | HURTS | (FOOTING if projectile.falls else 0)
    _, cell = trace(grid, projectile.x, projectile.y, projectile.vx, projectile.vy, solid)
    if cell == NO_CELL:
        projectile.x, projectile.y = projectile.x + projectile.vx, projectile.y + projectile.vy
    projectile.range_left -= length(projectile.vx, projectile.vy)
    return cell


@rule
def fly_shots(world: World, params: Params) -> None:
    for i in range(world.shot_count - 1, -1, -1):
        shot = world.shots[i]
        is_spent = advance(shot, world.grid) != NO_CELL or shot.range_left <= SLACK
        if hits_enemy(world, shot, params) or hits_switch(world, shot, params) or is_spent:
            emit(world, Event.SPLASH, shot.x, shot.y, shot.damage)
            world.shot_count = take_out(world.shots, world.shot_count, i)


@rule
def hits_enemy(world: World, shot: Projectile, params: Params) -> bool:
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if enemy.hp > 0.0 and overlaps(enemy, shot.x, shot.y, SHOT_RADIUS, SHOT_RADIUS, params):
            way = 0.0 if abs(shot.vx) < 0.3 * abs(shot.vy) else side_of(shot.vx)
            strike(world, enemy, shot.damage, BLOCK_POWER if shot.turns_back else SHOT, way, params)
            return True
    return False


@rule
def hits_switch(world: World, shot: Projectile, params: Params) -> bool:
    layout = params.layouts[world.segment]
    if not is_unmet(world, layout.switch):
        return False
    switch = layout.goals[layout.switch]
    if length(shot.x - switch.x, shot.y - switch.y + 0.5) > _SWITCH_RADIUS + SHOT_RADIUS:
        return False
    open_doors(world.grid)
    meet_goal(world, layout.switch)
    emit(world, Event.SWITCH, switch.x, switch.y, 0.0)
    return True


@rule
def open_doors(grid: Grid) -> None:
    for cell in range(cell_count(grid)):
        if has(grid, cell, OPENS):
            grid.cells[cell] = AIR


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
    """Move an enemy's projectile, and return whether it flies on."""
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
