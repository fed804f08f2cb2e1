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
    """The weapon that he has beside the simple shot. Each starts as high as his better one."""

    def only(weapon: str, other: str) -> dict[str, Any]:
        keys: dict[str, Any] = {f"weapons.{other}.enabled": False}
        for number, level in config.levels.items():
            held = level.carry.weapons
            keys[f"levels.{number}.carry.weapons.{weapon}"] = max(1, held.explosion, held.ray)
        return keys

    return {"weapon": {"explosion": only("explosion", "ray"), "ray": only("ray", "explosion")}}
