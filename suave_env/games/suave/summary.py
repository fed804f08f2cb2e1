"""Reading a world as plain data: the scene it shows, its totals, and what a checksum covers."""

from typing import Any

from suave_env.kit import to_seconds
from suave_env.kit import live, values_of
from suave_env.engine.describing import aim_of, course_of, place_of, totals
from suave_env.games.suave.config import SuaveConfig
from suave_env.games.suave.params import Params
from suave_env.games.suave.rules.enemies import in_combat
from suave_env.games.suave.world import NO_KIND, Enemy, Player, Projectile, World


def living_enemies(world: World) -> list[Enemy]:
    return live(world.enemies, world.enemy_count)


def flying_projectiles(world: World) -> list[Projectile]:
    return live(world.projectiles, world.projectile_count)


def describe(world: World, config: SuaveConfig) -> dict[str, Any]:
    kinds = list(config.enemies)
    return {
        "player": _describe_player(world.player),
        "enemies": [_describe_enemy(enemy, kinds) for enemy in living_enemies(world)],
        "projectiles": [_describe_projectile(shot, kinds) for shot in flying_projectiles(world)],
    }


def stats(world: Any, config: SuaveConfig) -> dict[str, int | float]:
    return totals(world, config.enemies, {})


def hero(world: World, config: Params) -> tuple[int, float, float]:
    player = world.player
    return int(player.hp), float(player.x / config.width), float(player.y / config.height)


def checksum_values(world: World) -> list[float]:
    player = world.player
    values = [player.x, player.y, player.hp, player.bonus]
    values += values_of(living_enemies(world), "x", "y", "hp")
    return values + values_of(flying_projectiles(world), "x", "y", "dmg")


def _describe_player(player: Player) -> dict[str, Any]:
    return place_of(player) | {
        "hp": int(player.hp),
        "bonus": int(player.bonus),
        **aim_of(player),
        "invincible": to_seconds(player.invincible_ticks),
        "parry_cooldown": to_seconds(player.parry_cooldown_ticks),
        "swing_cooldown": to_seconds(player.swing_cooldown_ticks),
        "dash_cooldown": to_seconds(player.dash_cooldown_ticks),
    }


def _describe_enemy(enemy: Enemy, kinds: list[str]) -> dict[str, Any]:
    return place_of(enemy) | {
        "kind": kinds[enemy.kind],
        "hp": int(enemy.hp),
        "frozen": bool(enemy.frozen),
        "alerted": bool(in_combat(enemy)),
        "fire_delay": to_seconds(enemy.fire_delay_ticks),
        "fire_in": to_seconds(enemy.fire_in_ticks),
    }


def _describe_projectile(shot: Projectile, kinds: list[str]) -> dict[str, Any]:
    return course_of(shot) | {
        "dmg": int(shot.dmg),
        "radius": float(shot.radius),
        "kind": None if shot.kind == NO_KIND else kinds[shot.kind],
        "can_pay": not shot.settled,
    }
