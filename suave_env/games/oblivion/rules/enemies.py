"""Enemies follow the hero, each in the manner of its behaviour."""

from suave_env.games.oblivion.arena import BLOCK, TILE, cell_under, is_clear, walked, within_edges
from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.rules.blows import range_of, run_blow, wind_up
from suave_env.games.oblivion.world import Enemy, World
from suave_env.kit import SLACK, length, polar, rotate, rule
from suave_env.parts.bodies import around, move_to
from suave_env.parts.paths import add_goal, begin, downhill, flood
from suave_env.parts.tiles import NO_CELL, centre_of

_LOOK_EVERY_TICKS = 8
_TRACK_EVERY_TICKS = 16  # about a tile of the hero's walk
_JOSTLE = 0.3  # of its overlap with another enemy that one backs out of in a tick
_CLOSE = 0.75  # of its range, at which it stops walking
_STRAIGHT_WITHIN = 1.5  # times its range, from where it no longer swerves
_STUCK = 0.25  # of the step that it meant to take


@rule
def track_hero(world: World) -> None:
    cell = cell_under(world.grid, world.hero.x, world.hero.y)
    is_due = world.tick % _TRACK_EVERY_TICKS == 0 or world.hero_cell == NO_CELL
    if is_due and cell != world.hero_cell:
        world.hero_cell = cell
        begin(world.to_hero, world.frontier, world.grid)
        add_goal(world.to_hero, world.frontier, cell)
        flood(world.to_hero, world.frontier, world.grid, BLOCK, 0)


@rule
def run_enemies(world: World, params: Params) -> None:
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if enemy.emerge_ticks > 0:
            enemy.emerge_ticks -= 1
            enemy.pushed_ticks = 0
        elif not enemy.frozen:
            run_enemy(world, enemy, (world.tick + i) % _LOOK_EVERY_TICKS == 0, params)


@rule
def run_enemy(world: World, enemy: Enemy, looks: bool, params: Params) -> None:
    dx, dy = world.hero.x - enemy.x, world.hero.y - enemy.y
    distance, x, y = polar(dx, dy)
    is_due = run_blow(world, enemy, params) and distance <= range_of(enemy, params) + SLACK
    if looks or is_due:
        look(enemy, params.kinds[enemy.kind].flies or is_clear(world.grid, enemy, dx, dy))
    if is_due and enemy.sees_hero:
        wind_up(world, enemy, params)
    if enemy.pushed_ticks > 0:
        enemy.pushed_ticks -= 1
        move_enemy(world, enemy, enemy.push_x, enemy.push_y, params)
    elif enemy.windup_ticks > 0:
        enemy.moved_x = enemy.moved_y = 0.0
    else:
        x, y = wish_of(enemy, distance, x, y, params) if enemy.sees_hero else path_of(world, enemy)
        move_enemy(world, enemy, x * enemy.speed, y * enemy.speed, params)
        if looks:
            turn_if_stuck(enemy, length(x, y) * enemy.speed)


@rule
def look(enemy: Enemy, sees_hero: bool) -> None:
    """One that loses sight of the hero swerves the other way next, or it would hide for good."""
    if enemy.sees_hero and not sees_hero:
        enemy.side = -enemy.side
    enemy.sees_hero = sees_hero


@rule
def turn_if_stuck(enemy: Enemy, step: float) -> None:
    """A swerve can lead square into an obstacle, with the hero still in sight."""
    if length(enemy.moved_x, enemy.moved_y) < _STUCK * step:
        enemy.side = -enemy.side


@rule
def wish_of(
    enemy: Enemy, distance: float, x: float, y: float, params: Params
) -> tuple[float, float]:
    """Its move as a share of its speed, if the hero is in sight along (x, y)."""
    behaviour, reach = params.behaviours[enemy.behaviour], range_of(enemy, params)
    if distance < min(behaviour.keeps_off, _CLOSE * reach):
        return -x * behaviour.retreat, -y * behaviour.retreat
    if distance <= _CLOSE * reach:
        return 0.0, 0.0
    if distance <= _STRAIGHT_WITHIN * reach:
        return x, y
    return rotate(x, y, behaviour.swerve_x, behaviour.swerve_y * enemy.side)


@rule
def path_of(world: World, enemy: Enemy) -> tuple[float, float]:
    grid = world.grid
    x, y = centre_of(grid, downhill(world.to_hero, grid, cell_under(grid, enemy.x, enemy.y), BLOCK))
    _, x, y = polar(x * TILE - enemy.x, y * TILE - enemy.y)
    return x, y


@rule
def move_enemy(world: World, enemy: Enemy, dx: float, dy: float, params: Params) -> None:
    kind = params.kinds[enemy.kind]
    for i in range(world.enemy_count):
        dx, dy = around(enemy, world.enemies[i], dx, dy, _JOSTLE * kind.give)
    dx, dy = around(enemy, world.hero, dx, dy, _JOSTLE * kind.give)
    if kind.flies:
        x, y = within_edges(enemy.x + dx, enemy.y + dy, enemy.radius)
    else:
        x, y = walked(world.grid, enemy.x, enemy.y, dx, dy, enemy.radius)
    move_to(enemy, x, y)
