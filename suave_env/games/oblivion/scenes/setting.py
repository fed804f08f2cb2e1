"""Rearranging a world that was just reset, as a scene or a carry says."""

from collections.abc import Mapping

import numpy as np

from suave_env.engine.scenes import Placed, fill_given, on_map, set_hp, ticks_if_given
from suave_env.games.oblivion.arena import (
    BLOCK,
    COLUMNS,
    ROWS,
    TILE,
    clear_arena,
    pave,
    walked,
    within_edges,
)
from suave_env.games.oblivion.config import OblivionConfig
from suave_env.games.oblivion.params import NO_BOSS, Params
from suave_env.games.oblivion.rules.hero import equip
from suave_env.games.oblivion.rules.waves import add_enemy
from suave_env.games.oblivion.rules.weapons import add_shot
from suave_env.games.oblivion.scenes.keys import EnemyScene, HeroScene, Scene, ShotScene
from suave_env.games.oblivion.sections import Carry
from suave_env.games.oblivion.world import SLOTS, UPGRADES, Hero, World
from suave_env.kit import (
    ConfigKeyError,
    Key,
    check_at_most,
    fill,
    index_in,
    not_allowed,
    per_tick,
    polar,
    to_ticks,
)


def give_carry(world: World, params: Params, carry: Carry) -> None:
    world.score, world.seconds_before = carry.score, carry.time
    _upgrade(world.hero, carry.upgrades, carry.unspent, params)


def set_scene(
    world: World, params: Params, config: OblivionConfig, seed: np.uint64, scene: Scene
) -> None:
    _set_wave(world, params, scene)
    if scene.obstacles is not None:
        _set_obstacles(world, scene.obstacles)
    _set_hero(world, params, scene.hero)
    if scene.enemies is not None:
        _set_enemies(world, params, config, scene.enemies)
    for index, orb in enumerate(scene.orbs):
        x, y = on_map(world.grid, orb.x, orb.y, ("orbs", index), BLOCK, TILE)
        fill(world.orbs[index], x=x, y=y, vx=per_tick(orb.vx), vy=per_tick(orb.vy))
    world.orb_count = len(scene.orbs)
    for index, shot in enumerate(scene.shots):
        _add_shot(world, params, shot, ("shots", index))


def _upgrade(hero: Hero, upgrades: Mapping[str, int], unspent: int, params: Params) -> None:
    fill(hero, upgrades=[upgrades.get(name, 0) for name in UPGRADES])
    equip(hero, unspent, params)


def _set_wave(world: World, params: Params, scene: Scene) -> None:
    if scene.boss_waiting and params.boss == NO_BOSS:
        raise ConfigKeyError(("boss_waiting",), "this level has no boss")
    if any(enemy.boss for enemy in scene.enemies or ()):
        world.boss_waiting = False
    fill_given(
        world,
        waiting=scene.waiting,
        group_ticks=ticks_if_given(scene.next_group_in),
        boss_waiting=scene.boss_waiting,
        ring_ticks=ticks_if_given(scene.ring_in),
        score=scene.score,
        elapsed_ticks=to_ticks(scene.elapsed),
    )


def _set_obstacles(world: World, tiles: tuple[tuple[int, int], ...]) -> None:
    clear_arena(world.grid)
    for index, (column, row) in enumerate(tiles):
        if column in (0, COLUMNS - 1) or row in (0, ROWS - 1):
            wanted = "off the outermost tiles, where enemies appear"
            raise not_allowed(("obstacles", index), [column, row], wanted)
        pave(world.grid, column, row, column + 1, row + 1, BLOCK)


def _standing(
    world: World, given: HeroScene | Placed, radius: float, key: Key
) -> tuple[float, float]:
    """A body that overlaps an obstacle or an edge is moved just clear of it."""
    x, y = on_map(world.grid, given.x, given.y, key, BLOCK, TILE)
    return walked(world.grid, x, y, 0.0, 0.0, radius)


def _set_hero(world: World, params: Params, given: HeroScene) -> None:
    hero = world.hero
    if given.upgrades is not None:
        _upgrade(hero, given.upgrades, 0, params)
    check_at_most(("hero", "hp"), given.hp, hero.max_hp, "for this hero")
    check_at_most(("hero", "energy"), given.energy, params.hero_energy, "for this hero")
    fill_given(hero, hp=given.hp, energy=given.energy)
    hero.x, hero.y = _standing(world, given, hero.radius, ("hero",))
    _, hero.aim_x, hero.aim_y = polar(given.aim_x, given.aim_y)
    hero.cooldown_ticks, hero.shield_ticks = to_ticks(given.attack_in), to_ticks(given.shield)
    fill(hero, ability_ticks=[to_ticks(given.cooldowns.get(slot, 0.0)) for slot in SLOTS])


def _set_enemies(
    world: World, params: Params, config: OblivionConfig, enemies: tuple[EnemyScene, ...]
) -> None:
    if sum(enemy.boss for enemy in enemies) > 1:
        raise ConfigKeyError(("enemies",), "only one can be the boss")
    world.enemy_count = world.sent = 0
    for index, given in enumerate(enemies):
        _add_enemy(world, params, config, given, ("enemies", index))
    world.sent = max(world.sent, params.enemy_total - world.waiting)


def _add_enemy(
    world: World, params: Params, config: OblivionConfig, given: EnemyScene, key: Key
) -> None:
    kind = params.roster[0]
    if given.kind is not None:
        kind = index_in(config.enemies, given.kind, (*key, "kind"))
    radius = params.kinds[kind].radius
    if params.kinds[kind].flies:
        x, y = within_edges(*on_map(world.grid, given.x, given.y, key, side=TILE), radius)
    else:
        x, y = _standing(world, given, radius, key)
    enemy = add_enemy(world, kind, x, y, params)
    if given.behaviour is not None:
        names = config.behaviours
        enemy.behaviour = index_in(names, given.behaviour, (*key, "behaviour"), "behaviour")
    set_hp(enemy, given.hp)
    if given.speed is not None:
        enemy.speed = per_tick(given.speed)
    if blow := given.blow:
        enemy.blow.x, enemy.blow.y = on_map(world.grid, blow.x, blow.y, (*key, "blow"), side=TILE)
        enemy.windup_ticks = to_ticks(blow.lands_in)
    enemy.is_boss, enemy.frozen = given.boss, given.frozen
    enemy.emerge_ticks, enemy.rest_ticks = to_ticks(given.emerges_in), to_ticks(given.rests_for)


def _add_shot(world: World, params: Params, given: ShotScene, key: Key) -> None:
    x, y = on_map(world.grid, given.x, given.y, key, BLOCK, TILE)
    shot = add_shot(world, x, y, per_tick(given.vx), per_tick(given.vy), params)
    fill_given(shot, damage=given.damage, range_left=given.range_left, pierce=given.pierce)
