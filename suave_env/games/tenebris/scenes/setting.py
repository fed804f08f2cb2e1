"""Rearranging a world that was just reset, as a scene or a carry says."""

import numpy as np

from suave_env.engine.scenes import fill_given, on_map, set_hp
from suave_env.games.tenebris.config import TenebrisConfig
from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.arsenal import arm
from suave_env.games.tenebris.rules.foes import add_monster
from suave_env.games.tenebris.rules.hero import raise_hero
from suave_env.games.tenebris.rules.pickups import lay_pickup
from suave_env.games.tenebris.rules.progress import leave_for
from suave_env.games.tenebris.rules.rooms import travel
from suave_env.games.tenebris.rules.ways import EVERY_WAY, chart_ways
from suave_env.games.tenebris.scenes.fights import set_boss, set_omen
from suave_env.games.tenebris.scenes.keys import (
    HeroScene,
    MonsterScene,
    PickupScene,
    Scene,
    ShotScene,
)
from suave_env.games.tenebris.scenes.placing import remove_foes, stand
from suave_env.games.tenebris.sections import Arsenal, Carry
from suave_env.games.tenebris.summary import foes_of
from suave_env.games.tenebris.terrain import STOPS_SHOTS, TILES
from suave_env.games.tenebris.world import BY_NOBODY, NO_WEAPON, WEAPONS, Hero, Role, Room, World
from suave_env.kit import (
    ConfigKeyError,
    check_at_most,
    fill,
    index_in,
    not_allowed,
    per_tick,
    polar,
    to_ticks,
)
from suave_env.parts.tiles import NO_CELL, cell_of


def give_carry(world: World, params: Params, carry: Carry) -> None:
    _arm(world.hero, carry.weapons, params)
    raise_hero(world.hero, carry.experience, params)


def set_scene(
    world: World, params: Params, config: TenebrisConfig, seed: np.uint64, scene: Scene
) -> None:
    _enter_room(world, params, config, scene)
    if scene.tiles is not None:
        _set_tiles(world, scene.tiles)
    _set_hero(world, params, scene.hero)
    _set_monsters(world, params, config, scene.monsters)
    if scene.boss is not None:
        set_boss(world, params, scene.boss)
    if scene.omen is not None:
        set_omen(world, scene.omen)
    _set_missiles(world, scene)
    if scene.pickups is not None:
        _set_pickups(world, scene.pickups)
    world.event_count, world.hero_cell, world.stale_ways = 0, NO_CELL, EVERY_WAY
    chart_ways(world)


def _enter_room(world: World, params: Params, config: TenebrisConfig, scene: Scene) -> None:
    rooms = [room for room, _, _ in config.rooms(*config.levels)]
    room = None if scene.room is None else Room[scene.room.upper()]
    if room is not None and room not in rooms:
        wanted = (
            f"one of this level's: {', '.join(dict.fromkeys(each.name.lower() for each in rooms))}"
        )
        raise not_allowed(("room",), scene.room, wanted)
    boss_arena = params.arena_count + 1
    last = params.arena_count if Room.ARENA in (room, params.boss_room) else boss_arena
    first = boss_arena if room else 1
    if not first <= (scene.arena or first) <= last:
        raise not_allowed(
            ("arena",), scene.arena, f"from {first} to {last}, for this level and room"
        )
    if room or scene.arena:
        leave_for(world, (scene.arena or first) - 1, params)
        if room:
            world.room = room
            is_lair = room in (Room.EMISSARY, Room.ARCHON)
            world.trials_left &= ~(1 << Room.EMISSARY | 1 << Room.ARCHON if is_lair else 1 << room)
        travel(world, params)


def _set_tiles(world: World, rows: tuple[str, ...]) -> None:
    grid = world.grid
    if len(rows) != grid.height or any(len(row) != grid.width for row in rows):
        raise ConfigKeyError(
            ("tiles",), f"this room takes {grid.height} rows of {grid.width} tiles"
        )
    for row, glyphs in enumerate(rows):
        for column, glyph in enumerate(glyphs):
            if glyph not in TILES:
                raise not_allowed(("tiles", row, column), glyph, f"one of {' '.join(TILES)}")
            grid.cells[cell_of(grid, column, row)] = TILES[glyph]


def _arm(hero: Hero, weapons: Arsenal, params: Params) -> None:
    for index, name in enumerate(WEAPONS):
        arm(hero, index, getattr(weapons, name), params)


def _set_hero(world: World, params: Params, given: HeroScene) -> None:
    hero = world.hero
    if given.experience is not None:
        raise_hero(hero, given.experience, params)
    if given.weapons is not None:
        _arm(hero, given.weapons, params)
    check_at_most(("hero", "hp"), given.hp, hero.max_hp, "with this experience")
    check_at_most(("hero", "energy"), given.energy, hero.max_energy, "with this experience")
    fill_given(hero, hp=given.hp, energy=given.energy)
    hero.weapon = WEAPONS.index(given.weapon)
    if hero.levels[hero.weapon] == 0:
        raise not_allowed(("hero", "weapon"), given.weapon, "one of his `weapons`")
    stand(world, hero, given.x, given.y, ("hero",))
    _, hero.aim_x, hero.aim_y = polar(given.aim_x, given.aim_y)
    for name, seconds in given.cooldowns.items():
        hero.cooldown_ticks[WEAPONS.index(name)] = to_ticks(seconds)
    hero.ray_spent_ticks = min(to_ticks(given.ray_spent), params.ray_ticks - 1)
    hero.grace_ticks, hero.held_ticks = to_ticks(given.grace), to_ticks(given.held)


def _set_monsters(
    world: World, params: Params, config: TenebrisConfig, monsters: tuple[MonsterScene, ...] | None
) -> None:
    if monsters is None:  # the map's own, which new tiles may have buried
        for index, monster in enumerate(foes_of(world, Role.MONSTER)):
            stand(world, monster, None, None, ("monsters", index))
        return
    remove_foes(world, Role.MONSTER)
    for index, given in enumerate(monsters):
        key, kind = ("monsters", index), params.roster[0]
        if given.kind is not None:
            kind = index_in(config.monsters, given.kind, (*key, "kind"))
        monster = add_monster(world, kind, given.x, given.y, params)
        stand(world, monster, None, None, key)
        set_hp(monster, given.hp)
        monster.frozen, monster.hunting = given.frozen, given.hunting and not given.frozen
        if given.summoned:
            monster.summoned, monster.sight = True, params.warrior_sight
        monster.windup_ticks = to_ticks(given.strikes_in)
        monster.rest_ticks = to_ticks(given.rests_for)


def _set_missiles(world: World, scene: Scene) -> None:
    world.shot_count, world.bolt_count = len(scene.shots), len(scene.bolts)
    for name, pool, missiles in (
        ("shots", world.shots, scene.shots),
        ("bolts", world.bolts, scene.bolts),
    ):
        for index, given in enumerate(missiles):
            x, y = on_map(world.grid, given.x, given.y, (name, index), STOPS_SHOTS)
            source = WEAPONS.index(given.weapon) if isinstance(given, ShotScene) else BY_NOBODY
            fill(pool[index], x=x, y=y, vx=per_tick(given.vx), vy=per_tick(given.vy))
            fill(pool[index], damage=given.damage, source=source)


def _set_pickups(world: World, pickups: tuple[PickupScene, ...]) -> None:
    world.pickup_count = 0
    for index, given in enumerate(pickups):
        if (given.weapon is None) == (given.energy == 0):
            raise ConfigKeyError(("pickups", index), "a pickup has either a `weapon` or `energy`")
        weapon = NO_WEAPON if given.weapon is None else WEAPONS.index(given.weapon)
        x, y = on_map(world.grid, given.x, given.y, ("pickups", index))
        lay_pickup(world, x, y, weapon, given.energy, given.homing)
