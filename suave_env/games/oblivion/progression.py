"""How a game goes on between waves, and what a player may choose."""

import hashlib
from itertools import combinations
from typing import Any

from suave_env.games.oblivion.settings import ABILITIES, BASIC_UPGRADES, MAX_PICKS, SLOTS, Config
from suave_env.kit import CarryKeys, Progression

_ON_OFFER = 3


class OblivionProgression(Progression):
    player_keys = ("hero.class", "hero.abilities", "look.*")

    def is_cheated(self, config: Config) -> bool:
        return config.cheat

    def carry_into(self, config: Config, level: int, won: CarryKeys | None) -> CarryKeys:
        """The carry lists each upgrade that the wave can offer, since `offers` gets no config."""
        upgrades = config.for_level(level).upgrades
        carry = config.levels[level].carry.model_dump() if won is None else dict(won)
        if won is not None and not upgrades.enabled:
            carry["unspent"] = 0
        brought = carry.get("upgrades", {})
        held = {name: n for name, n in brought.items() if n or name in BASIC_UPGRADES}
        new = [name for name in upgrades.on_offer if name not in (*BASIC_UPGRADES, *held)]
        return carry | {"upgrades": held | dict.fromkeys(new, 0)}

    def offers(self, carry: CarryKeys, level: int, seed: int) -> list[str]:
        """Three upgrades. The seed and the wave fix them, so reloading changes nothing."""

        def lot(upgrade: str) -> bytes:
            return hashlib.sha256(f"{seed} {level} {upgrade}".encode()).digest()

        known = {*BASIC_UPGRADES, *carry.get("upgrades", ())}
        return sorted(known, key=lot)[:_ON_OFFER] if carry["unspent"] else []

    def picked(self, carry: CarryKeys, upgrade: str) -> CarryKeys:
        held = min(carry["upgrades"].get(upgrade, 0) + 1, MAX_PICKS)
        upgrades = {**carry["upgrades"], upgrade: held}
        return {**carry, "upgrades": upgrades, "unspent": max(0, carry["unspent"] - 1)}


def choices(config: Config) -> dict[str, dict[str, dict[str, Any]]]:
    """The class, the abilities and the upgrade. An upgrade is measured with every pick on it."""
    pairs = combinations(ABILITIES, len(SLOTS))
    return {
        "class": {name: {"hero.class": name} for name in config.classes},
        "abilities": {"+".join(pair): {"hero.abilities": list(pair)} for pair in pairs},
        "upgrade": {name: {"upgrades.order": [name]} for name in config.upgrades.on_offer},
    }
