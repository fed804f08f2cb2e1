"""How a level starts."""

from suave_env.games.suave.rules.enemies import reload
from suave_env.games.suave.settings import MAX_ENEMIES, EnemyKind, Params
from suave_env.games.suave.world import Enemy, World
from suave_env.kit import length, randint, rule, seed_rng, uniform

_SPAWN_STREAM = 0
_FIRST_ENEMY_STREAM = 1
_RANDOM_TRIES = 64


@rule
def reset(world: World, params: Params) -> None:
    world.wave = 1
    spawn_player(world, params)
    spawn_enemies(world, params)
    count_enemy_hp(world, params)


@rule
def spawn_player(world: World, params: Params) -> None:
    player = world.player
    player.x, player.y = params.arena.width / 2.0, params.arena.height / 2.0
    player.radius, player.hp = params.player.radius, params.player.hp
    player.aim_x = player.swing_x = player.dash_x = 1.0


@rule
def clear_enemies(world: World) -> None:
    world.enemy_count = world.enemies_in_combat = 0
    world.top_enemy_speed = world.top_enemy_radius = 0.0
    seed_rng(world.spawns, world.seed, _SPAWN_STREAM)


@rule
def spawn_enemies(world: World, params: Params) -> None:
    """Spawn one of each listed kind while the count allows, and the rest at random."""
    clear_enemies(world)
    count = randint(world.spawns, params.level.count[0], params.level.count[1])
    first = randint(world.spawns, 0, params.level.distinct_kinds - 1)
    for i in range(count):
        listed = randint(world.spawns, 0, params.level.enemies.length - 1)
        if i < params.level.distinct_kinds:
            listed = (first + i) % params.level.distinct_kinds
        kind = params.level.roster[listed]
        x, y = find_spawn_point(world, params.enemies[kind], params)
        enemy = add_enemy(world, kind, x, y, params)
        stagger(enemy, (i + uniform(world.spawns, 0.0, 1.0)) / count, params)


@rule
def add_enemy(world: World, kind: int, x: float, y: float, params: Params) -> Enemy:
    enemy, earlier = world.enemies[world.enemy_count], (world.wave - 1) * MAX_ENEMIES
    enemy.x, enemy.y = x, y
    enemy.wander_ticks = enemy.arrives_in_ticks = 0
    enemy.wander_x = enemy.wander_y = 0.0
    enemy.struck = enemy.frozen = False
    seed_rng(enemy.rng, world.seed, _FIRST_ENEMY_STREAM + earlier + world.enemy_count)
    set_kind(world, enemy, kind, params)
    world.enemy_count += 1
    return enemy


@rule
def set_kind(world: World, enemy: Enemy, kind: int, params: Params) -> None:
    traits = params.enemies[kind]
    enemy.kind, enemy.radius, enemy.clearance = kind, traits.radius, 0.0
    enemy.hp = enemy.max_hp = traits.hp
    enemy.alert_ticks = enemy.volleys_fired = 0
    enemy.aim_x, enemy.aim_y, enemy.mirrored = 1.0, 0.0, False
    reload(enemy, traits)
    world.top_enemy_speed = max(world.top_enemy_speed, traits.speed)
    world.top_enemy_radius = max(world.top_enemy_radius, traits.radius)


@rule
def count_enemy_hp(world: World, params: Params) -> None:
    world.total_enemy_hp = 0
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        world.total_enemy_hp += enemy.hp + params.enemies[enemy.kind].later_hp
    for later in range(world.wave - 1, params.level.wave_count - 1):
        listed = params.level.later_waves[later].enemies
        for i in range(listed.length):
            kind = params.enemies[listed.ids[i]]
            world.total_enemy_hp += kind.hp + kind.later_hp


@rule
def stagger(enemy: Enemy, share: float, params: Params) -> None:
    """Start an enemy partway through its first fire delay, so that enemies do not fire together."""
    enemy.fire_in_ticks -= int(share * max(0, enemy.fire_delay_ticks - params.behaviour.windup))


@rule
def find_spawn_point(world: World, kind: EnemyKind, params: Params) -> tuple[float, float]:
    """A free spot out of firing range of the player, or else the farthest free spot."""
    for _ in range(_RANDOM_TRIES):
        x = uniform(world.spawns, kind.radius, params.arena.width - kind.radius)
        y = uniform(world.spawns, kind.radius, params.arena.height - kind.radius)
        distance = length(x - world.player.x, y - world.player.y)
        if distance > kind.range and is_free(world, x, y, kind.radius):
            return x, y
    return farthest_spawn_point(world, kind.radius, params)


@rule
def farthest_spawn_point(world: World, radius: float, params: Params) -> tuple[float, float]:
    width, height = params.arena.width - 2.0 * radius, params.arena.height - 2.0 * radius
    pitch = params.arena.spawn_pitch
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
