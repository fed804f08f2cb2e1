"""Reading a world as plain data: the scene it shows, its totals, and what a checksum covers."""

from typing import Any

from suave_env.engine.clock import TICKS_PER_SECOND, to_seconds
from suave_env.engine.records import named_values
from suave_env.games.suave.config import SuaveConfig
from suave_env.games.suave.params import Params
from suave_env.games.suave.rules.enemies import in_combat
from suave_env.games.suave.world import NO_KIND, Enemy, Player, Projectile, World


def living_enemies(world: World) -> list[Enemy]:
    enemies = world.enemies
    return [enemies[i] for i in range(world.enemy_count)]


def flying_projectiles(world: World) -> list[Projectile]:
    projectiles = world.projectiles
    return [projectiles[i] for i in range(world.projectile_count)]


def describe(world: World, config: SuaveConfig) -> dict[str, Any]:
    kinds = list(config.enemies)
    return {
        "player": _describe_player(world.player),
        "enemies": [_describe_enemy(enemy, kinds) for enemy in living_enemies(world)],
        "projectiles": [_describe_projectile(shot, kinds) for shot in flying_projectiles(world)],
        "time_left": to_seconds(world.ticks_left),
    }


def stats(world: Any, config: SuaveConfig) -> dict[str, int]:
    by_kind = zip(config.enemies, world["damage_from"].tolist(), strict=False)
    return named_values(world["stats"]) | {f"damage_from_{kind}": hp for kind, hp in by_kind}


def hero(world: World, config: Params) -> tuple[int, float, float]:
    player = world.player
    return int(player.hp), float(player.x / config.width), float(player.y / config.height)


def landmarks(world: World) -> list[float]:
    player = world.player
    values = [player.x, player.y, player.hp, player.bonus]
    for enemy in living_enemies(world):
        values += [enemy.x, enemy.y, enemy.hp]
    for shot in flying_projectiles(world):
        values += [shot.x, shot.y, shot.dmg]
    return values


def _describe_player(player: Player) -> dict[str, Any]:
    return {
        "x": float(player.x),
        "y": float(player.y),
        "hp": int(player.hp),
        "bonus": int(player.bonus),
        "aim_x": float(player.aim_x),
        "aim_y": float(player.aim_y),
        "invincible": to_seconds(player.invincible_ticks),
        "parry_cooldown": to_seconds(player.parry_cooldown_ticks),
        "swing_cooldown": to_seconds(player.swing_cooldown_ticks),
        "dash_cooldown": to_seconds(player.dash_cooldown_ticks),
    }


def _describe_enemy(enemy: Enemy, kinds: list[str]) -> dict[str, Any]:
    return {
        "kind": kinds[enemy.kind],
        "x": float(enemy.x),
        "y": float(enemy.y),
        "hp": int(enemy.hp),
        "frozen": bool(enemy.frozen),
        "alerted": bool(in_combat(enemy)),
        "fire_delay": to_seconds(enemy.fire_delay_ticks),
        "fire_in": to_seconds(enemy.fire_in_ticks),
    }


def _describe_projectile(shot: Projectile, kinds: list[str]) -> dict[str, Any]:
    return {
        "x": float(shot.x),
        "y": float(shot.y),
        "vx": float(shot.vx) * TICKS_PER_SECOND,
        "vy": float(shot.vy) * TICKS_PER_SECOND,
        "dmg": int(shot.dmg),
        "radius": float(shot.radius),
        "kind": None if shot.kind == NO_KIND else kinds[shot.kind],
        "can_pay": not shot.settled,
    }
