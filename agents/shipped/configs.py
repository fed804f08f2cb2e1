"""Configs to train on: shaken numbers, generated levels and missing mechanics.

A policy that has met these copes with a designer's changes.
"""

import random
from collections.abc import Iterable
from typing import Any

import suave_env

Tree = dict[str, Any]

FIRST_GENERATOR_SEED = 1 << 32  # so that the seeds people try give levels it has never seen


def one_level(
    game: str, generated_share: float, chance: random.Random, hardest: float = 1
) -> tuple[Tree, Tree]:
    """A config with a generated level or else a shipped one, and that level."""
    if chance.random() < generated_share:
        seed = FIRST_GENERATOR_SEED + chance.getrandbits(32)
        config = suave_env.generate_levels(game, 1, seed, chance.uniform(0, hardest)).to_dict()
    else:
        config = suave_env.load_config(game).to_dict()
    level = chance.choice(list(config["levels"].values()))
    return config | {"levels": {"1": level}}, level


def switch_some_off(mechanics: Iterable[Tree], chance: random.Random, share: float = 0.12) -> None:
    for mechanic in mechanics:
        mechanic["enabled"] = chance.random() > share


def shake(table: Tree, keys: Iterable[str], most: float, chance: random.Random) -> None:
    """Change each of these numbers by up to the share `most`."""
    for key in keys:
        table[key] = _scaled(table[key], chance.uniform(1 - most, 1 + most), chance)


def _scaled(value: Any, factor: float, chance: random.Random) -> Any:
    if isinstance(value, list):
        return sorted(_scaled(end, factor, chance) for end in value)
    if isinstance(value, int):
        return max(1, int(value * factor + chance.random()))
    return value * factor
