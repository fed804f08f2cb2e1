"""Rearranging a world that was just reset, as a scene says."""

import numpy as np

from suave_env.kit import per_tick, to_ticks
from suave_env.kit import ConfigKeyError, Key, index_in, not_allowed
from suave_env.kit import live
from suave_env.kit import clamp, polar
from suave_env.kit import check_at_most
from suave_env.engine.scenes import MaybePlaced, fill_given, set_hp
from suave_env.games.suave.config import SuaveConfig
from suave_env.games.suave.params import Params
from suave_env.games.suave.rules.enemies import charge, in_combat
from suave_env.games.suave.rules.projectiles import add_projectile
from suave_env.games.suave.rules.spawns import add_enemy, clear_enemies, find_room, spawn_enemies
from suave_env.games.suave.scenes.keys import EnemyScene, PlayerScene, ProjectileScene, Scene
from suave_env.games.suave.world import MAX_PROJECTILES, NO_KIND, World


def set_scene(
    world: World, params: Params, config: SuaveConfig, seed: np.uint64, scene: Scene
) -> None:
    start = world.player.x, world.player.y
    _set_player(world, params, scene.player)
    if scene.enemies is None:
        if (world.player.x, world.player.y) != start:  # or they would land just where they are
            spawn_enemies(world, params, seed)
    elif not scene.enemies:
        raise ConfigKeyError(("enemies",), "a scene needs an enemy, or it is won before it starts")
    else:
        clear_enemies(world, seed)
        for index, enemy in enumerate(scene.enemies):
            _add_enemy(world, params, config, seed, enemy, ("enemies", index))
    if scene.enemies or scene.projectiles:  # the config has checked the level's own
        _check_pool(world, config, len(scene.projectiles))
    for index, shot in enumerate(scene.projectiles):
        _add_projectile(world, params, config, shot, ("projectiles", index))


def _set_player(world: World, params: Params, given: PlayerScene) -> None:
    player = world.player
    check_at_most(("player", "hp"), given.hp, params.player_hp, "the config's player.hp")
    fill_given(player, hp=given.hp)
    player.x, player.y = _place(given, (player.x, player.y), player.radius, params, ("player",))
    _, player.aim_x, player.aim_y = polar(given.aim_x, given.aim_y)
    player.bonus = world.stats.peak_bonus = given.bonus
    player.invincible_ticks = to_ticks(given.invincible)
    player.parry_cooldown_ticks = to_ticks(given.parry_cooldown)
    player.swing_cooldown_ticks = to_ticks(given.swing_cooldown)
    player.dash_cooldown_ticks = to_ticks(given.dash_cooldown)


def _add_enemy(
    world: World, params: Params, config: SuaveConfig, seed: np.uint64, given: EnemyScene, key: Key
) -> None:
    kind = params.roster[0] if given.kind is None else _kind_index(config, given.kind, key)
    traits = params.kinds[kind]
    room = find_room(world, traits, params) if None in (given.x, given.y) else (0.0, 0.0)
    enemy = add_enemy(world, kind, *_place(given, room, traits.radius, params, key), params, seed)
    world.total_enemy_hp += (given.hp or enemy.hp) - enemy.hp
    set_hp(enemy, given.hp)
    if given.fire_delay is not None:
        charge(enemy, traits, to_ticks(given.fire_delay))
    if given.fire_in is not None:
        enemy.fire_in_ticks = to_ticks(given.fire_in)
        enemy.winding_up = enemy.fire_in_ticks <= params.windup_ticks and not given.frozen
    enemy.frozen = given.frozen
    enemy.alert_ticks = params.calm_ticks if given.alerted else 0
    world.enemies_in_combat += int(in_combat(enemy))


def _add_projectile(
    world: World, params: Params, config: SuaveConfig, given: ProjectileScene, key: Key
) -> None:
    x, y = _place(given, (0.0, 0.0), 0.0, params, key)
    kind = NO_KIND if given.kind is None else _kind_index(config, given.kind, key)
    add_projectile(
        world, x, y, per_tick(given.vx), per_tick(given.vy), given.radius, given.dmg, kind
    )
    world.projectiles[world.projectile_count - 1].settled = not given.can_pay


def _place(
    given: MaybePlaced, default: tuple[float, float], radius: float, params: Params, key: Key
) -> tuple[float, float]:
    """Where a thing goes. A body that overlaps a wall is moved just inside it."""

    def along(axis: str, value: float | None, fallback: float, extent: float) -> float:
        if value is not None and not 0 <= value <= extent:
            raise not_allowed((*key, axis), value, f"inside the arena, from 0 to {extent:g}")
        return clamp(fallback if value is None else value, radius, extent - radius)

    x = along("x", given.x, default[0], params.width)
    return x, along("y", given.y, default[1], params.height)


def _kind_index(config: SuaveConfig, name: str, key: Key) -> int:
    return index_in(config.enemies, name, (*key, "kind"))


def _check_pool(world: World, config: SuaveConfig, projectiles: int) -> None:
    kinds = list(config.enemies.values())
    enemies = live(world.enemies, world.enemy_count)
    fired = sum(
        kinds[each.kind].shots_in_flight(config.arena) for each in enemies if not each.frozen
    )
    if projectiles + fired > MAX_PROJECTILES:
        raise ConfigKeyError(
            ("projectiles",),
            f"{projectiles} given and up to {fired} fired pass the limit of {MAX_PROJECTILES}",
        )
