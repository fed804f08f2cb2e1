"""A scene's boss, and its lit tiles."""

from suave_env.engine.scenes import on_map, set_hp
from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.bosses.sovereign import resume_duel
from suave_env.games.tenebris.rules.foes import add_bulb, add_foe, find_boss
from suave_env.games.tenebris.scenes.keys import BossScene, BulbScene, OmenScene
from suave_env.games.tenebris.scenes.placing import remove_foes
from suave_env.games.tenebris.terrain import LIT, STOPS_BODIES
from suave_env.games.tenebris.world import BY_NOBODY, Foe, Role, Room, World
from suave_env.kit import ConfigKeyError, fill, to_ticks
from suave_env.parts.tiles import cell_of


def set_boss(world: World, params: Params, given: BossScene) -> None:
    if world.room == Room.ARENA:
        raise ConfigKeyError(("boss",), "an arena has no boss; give the `room` of one")
    if given.rooms_left is not None:
        world.trials_left = sum({1 << Room[name.upper()] for name in given.rooms_left})
    if given.sovereign_hp is not None:
        world.sovereign_hp = min(given.sovereign_hp, params.bosses[Room.DUEL].hp)
    if given.moves_in is not None:
        world.fight.ticks = to_ticks(given.moves_in)
    world.fight.move, world.fight.volley = given.moves_made, given.volleys_fired
    if given.room_ends_in is not None:
        world.fight.room_ticks = to_ticks(given.room_ends_in)
    if given.bulbs is not None:
        _set_bulbs(world, params, given.bulbs)
    if given.clones and world.room != Room.DUEL:
        raise ConfigKeyError(("boss", "clones"), "only the Sovereign has clones, in the duel")
    if find_boss(world) >= 0:
        _set_figure(world, params, world.foes[find_boss(world)], given)


def _set_bulbs(world: World, params: Params, bulbs: tuple[BulbScene, ...]) -> None:
    if bulbs and world.room != Room.ARCHON:
        raise ConfigKeyError(("boss", "bulbs"), "only the Archon has bulbs")
    remove_foes(world, Role.BULB)
    for index, bulb in enumerate(bulbs):
        add_bulb(
            world,
            *on_map(world.grid, bulb.x, bulb.y, ("boss", "bulbs", index), STOPS_BODIES),
            params,
        )
        set_hp(world.foes[world.foe_count - 1], bulb.hp)


def _set_figure(world: World, params: Params, boss: Foe, given: BossScene) -> None:
    x, y = boss.x if given.x is None else given.x, boss.y if given.y is None else given.y
    boss.x, boss.y = on_map(world.grid, x, y, ("boss",))
    boss.frozen = given.frozen
    if world.room != Room.EMISSARY and given.shielded is not None:
        boss.shielded = given.shielded
        world.fight.enraged = world.room == Room.ARCHON and not given.shielded
    if world.room == Room.DUEL:
        world.sovereign_hp = min(given.hp or world.sovereign_hp, boss.max_hp)
        resume_duel(world, boss, params)
        if given.flees_at is not None and world.trials_left:
            boss.least_hp = min(given.flees_at, boss.hp)
    else:
        set_hp(boss, given.hp)
    for index, clone in enumerate(given.clones):
        x, y = on_map(world.grid, clone.x, clone.y, ("boss", "clones", index))
        add_foe(world, Role.CLONE, x, y, boss.radius, boss.max_hp)


def set_omen(world: World, given: OmenScene) -> None:
    for index, (column, row) in enumerate(given.tiles):
        on_map(world.grid, column, row, ("omen", "tiles", index), STOPS_BODIES)
        world.grid.cells[cell_of(world.grid, column, row)] = LIT
    ticks = to_ticks(given.strikes_in)
    fill(world.omen, ticks=ticks, warning_ticks=ticks, damage=given.damage, source=BY_NOBODY)
    fill(world.omen, hold_ticks=to_ticks(given.hold))
