"""Enemies pour in from the edges, group by group, and the boss comes when they are dead."""

from suave_env.games.oblivion.arena import HEIGHT, WIDTH, within_edges
from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.world import MAX_ENEMIES, Enemy, Event, World
from suave_env.kit import emit, length, randint, random_share, rule, seed_rng, uniform, wipe

FIRST_ENEMY_STREAM = 3


@rule
def send_wave(world: World, params: Params) -> None:
    world.group_ticks = max(0, world.group_ticks - 1)
    coming, is_empty = 0, world.enemy_count == 0
    if world.waiting > 0 and (world.group_ticks == 0 or is_empty):
        coming = min(params.group, world.waiting, MAX_ENEMIES - world.enemy_count)
        world.waiting, world.group_ticks = world.waiting - coming, params.interval_ticks
    is_boss = coming == 0 and is_empty and world.boss_waiting
    for _ in range(1 if is_boss else coming):
        send_enemy(world, is_boss, params)


@rule
def send_enemy(world: World, is_boss: bool, params: Params) -> None:
    kind = params.boss if is_boss else params.roster[world.sent % params.roster_length]
    x, y = place_on_edge(world, params.kinds[kind].radius, params)
    enemy = add_enemy(world, kind, x, y, params)
    enemy.is_boss = is_boss
    enemy.emerge_ticks = params.boss_emerge_ticks if is_boss else params.emerge_ticks
    world.boss_waiting &= not is_boss
    emit(world, Event.BOSS if is_boss else Event.APPEAR, x, y, enemy.hp)


@rule
def place_on_edge(world: World, radius: float, params: Params) -> tuple[float, float]:
    """Anywhere along the edges. One too near the hero is swapped for a farther one opposite."""
    along = uniform(world.spawns, 0.0, WIDTH + HEIGHT)
    x, y = (along, 0.0) if along < WIDTH else (0.0, along - WIDTH)
    x, y = within_edges(x, y, radius)
    if random_share(world.spawns) < 0.5:
        x, y = WIDTH - x, HEIGHT - y
    opposite = length(WIDTH - x - world.hero.x, HEIGHT - y - world.hero.y)
    if length(x - world.hero.x, y - world.hero.y) < min(params.keep_off, opposite):
        x, y = WIDTH - x, HEIGHT - y
    return x, y


@rule
def add_enemy(world: World, kind: int, x: float, y: float, params: Params) -> Enemy:
    enemy, traits = world.enemies[world.enemy_count], params.kinds[kind]
    wipe(enemy)
    seed_rng(enemy.choices, world.seed, FIRST_ENEMY_STREAM + world.sent)
    enemy.kind, enemy.x, enemy.y, enemy.radius = kind, x, y, traits.radius
    enemy.hp = enemy.max_hp = traits.hp
    enemy.speed = uniform(enemy.choices, traits.slowest, traits.fastest)
    choose_behaviour(enemy, params)
    world.enemy_count += 1
    world.sent += 1
    return enemy


@rule
def choose_behaviour(enemy: Enemy, params: Params) -> None:
    kind = params.kinds[enemy.kind]
    enemy.behaviour = kind.behaviours[randint(enemy.choices, 0, kind.behaviour_count - 1)]
    enemy.side = 1.0 if random_share(enemy.choices) < 0.5 else -1.0
