"""Reading a world as plain data: the scene it shows, its totals, and what a checksum covers."""

from typing import Any

from suave_env.engine.describing import aim_of, course_of, place_of, rows_of, totals
from suave_env.games.tenebris.config import TenebrisConfig
from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.terrain import LIT, TILES
from suave_env.games.tenebris.world import (
    BY_SPIKES,
    HAZARDS,
    NO_WEAPON,
    WEAPONS,
    Foe,
    Hero,
    Missile,
    Omen,
    Pickup,
    Role,
    Room,
    World,
)
from suave_env.kit import live, to_seconds, values_of

_GLYPH_OF = {tile: glyph for glyph, tile in TILES.items()}
_HAZARD_SOURCES = {name: source for source, name in enumerate(HAZARDS, BY_SPIKES)}


def foes_of(world: World, role: Role | None = None) -> list[Foe]:
    return [foe for foe in live(world.foes, world.foe_count) if role in (None, foe.role)]


def describe(world: World, config: TenebrisConfig) -> dict[str, Any]:
    kinds, rows = list(config.monsters), rows_of(world.grid).tolist()
    return {
        "arena": int(world.arena) + 1,
        "room": Room(world.room).name.lower(),
        "tiles": ["".join(_GLYPH_OF[tile & ~LIT] for tile in row) for row in rows],
        "hero": _describe_hero(world.hero),
        "monsters": [_describe_monster(foe, kinds) for foe in foes_of(world, Role.MONSTER)],
        "boss": _describe_boss(world),
        "omen": _describe_omen(world.omen, rows),
        "shots": [_describe_shot(each) for each in live(world.shots, world.shot_count)],
        "bolts": [_describe_missile(each) for each in live(world.bolts, world.bolt_count)],
        "pickups": [_describe_pickup(each) for each in live(world.pickups, world.pickup_count)],
    }


def stats(world: Any, config: TenebrisConfig) -> dict[str, int | float]:
    starved = round(to_seconds(world["ledger"]["starved_ticks"]), 3)
    return totals(world["ledger"], config.monsters, _HAZARD_SOURCES) | {"seconds_starved": starved}


def carry(world: Any) -> dict[str, Any]:
    hero = world["hero"]
    weapons = dict(zip(WEAPONS, hero["levels"].tolist(), strict=True))
    return {"experience": int(hero["experience"]), "weapons": weapons}


def hero(world: World, config: Params) -> tuple[int, float, float]:
    x, y = world.hero.x / world.grid.width, world.hero.y / world.grid.height
    return int(world.hero.hp), float(x), float(y)


def checksum_values(world: World) -> list[float]:
    hero = world.hero
    values = [world.arena, world.room, hero.x, hero.y, hero.hp, hero.energy, hero.experience]
    values += values_of(foes_of(world), "x", "y", "hp")
    return values + values_of(live(world.bolts, world.bolt_count), "x", "y")


def _describe_hero(hero: Hero) -> dict[str, Any]:
    return place_of(hero) | {
        "hp": int(hero.hp),
        "energy": float(hero.energy),
        "experience": int(hero.experience),
        "weapons": {name: int(hero.levels[i]) for i, name in enumerate(WEAPONS)},
        "weapon": WEAPONS[hero.weapon],
        "cooldowns": {name: to_seconds(hero.cooldown_ticks[i]) for i, name in enumerate(WEAPONS)},
        "ray_spent": to_seconds(hero.ray_spent_ticks),
        **aim_of(hero),
        "grace": to_seconds(hero.grace_ticks),
        "held": to_seconds(hero.held_ticks),
    }


def _describe_monster(monster: Foe, kinds: list[str]) -> dict[str, Any]:
    return place_of(monster) | {
        "kind": kinds[monster.kind],
        "hp": float(monster.hp),
        "frozen": bool(monster.frozen),
        "hunting": bool(monster.hunting),
        "summoned": bool(monster.summoned),
        "strikes_in": to_seconds(monster.windup_ticks),
        "rests_for": to_seconds(monster.rest_ticks),
    }


def _describe_boss(world: World) -> dict[str, Any] | None:
    if world.room == Room.ARENA:
        return None
    described = {
        "sovereign_hp": float(world.sovereign_hp),
        "rooms_left": [room.name.lower() for room in Room if world.trials_left & (1 << room)],
        "moves_in": to_seconds(max(0, world.fight.ticks)),
        "moves_made": int(world.fight.move),
        "volleys_fired": int(world.fight.volley),
        "room_ends_in": to_seconds(world.fight.room_ticks),
        "bulbs": [place_of(bulb) | {"hp": float(bulb.hp)} for bulb in foes_of(world, Role.BULB)],
        "clones": [place_of(clone) for clone in foes_of(world, Role.CLONE)],
    }
    for boss in foes_of(world, Role.BOSS):
        described |= place_of(boss) | {"hp": float(boss.hp)}
        described |= {"shielded": bool(boss.shielded), "frozen": bool(boss.frozen)}
        described |= {"flees_at": float(boss.least_hp)} if boss.least_hp else {}
    return described


def _describe_omen(omen: Omen, rows: list[list[int]]) -> dict[str, Any] | None:
    if omen.ticks == 0:
        return None
    return {
        "tiles": [[x, y] for y, row in enumerate(rows) for x, tile in enumerate(row) if tile & LIT],
        "strikes_in": to_seconds(omen.ticks),
        "damage": int(omen.damage),
        "hold": to_seconds(omen.hold_ticks),
    }


def _describe_missile(missile: Missile) -> dict[str, Any]:
    return course_of(missile) | {"damage": float(missile.damage)}


def _describe_shot(shot: Missile) -> dict[str, Any]:
    return _describe_missile(shot) | {"weapon": WEAPONS[shot.source]}


def _describe_pickup(pickup: Pickup) -> dict[str, Any]:
    if pickup.weapon != NO_WEAPON:
        return place_of(pickup) | {"weapon": WEAPONS[pickup.weapon]}
    return place_of(pickup) | {"energy": float(pickup.energy), "homing": bool(pickup.homing)}
