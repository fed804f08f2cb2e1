"""What is special about Suave's scenes. The fields in `world.py` give their keys."""

from typing import Annotated, Any

from suave_env import kit
from suave_env.games.suave.rules.enemies import charge, in_combat
from suave_env.games.suave.rules.reinforcements import announce_wave
from suave_env.games.suave.rules.spawns import (
    add_enemy,
    clear_enemies,
    count_enemy_hp,
    find_spawn_point,
    spawn_enemies,
)
from suave_env.games.suave.settings import MAX_ENEMIES, MAX_PROJECTILES, Config, Params
from suave_env.games.suave.world import NO_KIND, Enemy, World
from suave_env.kit import ConfigKeyError, Given, assign, live
from suave_env.parts.scenes import check_at_most, threat_values


class EnemyScene(Enemy):
    alerted: kit.Switch


class Scene(World):
    enemies: Annotated[kit.Array[EnemyScene], kit.Pool(MAX_ENEMIES, "enemy_count")]  # type: ignore[assignment]


def set_scene(world: World, params: Params, config: Config, scene: Given) -> None:
    player, start = world.player, (world.player.x, world.player.y)
    check_at_most(scene.player, "hp", params.player.hp, "the config's player.hp")
    check_at_most(scene, "wave", params.level.wave_count, "the level's last")
    assign(world, scene, but=["enemies"])
    player.x, player.y = _place(scene.player, start, player.radius, params)
    _, player.aim_x, player.aim_y = kit.polar(player.aim_x, player.aim_y)
    world.stats.peak_bonus = player.bonus
    if scene.enemies == []:
        raise ConfigKeyError(("enemies",), "a scene needs an enemy, or it is won before it starts")
    if scene.enemies:
        clear_enemies(world)
        for given in scene.enemies:
            _add_enemy(world, params, given)
    elif world.wave > 1:
        clear_enemies(world)
        announce_wave(world, params)
    elif (player.x, player.y) != start:  # or they would land just where they are
        spawn_enemies(world, params)
    count_enemy_hp(world, params)
    if scene.enemies or scene.projectiles:  # the config has checked the level's own
        _check_pool(world, config)
    for index, given in enumerate(scene.projectiles or ()):
        shot = world.projectiles[index]
        shot.x, shot.y = _place(given, (0.0, 0.0), 0.0, params)
        shot.kind = NO_KIND if given.kind is None else given.kind


def describe(world: World, config: Config) -> dict[str, Any]:
    scene = kit.describe(world, Scene, config)
    for index, enemy in enumerate(scene["enemies"]):
        enemy["alerted"] = bool(in_combat(world.enemies[index]))
    return scene


def checksum_values(world: World) -> list[float]:
    player = world.player
    return [player.x, player.y, player.hp, player.bonus, *threat_values(world, "damage")]


def _add_enemy(world: World, params: Params, given: Given) -> None:
    number = params.level.roster[0] if given.kind is None else given.kind
    kind = params.enemies[number]
    room = find_spawn_point(world, kind, params) if None in (given.x, given.y) else (0.0, 0.0)
    enemy = add_enemy(world, number, *_place(given, room, kind.radius, params), params)
    if given.fire_delay_ticks is not None:
        charge(enemy, kind, given.fire_delay_ticks)
    check_at_most(given, "volleys_fired", kind.pattern.volleys - 1, "one less than its volleys")
    assign(enemy, given, but=["x", "y"])
    _, enemy.aim_x, enemy.aim_y = kit.polar(enemy.aim_x, enemy.aim_y)
    enemy.max_hp = max(enemy.hp, kind.hp)
    if given.fire_in_ticks is not None:
        enemy.winding_up = enemy.fire_in_ticks <= params.behaviour.windup and not enemy.frozen
    enemy.winding_up = enemy.winding_up or (enemy.volleys_fired > 0 and not enemy.frozen)
    enemy.alert_ticks = params.behaviour.calm_after if given.alerted else 0
    world.enemies_in_combat += int(in_combat(enemy))


def _place(
    given: Given, default: tuple[float, float], radius: float, params: Params
) -> tuple[float, float]:
    """Where a thing goes. A body that overlaps a wall is moved just inside it."""

    def along(axis: str, value: float | None, fallback: float, extent: float) -> float:
        if value is not None and not 0 <= value <= extent:
            wanted = f"inside the arena, from 0 to {extent:g}"
            raise kit.not_allowed(kit.key_of(given, axis), value, wanted)
        return kit.clamp(fallback if value is None else value, radius, extent - radius)

    x = along("x", given.x, default[0], params.arena.width)
    return x, along("y", given.y, default[1], params.arena.height)


def _check_pool(world: World, config: Config) -> None:
    kinds, enemies = list(config.enemies), live(world.enemies, world.enemy_count)
    fired = sum(config.most_shots(kinds[each.kind]) for each in enemies if not each.frozen)
    if world.projectile_count + fired > MAX_PROJECTILES:
        total = f"{world.projectile_count} given and up to {fired} fired"
        raise ConfigKeyError(("projectiles",), f"{total} pass the limit of {MAX_PROJECTILES}")
    present, radius = [kinds[each.kind] for each in enemies], world.top_enemy_radius
    config.check_waves((), world.wave, present, radius, world.projectile_count)
