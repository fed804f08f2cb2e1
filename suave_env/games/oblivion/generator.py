"""New kinds of enemy, and waves that mix them with the shipped ones."""

from typing import Any

import numpy as np

from suave_env.games.oblivion.settings import Config
from suave_env.parts.generating import Dice, each_level

_NEW_KINDS = 24
_MOST_ENEMIES = 40
_THREAT_OF_A_WAVE = (3.0, 36.0)  # wave 3 comes to 5, and wave 9 to 23
_HARM_OF_AN_ORB = 30  # far more than its damage, since it crosses the whole arena
_BEHAVIOURS = ("charge", "charge", "flank", "hang_back")


def generate(config: Config, count: int, seed: int, difficulty: float | None) -> dict[str, Any]:
    dice, shipped = Dice(seed), config.to_dict()["enemies"]
    walkers = {name: kind for name, kind in shipped.items() if not kind["flies"]}
    kinds = {
        f"stranger_{n + 1}": _kind(dice, dice.choice([*walkers.values()]))
        for n in range(_NEW_KINDS)
    }
    bosses = [name for name in shipped if name not in walkers]
    levels = {
        number: _wave(own, [walkers, kinds, kinds], bosses)
        for number, own in each_level(count, seed, difficulty)
    }
    return {"enemies": kinds, "levels": levels}


def _kind(dice: Dice, model: dict[str, Any]) -> dict[str, Any]:
    return model | {
        "hp": 5 * round(dice.around(model["hp"], 0.5) / 5),
        "speed": round(dice.around(float(np.min(model["speed"])), 0.3)),
        "power": round(dice.around(model["power"], 0.4)),
        **{
            key: dice.around(model[key], 0.25) for key in ("rate", "range", "windup", "blow_radius")
        },
        "flies": dice.chance(0.15),
        "behaviours": dice.choices(_BEHAVIOURS, k=dice.randint(1, 3)),
    }


def _wave(dice: Dice, pools: list[dict[str, Any]], bosses: list[str]) -> dict[str, Any]:
    met = dict(dice.choice([*dice.choice(pools).items()]) for _ in range(dice.randint(1, 4)))
    each = sum(map(_threat, met.values())) / len(met)
    has_boss = dice.chance(-0.5, 0.5)
    threat = dice.blend(*_THREAT_OF_A_WAVE) * dice.uniform(0.8, 1.2) * (0.6 if has_boss else 1)
    count = min(max(round(threat / each), len(met)), _MOST_ENEMIES)
    return {
        "enemies": list(met),
        "count": count,
        "group": min(count, max(2, round(dice.about(2, 10) / each))),
        "interval": dice.about(6, 3),
        "boss": dice.choice(bosses) if has_boss else "none",
        "obstacles": dice.randint(0, 20),
        "carry": {"unspent": dice.about(1, 7)},
        "time_limit": 120 + 20 * count + 120 * has_boss,
    }


def _threat(kind: dict[str, Any]) -> float:
    """A rough worth, in which a sentry is 1: its blows and orbs, weighted by HP."""
    harm, cunning = kind["power"] + _HARM_OF_AN_ORB * kind["orbs"], 1 + kind["foresight"] / 2
    return float((harm / 20 * (kind["hp"] + 80) / 160) ** 0.7 * cunning)
