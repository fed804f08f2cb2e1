"""What is special about Oblivion's scenes. The fields in `world.py` give their keys."""

from typing import Annotated, Any

from pydantic import Field

from suave_env import kit
from suave_env.games.oblivion import arena
from suave_env.games.oblivion.arena import BLOCK, COLUMNS, ROWS, TILE
from suave_env.games.oblivion.rules.player import equip
from suave_env.games.oblivion.rules.waves import add_enemy
from suave_env.games.oblivion.rules.weapons import add_shot
from suave_env.games.oblivion.settings import BASIC_UPGRADES, MAX_ENEMIES, UPGRADES, Config, Params
from suave_env.games.oblivion.world import NO_BOSS, Enemy, World
from suave_env.kit import ConfigKeyError, Given, assign, key_of, live
from suave_env.parts.scenes import Placed, assign_enemy, check_at_most, threat_values
from suave_env.parts.tiles import on_map

Tile = tuple[Annotated[int, kit.whole(0, COLUMNS - 1)], Annotated[int, kit.whole(0, ROWS - 1)]]


class BlowScene(Placed):
    lands_in: kit.Required[kit.TimeLimit]


class EnemyScene(Enemy):
    blow: BlowScene | None  # type: ignore[assignment]


class Scene(World):
    obstacles: Annotated[tuple[Tile, ...], Field(max_length=COLUMNS * ROWS)] | None
    enemies: Annotated[kit.Array[EnemyScene], kit.Pool(MAX_ENEMIES, "enemy_count")]  # type: ignore[assignment]


def set_scene(world: World, params: Params, config: Config, scene: Given) -> None:
    if scene.boss_waiting and params.level.boss.id == NO_BOSS:
        raise ConfigKeyError(("boss_waiting",), "this level has no boss")
    if any(enemy.is_boss for enemy in scene.enemies or ()):
        world.boss_waiting = False
    assign(world, scene, but=["player", "enemies", "shots"])
    if scene.obstacles is not None:
        _set_obstacles(world, scene.obstacles)
    _set_player(world, params, scene.player)
    if scene.enemies is not None:
        _set_enemies(world, params, scene.enemies)
    for given in (*(scene.projectiles or ()), *(scene.shots or ())):
        on_map(world.grid, given.x, given.y, key_of(given), BLOCK, TILE)
    for given in scene.shots or ():
        assign(add_shot(world, 0.0, 0.0, 0.0, params), given)


def describe(world: World, config: Config) -> dict[str, Any]:
    scene = kit.describe(world, Scene, config)
    for index, enemy in enumerate(live(world.enemies, world.enemy_count)):
        lands_in = kit.to_seconds(enemy.windup_ticks)
        blow = kit.describe(enemy.blow, Placed, config) | {"lands_in": lands_in}
        scene["enemies"][index]["blow"] = blow if lands_in else None
    scene["hero"]["upgrades"] = picks_in(world)
    return {"obstacles": arena.obstacles_in(world.grid), **scene}


def picks_in(world: Any) -> dict[str, int]:
    """The player's picks of each upgrade. Attack upgrades are listed only if in play."""
    picks = zip(UPGRADES, world["player"]["upgrades"].tolist(), strict=True)
    named = UPGRADES if world["has_attack_upgrades"] else BASIC_UPGRADES
    return {name: count for name, count in picks if count or name in named}


def checksum_values(world: World) -> list[float]:
    player = world.player
    own = [player.x, player.y, player.hp, player.energy, world.score, world.waiting]
    return own + threat_values(world)


def _set_obstacles(world: World, tiles: tuple[Tile, ...]) -> None:
    arena.clear_arena(world.grid)
    for index, (column, row) in enumerate(tiles):
        if column in (0, COLUMNS - 1) or row in (0, ROWS - 1):
            wanted = "off the outermost tiles, where enemies appear"
            raise kit.not_allowed(("obstacles", index), [column, row], wanted)
        arena.fill_tiles(world.grid, column, row, column + 1, row + 1, BLOCK)


def _set_player(world: World, params: Params, given: Given) -> None:
    player = world.player
    if given.upgrades is not None:
        player.upgrades = given.upgrades
        equip(player, 0, params)
    check_at_most(given, "hp", player.max_hp, "for this hero")
    check_at_most(given, "energy", params.player_class.energy, "for this hero")
    assign(player, given)
    _settle(world, player, key_of(given), flies=False)
    _, player.aim_x, player.aim_y = kit.polar(player.aim_x, player.aim_y)


def _set_enemies(world: World, params: Params, enemies: list[Given]) -> None:
    if sum(bool(given.is_boss) for given in enemies) > 1:
        raise ConfigKeyError(("enemies",), "only one can be the boss")
    world.enemy_count = world.sent = 0
    for given in enemies:
        kind = params.level.enemies.ids[0] if given.kind is None else given.kind
        enemy = add_enemy(world, kind, given.x, given.y, params)
        assign_enemy(enemy, given)
        _settle(world, enemy, key_of(given), params.enemies[kind].flies)
        if blow := given.blow:
            on_map(world.grid, blow.x, blow.y, key_of(blow), side=TILE)
            enemy.windup_ticks = blow.lands_in
    world.sent = max(world.sent, params.level.count - world.waiting)


def _settle(world: World, body: Any, key: kit.Key, flies: bool) -> None:
    """Move a body that overlaps an obstacle or an edge just clear of it."""
    x, y = on_map(world.grid, float(body.x), float(body.y), key, 0 if flies else BLOCK, TILE)
    if flies:
        body.x, body.y = arena.within_edges(x, y, body.radius)
    else:
        body.x, body.y = arena.walked(world.grid, x, y, 0.0, 0.0, body.radius)
