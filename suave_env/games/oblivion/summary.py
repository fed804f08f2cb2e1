"""Reading a world as plain data: the scene it shows, its totals, and what a checksum covers."""

from typing import Any

import numpy as np

from suave_env.engine.bodies import course_of, place_of
from suave_env.engine.clock import TICKS_PER_SECOND, to_seconds
from suave_env.engine.records import named_values
from suave_env.engine.tiles import cell_count
from suave_env.games.oblivion.arena import BLOCK, HEIGHT, WIDTH
from suave_env.games.oblivion.config import OblivionConfig
from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.world import BY_ORBS, SLOTS, UPGRADES, Enemy, Hero, Orb, Shot, World


def enemies_of(world: World) -> list[Enemy]:
    return [world.enemies[i] for i in range(world.enemy_count)]


def obstacles_of(world: World) -> list[list[int]]:
    """The column and row of each blocked tile."""
    cells: Any = world.grid.cells
    tiles = cells[: cell_count(world.grid)].reshape(-1, world.grid.stride)[1:-1, 1:-1]
    places: list[list[int]] = np.argwhere(tiles == BLOCK)[:, ::-1].tolist()
    return places


def describe(world: World, config: OblivionConfig) -> dict[str, Any]:
    return {
        "obstacles": obstacles_of(world),
        "hero": _describe_hero(world.hero),
        "enemies": [_describe_enemy(enemy, config) for enemy in enemies_of(world)],
        "shots": [_describe_shot(world.shots[i]) for i in range(world.shot_count)],
        "orbs": [_describe_orb(world.orbs[i]) for i in range(world.orb_count)],
        "waiting": int(world.waiting),
        "next_group_in": to_seconds(world.group_ticks),
        "boss_waiting": bool(world.boss_waiting),
        "ring_in": to_seconds(world.ring_ticks),
        "score": int(world.score),
        "elapsed": to_seconds(world.elapsed_ticks),
        "time_left": to_seconds(world.ticks_left),
    }


def stats(world: Any, config: OblivionConfig) -> dict[str, int | float]:
    ledger = world["ledger"]
    lost = ledger["damage_from"].tolist()
    sources = [*zip(config.enemies, lost, strict=False), ("orbs", lost[BY_ORBS])]
    totals = {key: round(total, 3) for key, total in named_values(ledger["stats"]).items()}
    return totals | {f"damage_from_{source}": hp for source, hp in sources}


def carry(world: Any) -> dict[str, Any]:
    """A cleared wave earns one pick."""
    return {
        "upgrades": dict(zip(UPGRADES, world["hero"]["upgrades"].tolist(), strict=True)),
        "unspent": 1,
        "score": int(world["score"]),
        "time": float(world["seconds_before"]) + to_seconds(world["elapsed_ticks"]),
    }


def hero(world: World, config: Params) -> tuple[int, float, float]:
    return int(world.hero.hp), float(world.hero.x / WIDTH), float(world.hero.y / HEIGHT)


def landmarks(world: World) -> list[float]:
    hero = world.hero
    values = [hero.x, hero.y, hero.hp, hero.energy, world.score, world.waiting]
    for enemy in enemies_of(world):
        values += [enemy.x, enemy.y, enemy.hp]
    for i in range(world.orb_count):
        values += [world.orbs[i].x, world.orbs[i].y]
    return values


def _describe_hero(hero: Hero) -> dict[str, Any]:
    return place_of(hero) | {
        "hp": int(hero.hp),
        "energy": float(hero.energy),
        "upgrades": {name: int(hero.upgrades[i]) for i, name in enumerate(UPGRADES)},
        "aim_x": float(hero.aim_x),
        "aim_y": float(hero.aim_y),
        "attack_in": to_seconds(hero.cooldown_ticks),
        "cooldowns": {slot: to_seconds(hero.ability_ticks[i]) for i, slot in enumerate(SLOTS)},
        "shield": to_seconds(hero.shield_ticks),
    }


def _describe_enemy(enemy: Enemy, config: OblivionConfig) -> dict[str, Any]:
    blow = place_of(enemy.blow) | {"lands_in": to_seconds(enemy.windup_ticks)}
    return place_of(enemy) | {
        "kind": list(config.enemies)[enemy.kind],
        "behaviour": list(config.behaviours)[enemy.behaviour],
        "hp": float(enemy.hp),
        "speed": float(enemy.speed) * TICKS_PER_SECOND,
        "boss": bool(enemy.is_boss),
        "frozen": bool(enemy.frozen),
        "emerges_in": to_seconds(enemy.emerge_ticks),
        "rests_for": to_seconds(enemy.rest_ticks),
        "blow": blow if enemy.windup_ticks else None,
    }


def _describe_orb(orb: Orb) -> dict[str, Any]:
    return course_of(orb, orb.vx, orb.vy)


def _describe_shot(shot: Shot) -> dict[str, Any]:
    return _describe_orb(shot) | {
        "damage": float(shot.damage),
        "range_left": float(shot.range_left),
        "pierce": int(shot.pierce),
    }
