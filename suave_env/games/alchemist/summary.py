"""Reading a world as plain data: the scene it shows, its totals, and what a checksum covers."""

from typing import Any

from suave_env.engine.describing import course_of, place_of, rows_of, totals
from suave_env.games.alchemist.config import AlchemistConfig
from suave_env.games.alchemist.params import Params
from suave_env.games.alchemist.scenes.keys import HERO_TIMERS
from suave_env.games.alchemist.terrain import OPENS, Mark
from suave_env.games.alchemist.world import (
    BY_HAZARDS,
    POWERS,
    Block,
    Foe,
    Hero,
    Item,
    King,
    Missile,
    World,
)
from suave_env.kit import live, to_seconds, values_of
from suave_env.parts.tiles import Grid, centre_of


def foes_of(world: World) -> list[Foe]:
    return live(world.foes, world.foe_count)


def describe(world: World, config: AlchemistConfig) -> dict[str, Any]:
    kinds, grid = list(config.enemies), world.grid
    has_king = any(config.enemies[kinds[foe.kind]].moves == "reigns" for foe in foes_of(world))
    return {
        "segment": int(world.segment) + 1,
        "doors_open": not (rows_of(grid) & OPENS).any(),
        "hero": _describe_hero(world.hero),
        "enemies": [_describe_foe(foe, kinds) for foe in foes_of(world)],
        "king": _describe_king(world.king) if has_king else None,
        "shots": [_describe_missile(each) for each in live(world.shots, world.shot_count)],
        "missiles": [_describe_missile(each) for each in live(world.missiles, world.missile_count)],
        "blocks": [_describe_block(each, grid) for each in live(world.blocks, world.block_count)],
        "items": [_describe_item(each) for each in live(world.items, world.item_count)],
        "deer_hp": int(world.deer_hp),
        "horde_in": to_seconds(world.horde_ticks),
    }


def stats(world: Any, config: AlchemistConfig) -> dict[str, int | float]:
    return totals(world["ledger"], config.enemies, {"hazards": BY_HAZARDS})


def carry(world: Any) -> dict[str, Any]:
    hero, earned = world["hero"], int(world["earns"])
    upgrades = [max(count, earned) for count in hero["upgrades"].tolist()]
    return {
        "hp": max(1, int(hero["hp"])),
        "max_hp": int(hero["max_hp"]),
        "upgrades": dict(zip(POWERS, upgrades, strict=True)),
    }


def hero(world: World, config: Params) -> tuple[int, float, float]:
    x, y = world.hero.x / world.grid.width, min(1.0, world.hero.y / world.grid.height)
    return int(world.hero.hp), float(x), float(y)


def checksum_values(world: World) -> list[float]:
    hero = world.hero
    values = [world.segment, world.unmet, hero.x, hero.y, hero.hp, hero.mana, world.deer_hp]
    values += values_of(foes_of(world), "x", "y", "hp")
    return values + values_of(live(world.missiles, world.missile_count), "x", "y")


def _describe_hero(hero: Hero) -> dict[str, Any]:
    timers = {key: to_seconds(getattr(hero, field)) for key, field in HERO_TIMERS.items()}
    return (
        course_of(hero)
        | {
            "facing": int(hero.facing),
            "hp": int(hero.hp),
            "max_hp": int(hero.max_hp),
            "mana": float(hero.mana),
            "upgrades": {name: int(hero.upgrades[i]) for i, name in enumerate(POWERS)},
        }
        | timers
    )


def _describe_foe(foe: Foe, kinds: list[str]) -> dict[str, Any]:
    return place_of(foe) | {
        "kind": kinds[foe.kind],
        "hp": float(foe.hp),
        "facing": int(foe.facing),
        "home": place_of(foe.home),
        "resting": bool(foe.resting),
        "marching": bool(foe.marching),
        "frozen": bool(foe.frozen),
        "changes_in": to_seconds(foe.gait_ticks),
        "fires_in": to_seconds(foe.fire_ticks),
    }


def _describe_king(king: King) -> dict[str, Any]:
    return {
        "moves_in": to_seconds(king.ticks),
        "side": int(king.side),
        "gliding": bool(king.gliding),
        "rushing": bool(king.rushing),
    }


def _describe_missile(missile: Missile) -> dict[str, Any]:
    return course_of(missile) | {
        "damage": float(missile.damage),
        "range_left": float(missile.range_left),
        "falls": bool(missile.falls),
        "turns_back": bool(missile.turns_back),
    }


def _describe_block(block: Block, grid: Grid) -> dict[str, Any]:
    x, y = centre_of(grid, int(block.cell))
    return {"x": float(x), "y": float(y), "life": float(block.life)}


def _describe_item(item: Item) -> dict[str, Any]:
    return place_of(item) | {"kind": Mark(item.mark).name.lower()}
