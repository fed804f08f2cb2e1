"""The choice of an upgrade between two waves."""

import hashlib

from suave_env.games.oblivion.sections import Carry
from suave_env.games.oblivion.view.saves import SavedGame
from suave_env.games.oblivion.world import MAX_PICKS, UPGRADES

_ON_OFFER = 3


def offered(game: SavedGame) -> list[str]:
    """They follow from the seed and the wave, so loading the game again does not change them."""

    def lot(upgrade: str) -> bytes:
        return hashlib.sha256(f"{game.seed} {game.wave} {upgrade}".encode()).digest()

    return sorted(UPGRADES, key=lot)[:_ON_OFFER]


def upgraded(carry: Carry, upgrade: str) -> Carry:
    picks = {**carry.upgrades, upgrade: min(carry.upgrades.get(upgrade, 0) + 1, MAX_PICKS)}
    unspent = max(0, carry.unspent - 1)
    return Carry.checked(carry.model_dump() | {"upgrades": picks, "unspent": unspent})
