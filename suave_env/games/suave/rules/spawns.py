"""How a level starts."""

import numpy as np

from suave_env.kit import rule
from suave_env.kit import length
from suave_env.kit import wipe
from suave_env.kit import randint, random_share, seed_rng, uniform
from suave_env.games.suave.params import Kind, Params
from suave_env.games.suave.rules.enemies import reload
from suave_env.games.suave.world import MAX_KINDS, Enemy, World, spawn_pitch

_SPAWN_STREAM = 0
_FIRST_ENEMY_STREAM = 1
_RANDOM_TRIES = 64


@rule
def reset(world: World, params: Params, seed: np.uint64) -> None:
    world.ticks_left = params.time_limit_ticks
    world.projectile_count = 0
    clear_stats(world)
    spawn_player(world, params)
    spawn_enemies(world, params, seed)


@rule
def clear_stats(world: World) -> None:
    wipe(world.stats)
    wipe(world.paid)
    for kind in range(MAX_KINDS):
        world.damage_from[kind] = 0


@rule
def spawn_player(world: World, params: Params) -> None:
    player = world.player
    wipe(player)
    player.x, player.y = params.width / 2.0, params.height / 2.0
    player.radius, player.hp = params.player_radius, params.player_hp
    player.aim_x = player.swing_x = player.dash_x = 1.0


@rule
def clear_enemies(world: World, seed: np.uint64) -> None:
    world.enemy_count = world.enemies_in_combat = world.total_enemy_hp = 0
    world.top_enemy_speed = world.top_enemy_radius = 0.0
    seed_rng(world.spawns, seed, _SPAWN_STREAM)


@rule
def spawn_enemies(world: World, params: Params, seed: np.uint64) -> None:
    """One of each listed kind while the number allows, and the rest at random."""
    clear_enemies(world, seed)
    count = randint(world.spawns, params.count_low, params.count_high)
    first = randint(world.spawns, 0, params.roster_distinct - 1)
    for i in range(count):
        listed = randint(world.spawns, 0, params.roster_length - 1)
        if i < params.roster_distinct:
            listed = (first + i) % params.roster_distinct
        kind = params.roster[listed]
        x, y = find_room(world, params.kinds[kind], params)
        enemy = add_enemy(world, kind, x, y, params, seed)
        stagger(enemy, (i + random_share(world.spawns)) / count, params)


@rule
def add_enemy(
    world: World, kind: int, x: float, y: float, params: Params, seed: np.uint64
) -> Enemy:
    enemy, traits = world.enemies[world.enemy_count], params.kinds[kind]
    enemy.kind, enemy.x, enemy.y, enemy.radius = kind, x, y, traits.radius
    enemy.hp = enemy.max_hp = traits.hp
    enemy.alert_ticks = enemy.wander_ticks = 0
    enemy.wander_x = enemy.wander_y = enemy.elbow_room = 0.0
    enemy.struck = enemy.frozen = False
    seed_rng(enemy.stream, seed, _FIRST_ENEMY_STREAM + world.enemy_count)
    reload(enemy, traits)
    world.enemy_count += 1
    world.total_enemy_hp += enemy.hp
    world.top_enemy_speed = max(world.top_enemy_speed, traits.speed)
    world.top_enemy_radius = max(world.top_enemy_radius, traits.radius)
    return enemy


@rule
def stagger(enemy: Enemy, share: float, params: Params) -> None:
    """Start partway through the first delay, but before its wind-up."""
    enemy.fire_in_ticks -= int(share * max(0, enemy.fire_delay_ticks - params.windup_ticks))


@rule
def find_room(world: World, kind: Kind, params: Params) -> tuple[float, float]:
    """A free spot out of firing range of the player, or else the farthest free spot."""
    for _ in range(_RANDOM_TRIES):
        x = uniform(world.spawns, kind.radius, params.width - kind.radius)
        y = uniform(world.spawns, kind.radius, params.height - kind.radius)
        distance = length(x - world.player.x, y - world.player.y)
        if distance > kind.range and is_free(world, x, y, kind.radius):
            return x, y
    return farthest_room(world, kind.radius, params)


@rule
def farthest_room(world: World, radius: float, params: Params) -> tuple[float, float]:
    width, height = params.width - 2.0 * radius, params.height - 2.0 * radius
    pitch = spawn_pitch(params.width, params.height)
    columns, rows = int(width / pitch) + 1, int(height / pitch) + 1
    best_x, best_y, farthest = radius, radius, -1.0
    for row in range(rows + 1):
        for column in range(columns + 1):
            x, y = radius + width * (column / columns), radius + height * (row / rows)
            distance = length(x - world.player.x, y - world.player.y)
            if distance > farthest and is_free(world, x, y, radius):
                best_x, best_y, farthest = x, y, distance
    return best_x, best_y


@rule
def is_free(world: World, x: float, y: float, radius: float) -> bool:
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if length(x - enemy.x, y - enemy.y) < radius + enemy.radius:
            return False
    return length(x - world.player.x, y - world.player.y) >= radius + world.player.radius
