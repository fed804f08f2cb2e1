"""How a wave starts and goes on: groups of enemies come from the edges, and then the boss."""

from suave_env.games.oblivion.arena import HEIGHT, WIDTH, place_obstacles, within_edges
from suave_env.games.oblivion.rules.player import place_player
from suave_env.games.oblivion.settings import MAX_ENEMIES, Params
from suave_env.games.oblivion.world import NO_BOSS, Enemy, Event, World
from suave_env.kit import emit, length, randint, rule, seed_rng, uniform, wipe
from suave_env.parts.tiles import NO_CELL

_ARENA_RNG, _SPAWN_RNG, _DAMAGE_RNG, _FIRST_ENEMY_RNG = range(4)


@rule
def reset(world: World, params: Params) -> None:
    level = params.level
    world.score, world.seconds_before = level.carry.score, level.carry.time
    seed_rng(world.spawn_rng, world.seed, _ARENA_RNG)
    place_obstacles(world.grid, world.spawn_rng, level.obstacles)
    seed_rng(world.spawn_rng, world.seed, _SPAWN_RNG)
    seed_rng(world.damage_rng, world.seed, _DAMAGE_RNG)
    place_player(world.player, params)
    world.has_attack_upgrades = params.upgrades.change_attacks
    world.player_cell, world.ring_ticks = NO_CELL, params.boss.ring_every
    world.waiting, world.boss_waiting = level.count, level.boss.id != NO_BOSS
    send_wave(world, params)
    world.event_count = 0  # the first group is there from the start


@rule
def send_wave(world: World, params: Params) -> None:
    coming, is_empty = 0, world.enemy_count == 0
    if world.waiting > 0 and (world.group_ticks == 0 or is_empty):
        coming = min(params.level.group, world.waiting, MAX_ENEMIES - world.enemy_count)
        world.waiting, world.group_ticks = world.waiting - coming, params.level.interval
    is_boss = coming == 0 and is_empty and world.boss_waiting
    for _ in range(1 if is_boss else coming):
        send_enemy(world, is_boss, params)


@rule
def send_enemy(world: World, is_boss: bool, params: Params) -> None:
    listed = params.level.enemies
    kind = params.level.boss.id if is_boss else listed.ids[world.sent % listed.length]
    x, y = place_on_edge(world, params.enemies[kind].radius, params)
    enemy = add_enemy(world, kind, x, y, params)
    enemy.is_boss = is_boss
    enemy.emerge_ticks = params.boss.emerge if is_boss else params.waves.emerge
    world.boss_waiting &= not is_boss
    emit(world, Event.BOSS if is_boss else Event.APPEAR, x, y, enemy.hp)


@rule
def place_on_edge(world: World, radius: float, params: Params) -> tuple[float, float]:
    """A random point on an edge, or the opposite point if that one is too near the player."""
    along = uniform(world.spawn_rng, 0.0, WIDTH + HEIGHT)
    x, y = (along, 0.0) if along < WIDTH else (0.0, along - WIDTH)
    x, y = within_edges(x, y, radius)
    if uniform(world.spawn_rng, 0.0, 1.0) < 0.5:
        x, y = WIDTH - x, HEIGHT - y
    opposite = length(WIDTH - x - world.player.x, HEIGHT - y - world.player.y)
    if length(x - world.player.x, y - world.player.y) < min(params.waves.keep_off, opposite):
        x, y = WIDTH - x, HEIGHT - y
    return x, y


@rule
def add_enemy(world: World, kind: int, x: float, y: float, params: Params) -> Enemy:
    enemy, own = world.enemies[world.enemy_count], params.enemies[kind]
    wipe(enemy)
    seed_rng(enemy.rng, world.seed, _FIRST_ENEMY_RNG + world.sent)
    enemy.kind, enemy.x, enemy.y, enemy.radius = kind, x, y, own.radius
    enemy.hp = enemy.max_hp = own.hp
    enemy.speed = uniform(enemy.rng, own.speed[0], own.speed[1])
    choose_behaviour(enemy, params)
    world.enemy_count += 1
    world.sent += 1
    return enemy


@rule
def choose_behaviour(enemy: Enemy, params: Params) -> None:
    listed = params.enemies[enemy.kind].behaviours
    enemy.behaviour = listed.ids[randint(enemy.rng, 0, listed.length - 1)]
    enemy.side = 1.0 if uniform(enemy.rng, 0.0, 1.0) < 0.5 else -1.0
