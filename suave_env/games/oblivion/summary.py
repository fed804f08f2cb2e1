"""Reading a world as plain data: the scene it shows, its totals, and what a checksum covers."""

from typing import Any

import numpy as np

from suave_env.engine.describing import aim_of, course_of, place_of, rows_of, totals
from suave_env.games.oblivion.arena import BLOCK, HEIGHT, WIDTH
from suave_env.games.oblivion.config import OblivionConfig
from suave_env.games.oblivion.params import Params
from suave_env.games.oblivion.world import BY_ORBS, SLOTS, UPGRADES, Enemy, Hero, Shot, World
from suave_env.kit import TICKS_PER_SECOND, live, to_seconds, values_of


def enemies_of(world: World) -> list[Enemy]:
    return live(world.enemies, world.enemy_count)


def obstacles_of(world: World) -> list[list[int]]:
    """The column and row of each blocked tile."""
    places: list[list[int]] = np.argwhere(rows_of(world.grid) == BLOCK)[:, ::-1].tolist()
    return places


def describe(world: World, config: OblivionConfig) -> dict[str, Any]:
    return {
        "obstacles": obstacles_of(world),
        "hero": _describe_hero(world.hero),
        "enemies": [_describe_enemy(enemy, config) for enemy in enemies_of(world)],
        "shots": [_describe_shot(each) for each in live(world.shots, world.shot_count)],
        "orbs": [course_of(each) for each in live(world.orbs, world.orb_count)],
        "waiting": int(world.waiting),
        "next_group_in": to_seconds(world.group_ticks),
        "boss_waiting": bool(world.boss_waiting),
        "ring_in": to_seconds(world.ring_ticks),
        "score": int(world.score),
        "elapsed": to_seconds(world.elapsed_ticks),
    }


def stats(world: Any, config: OblivionConfig) -> dict[str, int | float]:
    return totals(world["ledger"], config.enemies, {"orbs": BY_ORBS})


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


def checksum_values(world: World) -> list[float]:
    hero = world.hero
    values = [hero.x, hero.y, hero.hp, hero.energy, world.score, world.waiting]
    values += values_of(enemies_of(world), "x", "y", "hp")
    return values + values_of(live(world.orbs, world.orb_count), "x", "y")


def _describe_hero(hero: Hero) -> dict[str, Any]:
    return place_of(hero) | {
        "hp": int(hero.hp),
        "energy": float(hero.energy),
        "upgrades": {name: int(hero.upgrades[i]) for i, name in enumerate(UPGRADES)},
        **aim_of(hero),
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


def _describe_shot(shot: Shot) -> dict[str, Any]:
    return course_of(shot) | {
        "damage": float(shot.damage),
        "range_left": float(shot.range_left),
        "pierce": int(shot.pierce),
    }
