"""Configs whose numbers are shaken, so that a policy copes with a designer's changes."""

import random
from collections.abc import Iterable
from typing import Any

Tree = dict[str, Any]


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
