"""How a game goes on between runs, and what a player may choose."""

from typing import Any

from suave_env.games.tenebris.settings import Config
from suave_env.kit import CarryKeys, Outcome, Progression


class Descent(Progression):
    player_keys = ("difficulty",)

    def ends_the_game(self, config: Config, outcome: Outcome) -> bool:
        return outcome is Outcome.DIED and not config.difficulties[config.difficulty].retry

    def better_carry(self, new: CarryKeys, old: CarryKeys) -> CarryKeys:
        """The better of the two in every respect."""
        weapons = {name: max(own, old["weapons"][name]) for name, own in new["weapons"].items()}
        return {"experience": max(new["experience"], old["experience"]), "weapons": weapons}


def choices(config: Config) -> dict[str, dict[str, dict[str, Any]]]:
    """The weapon that he uses beside the simple shot."""
    return {
        "weapon": {
            "explosion": {"weapons.ray.enabled": False},
            "ray": {"weapons.explosion.enabled": False},
        }
    }
