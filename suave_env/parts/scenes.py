"""What the games' scenes and checksums have in common."""

from typing import Annotated, Any

from suave_env import kit

Quantity = Annotated[float, kit.number(0, 1e12)]


def counted_from_one(most: int) -> kit.Check:
    """A number from 1 to `most` in a scene, which the rules count from 0."""
    return kit.whole(1, most).converted(lambda n: n - 1, lambda n: n + 1)


class Placed(kit.Spot):
    """Something whose place a scene must give."""

    x: kit.Required[kit.Coordinate]
    y: kit.Required[kit.Coordinate]


def check_at_most(given: kit.Given, name: str, most: float, reason: str) -> None:
    if (value := getattr(given, name)) is not None and value > most:
        raise kit.not_allowed(kit.key_of(given, name), value, f"at most {most:g}, {reason}")


def assign_enemy(enemy: Any, given: kit.Given) -> None:
    """A scene may give an enemy more HP than its kind has."""
    kit.assign(enemy, given)
    enemy.max_hp = max(enemy.hp, enemy.max_hp)


def threat_values(world: Any, *more: str) -> list[float]:
    """For a checksum: each enemy's place and HP, and each projectile's place and `more` fields."""
    enemies = kit.live(world.enemies, world.enemy_count)
    projectiles = kit.live(world.projectiles, world.projectile_count)
    values = [enemy[field] for enemy in enemies for field in ("x", "y", "hp")]
    return values + [each[field] for each in projectiles for field in ("x", "y", *more)]
