"""Alchemist's scenes, carry and checksum. The fields in `world.py` give most of a scene's keys.

What a scene leaves out is as at the segment's checkpoint.
"""

from typing import Annotated, Any

from suave_env import kit
from suave_env.games.alchemist.layouts import Layout, Params
from suave_env.games.alchemist.rules.behaviours import enter_state, state_for
from suave_env.games.alchemist.rules.blocks import add_block
from suave_env.games.alchemist.rules.enemies import add_enemy
from suave_env.games.alchemist.rules.goals import update_goal
from suave_env.games.alchemist.rules.movement import hits_wall, move_down
from suave_env.games.alchemist.rules.progress import enter_segment
from suave_env.games.alchemist.rules.projectiles import open_doors
from suave_env.games.alchemist.settings import FLOATS, MAX_BLOCKS, Carry, Config, Upgrades
from suave_env.games.alchemist.terrain import AIR, FOOTING, OPENS, Mark
from suave_env.games.alchemist.world import BY_NOBODY, HEIGHT, NO_GOAL, Block, King, Player, World
from suave_env.kit import ConfigKeyError, Given, assign, key_of, live
from suave_env.parts.scenes import Placed, assign_enemy, check_at_most, threat_values
from suave_env.parts.tiles import cell_at, centre_of, on_map, rows_of


class PlayerScene(Player):
    upgrades: Upgrades | None  # type: ignore[assignment]


class BlockScene(Block, Placed):
    pass


class Scene(World):
    doors_open: kit.Switch = False
    player: Annotated[PlayerScene, kit.Called("hero")]
    king: King | None  # type: ignore[assignment]
    blocks: Annotated[kit.Array[BlockScene], kit.Pool(MAX_BLOCKS, "block_count")]  # type: ignore[assignment]


def set_scene(world: World, params: Params, config: Config, scene: Given) -> None:
    layout = _set_segment(world, params, scene)
    if scene.player.upgrades is not None:
        _upgrade(world.player, scene.player.upgrades, params)
    for given in scene.blocks or ():
        x, y = on_map(world.grid, given.x, given.y, key_of(given), ~AIR)
        life = given.life or params.block.life[world.player.upgrades.block]
        add_block(world, cell_at(world.grid, x, y), life)
    _set_player(world, params, scene.player)
    if scene.enemies is not None:
        world.enemy_count = world.spawned = 0
        _meet_all(world, layout, Mark.ENEMY)
        for given in scene.enemies:
            _add_enemy(world, params, layout, given)
    assign(world, scene, but=["blocks", "player", "enemies"])
    for given in [*(scene.items or ()), *(scene.shots or ()), *(scene.projectiles or ())]:
        on_map(world.grid, given.x, given.y, key_of(given))
    if scene.items is not None:
        _meet_all(world, layout, Mark.BATTERY)
        for item in live(world.items, world.item_count):
            item.goal = _restore_goal(world, layout, item.mark, item.x, item.y)
    for projectile in live(world.projectiles, world.projectile_count):
        projectile.source = BY_NOBODY
    world.goal, world.event_count = NO_GOAL, 0
    update_goal(world, layout)


def describe(world: World, config: Config) -> dict[str, Any]:
    scene, kinds = kit.describe(world, Scene, config), list(config.enemies.values())
    has_king = any(kinds[each.kind].is_king for each in live(world.enemies, world.enemy_count))
    scene["king"] = kit.describe(world.king, King, config) if has_king else None
    scene["doors_open"] = not (rows_of(world.grid) & OPENS).any()
    scene["hero"]["upgrades"] = upgrades_in(world)
    for index, block in enumerate(scene["blocks"]):
        block["x"], block["y"] = map(float, centre_of(world.grid, world.blocks[index].cell))
    return scene


def checksum_values(world: World) -> list[float]:
    player = world.player
    own = [world.segment, world.unmet, player.x, player.y, player.hp, player.mana, world.deer_hp]
    return own + threat_values(world)


def give_carry(world: World, params: Params, carry: Carry) -> None:
    world.player.hp, world.player.max_hp = carry.hp or carry.max_hp, carry.max_hp
    world.checkpoint_hp, world.checkpoint_max_hp = world.player.hp, carry.max_hp
    _upgrade(world.player, carry.upgrades, params)


def read_carry(world: Any) -> dict[str, Any]:
    player, earned = world["player"], int(world["earns"])
    upgrades = {power: max(count, earned) for power, count in upgrades_in(world).items()}
    return {"hp": max(1, int(player["hp"])), "max_hp": int(player["max_hp"]), "upgrades": upgrades}


def upgrades_in(world: Any) -> dict[str, int]:
    return dict(zip(Upgrades.model_fields, world["player"]["upgrades"].item(), strict=True))


def _upgrade(player: Player, upgrades: Upgrades, params: Params) -> None:
    kit.fill(player.upgrades, **dict(upgrades))
    player.dash_cooldown_ticks = params.dash.cooldown[upgrades.dash]


def _set_segment(world: World, params: Params, scene: Given) -> Layout:
    if scene.segment is not None:
        if scene.segment >= params.level.segments.length:
            wanted = f"from 1 to {params.level.segments.length}, for this level"
            raise kit.not_allowed(("segment",), scene.segment + 1, wanted)
        enter_segment(world, scene.segment, params)
    check_at_most(scene, "deer_hp", params.horde.deer_hp, "the config's horde.deer_hp")
    layout = params.layouts[world.segment]
    if scene.doors_open and layout.switch != NO_GOAL:
        open_doors(world.grid)
        _meet_all(world, layout, Mark.SWITCH)
    return layout


def _set_player(world: World, params: Params, given: Given) -> None:
    player = world.player
    player.hp = given.max_hp or player.hp
    assign(player, given, but=["upgrades"])
    check_at_most(given, "hp", player.max_hp, "his max_hp")
    check_at_most(given, "mana", params.level.mana, "when it is full")
    on_map(world.grid, player.x, player.y - 0.5 * HEIGHT, key_of(given))
    if hits_wall(world.grid, player.x, player.y):
        problem = f"with his feet at ({player.x:g}, {player.y:g}) he is in a wall"
        raise ConfigKeyError(key_of(given), problem)
    player.grounded = False
    if player.vy == 0.0:
        move_down(player, 0.0, FOOTING, world.grid)


def _add_enemy(world: World, params: Params, layout: Layout, given: Given) -> None:
    kind, enemy = params.enemies[given.kind], add_enemy(world, given.kind, given.x, given.y, params)
    assign_enemy(enemy, given)
    if enemy.marching and not layout.has_deer:
        raise ConfigKeyError(key_of(given, "marching"), "this segment has no deer to march on")
    for place in [enemy.home] if kind.moves.id == FLOATS else [enemy.home, enemy]:
        on_map(world.grid, float(place.x), float(place.y) - kit.SLACK, key_of(given))
    if kind.vital:
        enemy.goal = _restore_goal(world, layout, Mark.ENEMY, enemy.home.x, enemy.home.y)
    if kind.is_king:
        enter_state(world, state_for(enemy, params), kind)


def _meet_all(world: World, layout: Layout, mark: Mark) -> None:
    for index, goal in enumerate(live(layout.goals, layout.goal_count)):
        if goal.mark == mark:
            world.unmet &= ~(1 << index)


def _restore_goal(world: World, layout: Layout, mark: int, x: float, y: float) -> int:
    """A scene's battery or vital enemy is a goal if the map has the same one in that place."""
    for index, goal in enumerate(live(layout.goals, layout.goal_count)):
        if (goal.mark, goal.x, goal.y) == (mark, x, y):
            world.unmet |= 1 << index
            return index
    return NO_GOAL
