"""Setting up an exact situation from plain data."""

from typing import Annotated

import numpy as np
from pydantic import Field

from suave_env.engine.clock import per_tick, to_ticks
from suave_env.engine.config.sections import Key, KeyFaultError, Section, index_in, not_allowed
from suave_env.engine.config.values import (
    MAX_TIMER,
    Coordinate,
    Duration,
    Hp,
    Name,
    Pause,
    Switch,
    TimeLimit,
    number,
    whole,
)
from suave_env.engine.geometry import clamp, polar
from suave_env.games.suave import config as limits
from suave_env.games.suave.config import Radius, SuaveConfig
from suave_env.games.suave.params import Params
from suave_env.games.suave.rules.enemies import charge, in_combat
from suave_env.games.suave.rules.projectiles import add_projectile
from suave_env.games.suave.rules.spawns import add_enemy, clear_enemies, find_room, spawn_enemies
from suave_env.games.suave.world import MAX_ENEMIES, MAX_PROJECTILES, NO_KIND, World

Velocity = Annotated[float, number(-limits.MAX_SPEED - 1, limits.MAX_SPEED + 1)]
Timer = Annotated[float, number(0, MAX_TIMER * limits.MAX_DMG)]


class Placed(Section):
    x: Coordinate | None = None
    y: Coordinate | None = None


class PlayerScene(Placed):
    hp: Hp | None = None
    bonus: Annotated[int, whole(0, 10**15)] = 0
    aim_x: Coordinate = 0.0
    aim_y: Coordinate = 0.0
    invincible: Timer = 0.0
    parry_cooldown: Timer = 0.0
    swing_cooldown: Timer = 0.0
    dash_cooldown: Timer = 0.0


class EnemyScene(Placed):
    kind: Name | None = None
    hp: Hp | None = None
    frozen: Switch = False
    alerted: Switch = False
    fire_delay: Duration | None = None
    fire_in: Pause | None = None


class ProjectileScene(Placed):
    vx: Velocity = 0.0
    vy: Velocity = 0.0
    dmg: Annotated[int, whole(1, limits.MAX_DMG)] = 1
    radius: Radius = 8.0
    kind: Name | None = None
    can_pay: Switch = True


class Scene(Section):
    player: PlayerScene = PlayerScene()
    enemies: Annotated[tuple[EnemyScene, ...], Field(max_length=MAX_ENEMIES)] | None = None
    projectiles: Annotated[tuple[ProjectileScene, ...], Field(max_length=MAX_PROJECTILES)] = ()
    time_left: TimeLimit | None = None


def set_scene(
    world: World, params: Params, config: SuaveConfig, seed: np.uint64, given: object
) -> None:
    scene = Scene.checked(given)
    if scene.time_left is not None:
        world.ticks_left = to_ticks(scene.time_left)
    start = world.player.x, world.player.y
    _set_player(world, params, scene.player)
    if scene.enemies is None:
        if (world.player.x, world.player.y) != start:  # or they would land just where they are
            spawn_enemies(world, params, seed)
    elif not scene.enemies:
        raise KeyFaultError(("enemies",), "a scene needs an enemy, or it is won before it starts")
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
    if given.hp is not None:
        if given.hp > params.player_hp:
            wanted = f"at most the config's player.hp, {params.player_hp}"
            raise not_allowed(("player", "hp"), given.hp, wanted)
        player.hp = given.hp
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
    if given.hp is not None:
        world.total_enemy_hp += given.hp - enemy.hp
        enemy.hp, enemy.max_hp = given.hp, max(given.hp, enemy.max_hp)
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
    given: Placed, default: tuple[float, float], radius: float, params: Params, key: Key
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
    enemies = (world.enemies[i] for i in range(world.enemy_count))
    fired = sum(
        kinds[each.kind].shots_in_flight(config.arena) for each in enemies if not each.frozen
    )
    if projectiles + fired > MAX_PROJECTILES:
        raise KeyFaultError(
            ("projectiles",),
            f"{projectiles} given and up to {fired} fired pass the limit of {MAX_PROJECTILES}",
        )
