"""New kinds, and levels that mix them."""

import random
from typing import Any

from suave_env.games.suave.settings import Config

_MOST_KINDS = 48
_MOST_ENEMIES = 12
_ELITE_SHARE = 0.15
_THREAT_OF_A_LEVEL = (8.0, 17.0)  # level 1 comes to 2.7, and level 4 to 15
_EASIEST, _HARDEST = 2.5, 24.0


def generate(config: Config, count: int, seed: int, difficulty: float | None) -> dict[str, Any]:
    """Every level has a new kind. Without a difficulty, it is about as hard as the shipped ones."""
    rng = random.Random(seed)
    kinds = {f"stranger_{n + 1}": _kind(rng) for n in range(min(2 * count, _MOST_KINDS))}
    levels = {str(n + 1): _level(rng, kinds, difficulty) for n in range(count)}
    return {"enemies": kinds, "levels": levels}


def _kind(rng: random.Random) -> dict[str, Any]:
    dmg = rng.choice([1, 1, 2, 2, 3, 4])
    delay = round(dmg / rng.uniform(0.8, 2.6), 2)
    kind = {
        "hp": rng.choice([6, 8, 10, 12, 15, 20, 25, 30, 40, 55]),
        "dmg": [dmg, dmg],
        "fire_delay": [delay, delay],
        "speed": rng.randrange(0, 200, 10),
        "radius": rng.randint(10, 20),
        "range": rng.randrange(160, 520, 10),
        "projectile_speed": rng.randrange(220, 560, 10),
        "projectile_radius": rng.randint(4, 13),
    }
    if rng.random() < _ELITE_SHARE:
        kind |= {
            "hp": rng.randrange(60, 190, 10),
            "dmg": [1, rng.randint(3, 6)],
            "fire_delay": [round(rng.uniform(0.6, 1.0), 2), round(rng.uniform(1.5, 2.4), 2)],
            "radius": rng.randint(22, 36),
            "projectile_radius": rng.randint(10, 18),
        }
    return kind


def _level(rng: random.Random, kinds: dict[str, Any], difficulty: float | None) -> dict[str, Any]:
    names = rng.sample(list(kinds), rng.randint(1, min(3, len(kinds))))
    each = sum(_threat(kinds[name]) for name in names) / len(names)
    threat = rng.uniform(*_THREAT_OF_A_LEVEL)
    if difficulty is not None:
        threat = (_EASIEST + (_HARDEST - _EASIEST) * difficulty) * rng.uniform(0.85, 1.15)
        names = names[: max(1, round(threat / each))]
    count = round(threat / each)
    return {"enemies": names, "count": min(max(count, len(names)), _MOST_ENEMIES)}


def _threat(kind: dict[str, Any]) -> float:
    """A rough worth, in which a grunt is 0.9: damage per second, weighted by range and HP."""
    per_second = sum(kind["dmg"]) / sum(kind["fire_delay"])
    return float(per_second * (kind["range"] + 300) / 600 * (kind["hp"] + 80) / 100)
