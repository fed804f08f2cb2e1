"""New monsters, and levels of new arenas. `floors.py` draws an arena, `contents.py` fills it."""

from typing import Any

from suave_env.games.tenebris.generator.contents import furnished
from suave_env.games.tenebris.generator.floors import FLOORS
from suave_env.games.tenebris.settings import BOSSES, Config
from suave_env.parts.generating import Dice, check_count, each_level

_LETTERS = "abcdefgijklm"  # which the shipped legend leaves free
_ENERGY_PER_HP = 4.2  # that a monster drops: about twice what it costs to kill
_THREAT_OF_AN_ARENA = (3.0, 30.0)  # the shipped ones come to between 3 and 17


def generate(config: Config, count: int, seed: int, difficulty: float | None) -> dict[str, Any]:
    check_count(count)
    dice, shipped = Dice(seed), config.to_dict()["monsters"]
    army = {config.archon.warrior, *config.archon.escort} - set(config.legend.values())
    models = [kind for name, kind in shipped.items() if name not in army]
    kinds = {
        f"stranger_{n + 1}": _kind(dice, dice.choice(models), config.springs.enabled)
        for n in range(len(_LETTERS))
    }
    legend = dict(zip(_LETTERS, kinds, strict=True))
    threats = {
        letter: _threat((shipped | kinds)[name])
        for letter, name in (dict(config.legend) | legend).items()
    }
    maps, levels = dict[str, str](), {}
    for number, own in each_level(count, seed, difficulty):
        met = _met(own, threats)
        arenas = {}
        for style in own.sample(list(FLOORS), 1 + own.chance(0, 0.4)):
            threat = own.blend(*_THREAT_OF_AN_ARENA) * own.uniform(0.8, 1.2)
            arenas[f"{style}_{number}"] = furnished(own, FLOORS[style], met, threat)
        maps |= arenas
        names = [(dict(config.legend) | legend)[letter] for letter in met]
        levels[number] = _level(own, list(arenas), names)
    return {"monsters": kinds, "legend": legend, "maps": maps, "levels": levels}


def _kind(dice: Dice, model: dict[str, Any], has_springs: bool) -> dict[str, Any]:
    """Without springs, what a monster drops has to pay for the shots that miss it too."""
    energy_per_hp = model["energy"] / model["hp"] if has_springs else _ENERGY_PER_HP
    hp = 5 * round(dice.around(model["hp"], 0.4) / 5)
    kind = model | {
        "hp": hp,
        "damage": round(dice.around(model["damage"], 0.4)),
        **{key: dice.around(model[key], 0.25) for key in ("speed", "windup", "rest")},
        "sight": dice.randint(8, 20),
        "energy": round(energy_per_hp * hp),
    }
    if model["projectile_speed"] or dice.chance(0.2):
        shots = {"range": dice.randint(3, 7), "projectile_speed": dice.randint(4, 9)}
        kind |= shots | {"windup": dice.around(0.6, 0.2), "rest": dice.around(1.6, 0.3)}
    return kind


def _threat(kind: dict[str, Any]) -> float:
    """A rough worth, in which a peon is 1."""
    reach = 1.5 if kind["projectile_speed"] else kind["speed"] / 2.6
    return float((kind["damage"] / 15 * kind["hp"] / 20) ** 0.5 * reach)


def _met(dice: Dice, threats: dict[str, float]) -> dict[str, float]:
    """The letters of a level's kinds. The fiercest are kept for harder levels."""
    ranked = sorted(threats, key=threats.__getitem__)
    allowed = ranked[: round(dice.blend(0.5, 1.3) * len(ranked))]
    return {letter: threats[letter] for letter in dice.sample(allowed, dice.randint(1, 4))}


def _level(dice: Dice, arenas: list[str], monsters: list[str]) -> dict[str, Any]:
    boss = dice.choice(BOSSES[1:3]) if dice.chance(-0.3, 0.3) else "none"
    rank = max(dice.choice([0, 0, 1, 2]), BOSSES.index(boss) - 1)
    weapons = {"simple": 1 + rank, "explosion": rank, "ray": rank // 2}
    return {
        "arenas": arenas,
        "boss": boss,
        "monsters": monsters,
        "crowd": 0.7,
        "carry": {"experience": 300 * rank, "weapons": weapons},
        "time_limit": 240 * (len(arenas) + (boss != "none")),
    }
