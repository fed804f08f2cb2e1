"""Rearranging a world that was just reset, as a scene or a carry says."""

import numpy as np

from suave_env.engine.scenes import fill_given, on_map, ticks_if_given
from suave_env.games.alchemist.config import AlchemistConfig
from suave_env.games.alchemist.layouts import Layout
from suave_env.games.alchemist.params import Params
from suave_env.games.alchemist.rules.blocks import add_block
from suave_env.games.alchemist.rules.collision import hits_wall, move_down
from suave_env.games.alchemist.rules.goals import follow_way
from suave_env.games.alchemist.rules.progress import enter_segment
from suave_env.games.alchemist.rules.shots import open_doors
from suave_env.games.alchemist.scenes.enemies import meet_all, restore_goal, set_enemies, set_king
from suave_env.games.alchemist.scenes.keys import (
    HERO_TIMERS,
    HeroScene,
    ItemScene,
    MissileScene,
    Scene,
)
from suave_env.games.alchemist.sections import Carry, Upgrades
from suave_env.games.alchemist.terrain import AIR, FOOTING, Mark
from suave_env.games.alchemist.world import (
    BLOCK_POWER,
    BY_NOBODY,
    HEIGHT,
    NO_GOAL,
    POWERS,
    Hero,
    Missile,
    World,
)
from suave_env.kit import (
    Array,
    ConfigKeyError,
    check_at_most,
    fill,
    not_allowed,
    per_tick,
    to_ticks,
)
from suave_env.parts.tiles import cell_at


def give_carry(world: World, params: Params, carry: Carry) -> None:
    world.hero.hp, world.hero.max_hp = carry.hp or carry.max_hp, carry.max_hp
    _upgrade(world.hero, carry.upgrades, params)


def set_scene(
    world: World, params: Params, config: AlchemistConfig, seed: np.uint64, scene: Scene
) -> None:
    _set_segment(world, params, scene)
    if scene.hero.upgrades is not None:
        _upgrade(world.hero, scene.hero.upgrades, params)
    for index, block in enumerate(scene.blocks):
        x, y = on_map(world.grid, block.x, block.y, ("blocks", index), ~AIR)
        life = block.life or params.powers[world.hero.upgrades[BLOCK_POWER]].block_life
        add_block(world, cell_at(world.grid, x, y), life)
    _set_hero(world, params, scene.hero)
    if scene.enemies is not None:
        set_enemies(world, params, config, scene.enemies)
    if scene.king is not None:
        set_king(world, scene.king)
    if scene.items is not None:
        _set_items(world, params.layouts[world.segment], scene.items)
    world.shot_count = _set_missiles(world, world.shots, "shots", scene.shots)
    world.missile_count = _set_missiles(world, world.missiles, "missiles", scene.missiles)
    world.goal, world.event_count = NO_GOAL, 0
    follow_way(world, params.layouts[world.segment])


def _upgrade(hero: Hero, upgrades: Upgrades, params: Params) -> None:
    fill(hero, upgrades=[getattr(upgrades, power) for power in POWERS])
    hero.dash_cooldown_ticks = params.powers[upgrades.dash].dash_cooldown_ticks


def _set_segment(world: World, params: Params, scene: Scene) -> None:
    if scene.segment is not None:
        if scene.segment > params.segment_count:
            wanted = f"from 1 to {params.segment_count}, for this level"
            raise not_allowed(("segment",), scene.segment, wanted)
        enter_segment(world, scene.segment - 1, params)
    switch = params.layouts[world.segment].switch
    if scene.doors_open and switch != NO_GOAL:
        open_doors(world.grid)
        world.unmet &= ~(1 << switch)
    check_at_most(("deer_hp",), scene.deer_hp, params.deer_hp, "the config's horde.deer_hp")
    fill_given(world, deer_hp=scene.deer_hp, horde_ticks=ticks_if_given(scene.horde_in))


def _set_hero(world: World, params: Params, given: HeroScene) -> None:
    hero, grid = world.hero, world.grid
    fill_given(hero, max_hp=given.max_hp, hp=given.max_hp)
    check_at_most(("hero", "hp"), given.hp, hero.max_hp, "his max_hp")
    check_at_most(("hero", "mana"), given.mana, params.mana, "when it is full")
    fill_given(hero, x=given.x, y=given.y, facing=given.facing, hp=given.hp, mana=given.mana)
    on_map(grid, hero.x, hero.y - 0.5 * HEIGHT, ("hero",))
    if hits_wall(grid, hero.x, hero.y):
        raise ConfigKeyError(
            ("hero",), f"with his feet at ({hero.x:g}, {hero.y:g}) he is in a wall"
        )
    hero.grounded = False
    if given.vy == 0.0:
        move_down(hero, 0.0, FOOTING, grid)
    fill(hero, vx=per_tick(given.vx), vy=per_tick(given.vy))
    fill(hero, **{field: to_ticks(getattr(given, key)) for key, field in HERO_TIMERS.items()})


def _set_items(world: World, layout: Layout, items: tuple[ItemScene, ...]) -> None:
    """A battery counts as one of the map's goals if it is in that one's place."""
    world.item_count = len(items)
    meet_all(world, layout, Mark.BATTERY)
    for index, given in enumerate(items):
        x, y = on_map(world.grid, given.x, given.y, ("items", index))
        mark = Mark[given.kind.upper()]
        fill(world.items[index], x=x, y=y, mark=mark, goal=restore_goal(world, layout, mark, x, y))


def _set_missiles(
    world: World, pool: Array[Missile], name: str, missiles: tuple[MissileScene, ...]
) -> int:
    for index, given in enumerate(missiles):
        on_map(world.grid, given.x, given.y, (name, index))
        speeds = {"vx": per_tick(given.vx), "vy": per_tick(given.vy)}
        fill(pool[index], **dict(given) | speeds, source=BY_NOBODY)
    return len(missiles)
