"""New enemies, and levels of new segments.

`stretches.py` lays ground and obstacles, and `segments.py` joins stretches into runs and towers.
A segment is kept only if the route finder gets from its start to each goal in turn.
"""

from typing import Any

from suave_env.games.alchemist.generator.segments import SEGMENTS
from suave_env.games.alchemist.layouts import unreached_goals
from suave_env.games.alchemist.settings import TOP_UPGRADE, Config
from suave_env.games.alchemist.terrain import MAX_GOALS
from suave_env.games.alchemist.world import POWERS
from suave_env.kit import TextMap
from suave_env.parts.generating import Dice, check_count, each_level

_MODELS = {"a": "w", "b": "w", "e": "d", "f": "s", "g": "s", "i": "n", "j": "m", "l": "h"}
"""The letter of each new kind, and that of the shipped kind that it is made from."""
_STEEPNESS = 0.5  # since few falls happen until the pits are nearly as wide as a jump


def generate(config: Config, count: int, seed: int, difficulty: float | None) -> dict[str, Any]:
    check_count(count)
    dice, shipped = Dice(seed), config.to_dict()["enemies"]
    legend = {letter: f"stranger_{n + 1}" for n, letter in enumerate(_MODELS)}
    kinds = {legend[new]: _kind(dice, shipped[config.legend[old]]) for new, old in _MODELS.items()}
    maps, levels = dict[str, str](), {}
    for number, own in each_level(count, seed, difficulty):
        own.difficulty **= _STEEPNESS
        styles = own.sample(list(SEGMENTS), 1 + own.chance(-0.2, 1.5))
        segments = {f"{style}_{number}": _segment(own, style, config) for style in styles}
        maps |= segments
        rank = own.randint(0, TOP_UPGRADE)
        levels[number] = {
            "segments": list(segments),
            "mana": 3 + rank,
            "carry": {"max_hp": 5 * own.about(12, 6), "upgrades": dict.fromkeys(POWERS, rank)},
            "time_limit": 150 * len(segments),
        }
    return {"enemies": kinds, "legend": legend, "maps": maps, "levels": levels}


def _kind(dice: Dice, model: dict[str, Any]) -> dict[str, Any]:
    whole = {key: round(dice.around(model[key], 0.4)) for key in ("hp", "touch", "shot_damage")}
    paces = ("speed", "walk_time", "interval", "shot_speed")
    return model | whole | {key: dice.around(model[key], 0.3) for key in paces}


def _segment(dice: Dice, style: str, config: Config) -> str:
    while True:
        text = SEGMENTS[style](dice)
        drawn = TextMap(tuple(text.split()), "", ())
        if len(drawn.find("XSBtc")) <= MAX_GOALS and not unreached_goals(drawn, config):
            strangers = {old: new for new, old in _MODELS.items() if dice.chance(0.3)}
            return text.translate(str.maketrans(strangers))
