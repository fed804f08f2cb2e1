"""How a wave starts."""

import numpy as np

from suave_env.games.oblivion.arena import HEIGHT, WIDTH, raise_obstacles
from suave_env.games.oblivion.params import NO_BOSS, Params
from suave_env.games.oblivion.rules.hero import equip
from suave_env.games.oblivion.rules.waves import FIRST_ENEMY_STREAM, send_wave
from suave_env.games.oblivion.world import UPGRADES, Hero, World
from suave_env.kit import rule, seed_rng, wipe
from suave_env.parts.tiles import NO_CELL

_ARENA_STREAM, _SPAWN_STREAM, _ROLL_STREAM = range(FIRST_ENEMY_STREAM)


@rule
def reset(world: World, params: Params, seed: np.uint64) -> None:
    world.ticks_left, world.elapsed_ticks, world.seed = params.time_limit_ticks, 0, seed
    world.score, world.seconds_before = params.typical_score, params.typical_seconds
    wipe(world.ledger)
    seed_rng(world.spawns, seed, _ARENA_STREAM)
    raise_obstacles(world.grid, world.spawns, params.obstacles)
    seed_rng(world.spawns, seed, _SPAWN_STREAM)
    seed_rng(world.rolls, seed, _ROLL_STREAM)
    place_hero(world.hero, params)
    world.hero_cell = NO_CELL
    world.enemy_count = world.shot_count = world.shots_fired = world.orb_count = 0
    world.sent, world.waiting, world.group_ticks = 0, params.enemy_total, 0
    world.boss_waiting, world.enraged = params.boss != NO_BOSS, False
    world.ring_ticks = params.ring_ticks
    send_wave(world, params)
    world.event_count = 0


@rule
def place_hero(hero: Hero, params: Params) -> None:
    wipe(hero)
    hero.x, hero.y, hero.radius, hero.aim_x = WIDTH / 2, HEIGHT / 2, params.hero_radius, 1.0
    for upgrade in range(len(UPGRADES)):
        hero.upgrades[upgrade] = params.typical_upgrades[upgrade]
    equip(hero, params.typical_unspent, params)
