"""How a game goes on between runs, and what a player may choose."""

from typing import Any

from suave_env.games.tenebris.scenes import carry_of
from suave_env.games.tenebris.settings import Config
from suave_env.kit import CarryKeys, Outcome, Progression

AT_THE_START, AT_THE_BOSS = 1, 2
"""The numbers of a level's checkpoints."""


class TenebrisProgression(Progression):
    player_keys = ("difficulty", "levels.*.start_at_boss")

    def ends_the_game(self, config: Config, outcome: Outcome) -> bool:
        rules = config.chosen_difficulty
        if outcome is Outcome.TIMEOUT:
            return not rules.retry_timeout
        return outcome is Outcome.DIED and not rules.retry

    def better_carry(self, new: CarryKeys, old: CarryKeys) -> CarryKeys:
        """Keep the higher experience, and the higher level of each weapon."""
        weapons = {name: max(own, old["weapons"][name]) for name, own in new["weapons"].items()}
        return {"experience": max(new["experience"], old["experience"]), "weapons": weapons}

    def checkpoints(self, config: Config, level: int) -> range:
        own = config.for_level(level)
        first = AT_THE_BOSS if own.level.start_at_boss else AT_THE_START
        return range(first, 1 + (AT_THE_BOSS if own.has_checkpoint else first))

    def checkpoint_keys(self, level: int, checkpoint: int) -> dict[str, Any]:
        return {f"levels.{level}.start_at_boss": checkpoint == AT_THE_BOSS}

    def section_keys(self, config: Config, level: int, checkpoint: int) -> dict[str, Any]:
        arenas_alone = {f"levels.{level}.boss": "none"} if checkpoint == AT_THE_START else {}
        return self.checkpoint_keys(level, checkpoint) | arenas_alone

    def last_checkpoint(self, world: Any) -> tuple[int, CarryKeys | None]:
        own = world["checkpoint"]
        return (AT_THE_BOSS, carry_of(own)) if own["reached"] else (AT_THE_START, None)


def choices(config: Config) -> dict[str, dict[str, dict[str, Any]]]:
    """The player's second weapon. Each option starts at the level of his better one."""

    def only(weapon: str, other: str) -> dict[str, Any]:
        keys: dict[str, Any] = {f"weapons.{other}.enabled": False}
        for number, level in config.levels.items():
            held = level.carry.weapons
            keys[f"levels.{number}.carry.weapons.{weapon}"] = max(1, held.explosion, held.ray)
        return keys

    return {"weapon": {"explosion": only("explosion", "ray"), "ray": only("ray", "explosion")}}
