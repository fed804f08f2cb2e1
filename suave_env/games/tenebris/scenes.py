"""What is special about Tenebris's scenes and carry. The fields in `world.py` give most keys."""

from typing import Annotated, Any

from suave_env import kit
from suave_env.games.tenebris import terrain
from suave_env.games.tenebris.rules.bosses import resume_duel
from suave_env.games.tenebris.rules.enemies import add_bulb, add_enemy, add_monster
from suave_env.games.tenebris.rules.movement import EVERY_WAY, update_paths
from suave_env.games.tenebris.rules.player import reset_player, set_weapons
from suave_env.games.tenebris.rules.rooms import enter_next_room, leave_for
from suave_env.games.tenebris.rules.springs import note_low_energy
from suave_env.games.tenebris.settings import WEAPONS, Config, Params, WeaponLevels
from suave_env.games.tenebris.terrain import LIT, ROOMS, STOPS_BODIES, STOPS_SHOTS, TILES, Room
from suave_env.games.tenebris.world import (
    BY_NOBODY,
    NO_WEAPON,
    Enemy,
    EnemyHp,
    Fight,
    Omen,
    Player,
    Role,
    World,
)
from suave_env.kit import ConfigKeyError, Given, assign, key_of, live, not_allowed
from suave_env.parts.scenes import Placed, assign_enemy, check_at_most, threat_values
from suave_env.parts.tiles import MAX_SIDE, NO_CELL, cell_of, on_map, rows_of, slide

_GLYPH_OF = {tile: glyph for glyph, tile in TILES.items()}

Index = Annotated[int, kit.whole(0, MAX_SIDE - 1)]
RoomLeft = Annotated[str, kit.choice("emissary", "archon", "labyrinth", "storm", "gauntlet")]


class PlayerScene(Player):
    weapons: WeaponLevels | None


class BulbScene(Placed):
    hp: EnemyHp


class BossScene(Fight, kit.Spot):
    hp: EnemyHp
    frozen: kit.Switch = False
    shielded: kit.Switch
    flees_at: EnemyHp
    bulbs: Annotated[kit.Array[BulbScene], terrain.MAX_BULBS]
    clones: Annotated[kit.Array[Placed], terrain.MAX_PLACES - 1]
    sovereign_hp: EnemyHp
    rooms_left: tuple[RoomLeft, ...] | None


class OmenScene(Omen):
    tiles: kit.Required[tuple[tuple[Index, Index], ...]]


class Scene(World):
    enemies: Annotated[kit.Array[Enemy], terrain.MAX_MONSTERS, kit.Called("monsters")] | None  # type: ignore[assignment]
    tiles: tuple[str, ...] | None
    player: Annotated[PlayerScene, kit.Called("hero")]
    boss: BossScene | None
    omen: OmenScene | None  # type: ignore[assignment]


def set_scene(world: World, params: Params, config: Config, scene: Given) -> None:
    _enter_room(world, params, config, scene)
    if scene.tiles is not None:
        _set_tiles(world, scene.tiles)
    _set_player(world, params, scene.player)
    _set_enemies(world, params, scene.enemies)
    if scene.boss is not None:
        _set_boss(world, params, scene.boss)
    assign(world, scene, but=["arena", "room", "player", "enemies"])
    if scene.omen is not None:
        world.omen.warning_ticks, world.omen.source = world.omen.ticks, BY_NOBODY
        for index, (column, row) in enumerate(scene.omen.tiles):
            on_map(world.grid, column, row, ("omen", "tiles", index), STOPS_BODIES)
            world.grid.cells[cell_of(world.grid, column, row)] = LIT
    for given in [*(scene.shots or ()), *(scene.projectiles or ())]:
        _point(world, given, STOPS_SHOTS)
    for projectile in live(world.projectiles, world.projectile_count):
        projectile.source = BY_NOBODY
    for index, given in enumerate(scene.pickups or ()):
        if (given.weapon is None) == (not given.energy):
            raise ConfigKeyError(key_of(given), "a pickup has either a `weapon` or `energy`")
        _point(world, given)
        world.pickups[index].weapon = NO_WEAPON if given.weapon is None else given.weapon
    world.event_count, world.player_cell, world.stale_ways = 0, NO_CELL, EVERY_WAY
    note_low_energy(world, params)
    update_paths(world)


def describe(world: World, config: Config) -> dict[str, Any]:
    scene, rows = kit.describe(world, Scene, config), rows_of(world.grid).tolist()
    scene["tiles"] = ["".join(_GLYPH_OF[tile & ~LIT] for tile in row) for row in rows]
    scene["hero"]["weapons"] = read_carry(world)["weapons"]
    scene["monsters"] = [kit.describe(each, Enemy, config) for each in _all(world, Role.MONSTER)]
    scene["boss"] = None if world.room == Room.ARENA else _describe_boss(world, config)
    lit = [[x, y] for y, row in enumerate(rows) for x, tile in enumerate(row) if tile & LIT]
    omen = {"tiles": lit} | kit.describe(world.omen, Omen, config)
    scene["omen"] = omen if world.omen.ticks else None
    for pickup in scene["pickups"]:
        for key in ("energy", "homing") if pickup["weapon"] else ("weapon",):
            del pickup[key]
    return scene


def checksum_values(world: World) -> list[float]:
    player = world.player
    own = [player.x, player.y, player.hp, player.energy, player.experience]
    return [world.arena, world.room, *own, *threat_values(world)]


def read_carry(world: Any) -> dict[str, Any]:
    return carry_of(world["player"])


def carry_of(holder: Any) -> dict[str, Any]:
    """The carry in a record: the player, or the checkpoint."""
    weapons = dict(zip(WEAPONS, holder["levels"].tolist(), strict=True))
    return {"experience": int(holder["experience"]), "weapons": weapons}


def _enter_room(world: World, params: Params, config: Config, scene: Given) -> None:
    room, arenas = scene.room, len(config.level.arenas)
    names = list(dict.fromkeys(ROOMS[each] for each, _, _ in config.rooms(*config.levels)))
    if room is not None and ROOMS[room] not in names:
        raise not_allowed(("room",), ROOMS[room], f"one of this level's: {', '.join(names)}")
    first = arenas + 1 if room else 1
    last = arenas if Room.ARENA in (room, params.level.boss.id) else arenas + 1
    number = first if scene.arena is None else scene.arena + 1
    if not first <= number <= last:
        raise not_allowed(("arena",), number, f"from {first} to {last}, for this level and room")
    if room or scene.arena is not None:
        leave_for(world, number - 1, params)
        if room:
            is_lair, world.room = room in (Room.EMISSARY, Room.ARCHON), room
            world.rooms_left &= ~(1 << Room.EMISSARY | 1 << Room.ARCHON if is_lair else 1 << room)
        enter_next_room(world, params)


def _set_tiles(world: World, rows: tuple[str, ...]) -> None:
    width, height = world.grid.width, world.grid.height
    if len(rows) != height or any(len(row) != width for row in rows):
        raise ConfigKeyError(("tiles",), f"this room takes {height} rows of {width} tiles")
    for row, glyphs in enumerate(rows):
        for column, glyph in enumerate(glyphs):
            if glyph not in TILES:
                raise not_allowed(("tiles", row, column), glyph, f"one of {' '.join(TILES)}")
            world.grid.cells[cell_of(world.grid, column, row)] = TILES[glyph]


def _set_player(world: World, params: Params, given: Given) -> None:
    player = world.player
    if given.experience is not None:
        reset_player(player, given.experience, params)
    if given.weapons is not None:
        set_weapons(player, given.weapons, params)
    check_at_most(given, "hp", player.max_hp, "with this experience")
    check_at_most(given, "energy", player.max_energy, "with this experience")
    assign(player, given)
    if player.levels[player.weapon] == 0:
        raise not_allowed(("hero", "weapon"), WEAPONS[player.weapon], "one of his `weapons`")
    _stand(world, player, key_of(given))
    _, player.aim_x, player.aim_y = kit.polar(player.aim_x, player.aim_y)
    player.ray_spent_ticks = min(player.ray_spent_ticks, params.weapons.ray.duration - 1)


def _set_enemies(world: World, params: Params, enemies: list[Given] | None) -> None:
    if enemies is not None:
        _remove_all(world, Role.MONSTER)
    for given in enemies or ():
        kind = params.level.monsters.ids[0] if given.kind is None else given.kind
        enemy = add_monster(world, kind, given.x, given.y, params)
        assign_enemy(enemy, given)
        enemy.hunting &= not enemy.frozen
        if enemy.summoned:
            enemy.sight = params.archon.warrior_sight
    for index, enemy in enumerate(_all(world, Role.MONSTER)):  # new tiles may bury the map's own
        _stand(world, enemy, ("monsters", index))


def _set_boss(world: World, params: Params, given: Given) -> None:
    if world.room == Room.ARENA:
        raise ConfigKeyError(("boss",), "an arena has no boss; give the `room` of one")
    if given.bulbs and world.room != Room.ARCHON:
        raise ConfigKeyError(("boss", "bulbs"), "only the Archon has bulbs")
    if given.clones and world.room != Room.DUEL:
        raise ConfigKeyError(("boss", "clones"), "only the Sovereign has clones, in the duel")
    assign(world.fight, given)
    if given.rooms_left is not None:
        world.rooms_left = sum({1 << ROOMS.index(name) for name in given.rooms_left})
    world.sovereign_hp = min(given.sovereign_hp or world.sovereign_hp, params.sovereign.hp)
    if given.bulbs is not None:
        _remove_all(world, Role.BULB)
    for bulb in given.bulbs or ():
        assign_enemy(add_bulb(world, *_point(world, bulb, STOPS_BODIES), params), bulb)
    for boss in _all(world, Role.BOSS):
        assign_enemy(boss, given)
        on_map(world.grid, boss.x, boss.y, key_of(given))
        boss.shielded &= world.room != Room.EMISSARY
        world.fight.enraged = world.room == Room.ARCHON and not boss.shielded
        if world.room == Room.DUEL:
            _set_duel(world, params, boss, given)


def _set_duel(world: World, params: Params, boss: Enemy, given: Given) -> None:
    boss.max_hp = params.sovereign.hp
    world.sovereign_hp = min(given.hp or world.sovereign_hp, boss.max_hp)
    resume_duel(world, boss, params)
    if given.flees_at is not None and world.rooms_left:
        boss.least_hp = min(given.flees_at, boss.hp)
    for clone in given.clones or ():
        add_enemy(world, Role.CLONE, *_point(world, clone), boss.radius, boss.max_hp)


def _describe_boss(world: World, config: Config) -> dict[str, Any]:
    described = kit.describe(world.fight, Fight, config) | {
        "moves_in": kit.to_seconds(max(0, world.fight.ticks)),
        "sovereign_hp": float(world.sovereign_hp),
        "rooms_left": [ROOMS[room] for room in Room if world.rooms_left & (1 << room)],
        "bulbs": [kit.describe(bulb, BulbScene, config) for bulb in _all(world, Role.BULB)],
        "clones": [kit.describe(clone, Placed, config) for clone in _all(world, Role.CLONE)],
    }
    for boss in _all(world, Role.BOSS):
        described |= kit.describe(boss, BossScene, config)
        described |= {"flees_at": float(boss.least_hp)} if boss.least_hp else {}
    return described


def _point(world: World, given: Given, solid: int = 0) -> tuple[float, float]:
    return on_map(world.grid, given.x, given.y, key_of(given), solid)


def _stand(world: World, body: Player | Enemy, key: kit.Key) -> None:
    """Refuse a body whose centre is in a solid tile, and move one that overlaps it just clear."""
    x, y = on_map(world.grid, float(body.x), float(body.y), key, STOPS_BODIES)
    body.x, body.y, _ = slide(world.grid, x, y, body.radius, STOPS_BODIES)


def _all(world: World, role: Role) -> list[Enemy]:
    return [enemy for enemy in live(world.enemies, world.enemy_count) if enemy.role == role]


def _remove_all(world: World, role: Role) -> None:
    """Remove the enemies of one role. The others keep the order in which `describe` lists them."""
    kept = [enemy for enemy in live(world.enemies, world.enemy_count) if enemy.role != role]
    for place, enemy in enumerate(kept):
        world.enemies[place] = enemy
    world.enemy_count = len(kept)
