"""How a game goes on between waves, and what a player may choose."""

import hashlib
from itertools import combinations
from typing import Any

from suave_env.games.oblivion.settings import ABILITIES, MAX_PICKS, SLOTS, UPGRADES, Config
from suave_env.kit import CarryKeys, Progression

_ON_OFFER = 3


class Waves(Progression):
    player_keys = ("hero.class", "hero.abilities", "look.*")

    def is_cheated(self, config: Config) -> bool:
        return config.cheat

    def carry_into(self, config: Config, level: int, won: CarryKeys | None) -> CarryKeys:
        if won is None:
            return config.levels[level].carry.model_dump()
        return won if config.for_level(level).upgrades.enabled else {**won, "unspent": 0}

    def offers(self, carry: CarryKeys, level: int, seed: int) -> list[str]:
        """The seed and the wave fix them, so reloading changes nothing."""

        def lot(upgrade: str) -> bytes:
            return hashlib.sha256(f"{seed} {level} {upgrade}".encode()).digest()

        return sorted(UPGRADES, key=lot)[:_ON_OFFER] if carry["unspent"] else []

    def picked(self, carry: CarryKeys, upgrade: str) -> CarryKeys:
        held = min(carry["upgrades"].get(upgrade, 0) + 1, MAX_PICKS)
        upgrades = {**carry["upgrades"], upgrade: held}
        return {**carry, "upgrades": upgrades, "unspent": max(0, carry["unspent"] - 1)}


def choices(config: Config) -> dict[str, dict[str, dict[str, Any]]]:
    """An upgrade is measured with every pick spent on it."""
    pairs = combinations(ABILITIES, len(SLOTS))
    return {
        "class": {name: {"hero.class": name} for name in config.classes},
        "abilities": {"+".join(pair): {"hero.abilities": list(pair)} for pair in pairs},
        "upgrade": {name: {"upgrades.order": [name]} for name in UPGRADES},
    }
