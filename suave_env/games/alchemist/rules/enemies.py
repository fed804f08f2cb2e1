"""Enemies appear, move, fire and die. Those far off the screen wait."""

from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.rules.behaviours import march, move_enemy, run_king
from suave_env.games.alchemist.rules.goals import meet_goal
from suave_env.games.alchemist.rules.projectiles import fire
from suave_env.games.alchemist.settings import (
    AHEAD,
    AIMED_SHOTS,
    BOMBS,
    MAX_SEGMENTS,
    NOTHING,
    EnemyKind,
)
from suave_env.games.alchemist.terrain import STOPS_SHOTS, side_of
from suave_env.games.alchemist.world import HEIGHT, NO_GOAL, Enemy, Event, World
from suave_env.kit import emit, polar, randint, rule, seed_rng, take_out, wipe
from suave_env.parts.tiles import NO_CELL, trace

AWAKE_ACROSS, AWAKE_DOWN = 18.0, 12.0

_BOMB_WITHIN = 1.5  # tiles to either side of the player
_BOMB_FROM = 9.0  # tiles above him


@rule
def add_enemy(world: World, number: int, x: float, y: float, params: Params) -> Enemy:
    """There is always room: maps, scenes and hordes are all held to `MAX_ENEMIES`."""
    enemy, kind = world.enemies[world.enemy_count], params.enemies[number]
    wipe(enemy)
    seed_rng(enemy.rng, world.seed, world.segment + MAX_SEGMENTS * world.spawned)
    enemy.kind, enemy.goal, enemy.hp, enemy.max_hp = number, NO_GOAL, kind.hp, kind.hp
    enemy.x, enemy.y, enemy.home.x, enemy.home.y = x, y, x, y
    enemy.facing = side_of(world.player.x - x)
    enemy.pace_ticks = randint(enemy.rng, 1, kind.walk_time)
    enemy.fire_ticks = randint(enemy.rng, kind.windup + 1, kind.fire_period)
    world.enemy_count += 1
    world.spawned += 1
    return enemy


@rule
def run_enemies(world: World, params: Params) -> None:
    player = world.player
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        is_near = abs(enemy.x - player.x) < AWAKE_ACROSS and abs(enemy.y - player.y) < AWAKE_DOWN
        enemy.vx = enemy.vy = 0.0
        enemy.flinch_ticks = max(0, enemy.flinch_ticks - 1)
        is_awake = is_near or enemy.marching or params.enemies[enemy.kind].is_king
        if is_awake and not enemy.frozen and enemy.hp > 0.0:
            run_enemy(world, enemy, params)
            enemy.x, enemy.y = enemy.x + enemy.vx, enemy.y + enemy.vy


@rule
def run_enemy(world: World, enemy: Enemy, params: Params) -> None:
    kind = params.enemies[enemy.kind]
    if kind.is_king:
        run_king(world, enemy, params)
    elif enemy.marching:
        march(world, enemy, params)
    else:
        if kind.fires.id != NOTHING:
            run_weapon(world, enemy, params)
        if enemy.flinch_ticks == 0 and not is_winding_up(enemy, kind):
            move_enemy(world, enemy, params)


@rule
def is_winding_up(enemy: Enemy, kind: EnemyKind) -> bool:
    return kind.fires.id != NOTHING and not enemy.marching and enemy.fire_ticks <= kind.windup


@rule
def run_weapon(world: World, enemy: Enemy, params: Params) -> None:
    kind, player = params.enemies[enemy.kind], world.player
    y = enemy.y - 0.5 * min(kind.height, 1.0)
    dx, dy = player.x - enemy.x, player.y - 0.5 * HEIGHT - y
    if enemy.fire_ticks == kind.windup + 1:
        if not has_target(world, enemy.x, y, dx, dy, kind):
            return
        enemy.facing = side_of(dx)
        emit(world, Event.WINDUP, enemy.x, y, kind.shot_damage)
    enemy.fire_ticks -= 1
    if enemy.fire_ticks <= 0:
        enemy.fire_ticks, (_, x_way, y_way) = kind.fire_period, polar(dx, dy)
        if kind.fires.id != AIMED_SHOTS:
            x_way, y_way = enemy.facing if kind.fires.id == AHEAD else 0.0, 0.0
        fire(world, enemy, y, x_way, y_way, params)


@rule
def has_target(world: World, x: float, y: float, dx: float, dy: float, kind: EnemyKind) -> bool:
    if kind.fires.id == AHEAD:
        return abs(dx) <= kind.sight
    if kind.fires.id == BOMBS:
        return abs(dx) <= _BOMB_WITHIN and 0.0 < dy <= _BOMB_FROM
    is_near = dx * dx + dy * dy <= kind.sight * kind.sight
    return is_near and trace(world.grid, x, y, dx, dy, STOPS_SHOTS)[1] == NO_CELL


@rule
def remove_dead_enemies(world: World) -> None:
    for i in range(world.enemy_count - 1, -1, -1):
        enemy = world.enemies[i]
        if enemy.hp == 0.0:
            meet_goal(world, enemy.goal)
            world.stats.kills += 1
            emit(world, Event.KILL, enemy.x, enemy.y, enemy.kind)
            world.enemy_count = take_out(world.enemies, world.enemy_count, i)
