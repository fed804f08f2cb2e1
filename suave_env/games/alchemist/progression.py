"""How a game goes on between runs: each segment begins at a checkpoint, with full health."""

from typing import Any

from suave_env.games.alchemist.scenes import upgrades_in
from suave_env.games.alchemist.settings import Config
from suave_env.kit import CarryKeys, Progression


class AlchemistProgression(Progression):
    player_keys = ("levels.*.start",)

    def better_carry(self, new: CarryKeys, old: CarryKeys) -> CarryKeys:
        return max(new, old, key=lambda carry: (carry["max_hp"], carry["hp"] or carry["max_hp"]))

    def revived(self, carry: CarryKeys) -> CarryKeys:
        return {key: value for key, value in carry.items() if key != "hp"}

    def checkpoints(self, config: Config, level: int) -> range:
        return range(config.levels[level].start, len(config.levels[level].segments) + 1)

    def checkpoint_keys(self, level: int, checkpoint: int) -> dict[str, Any]:
        return {f"levels.{level}.start": checkpoint}

    def section_keys(self, config: Config, level: int, checkpoint: int) -> dict[str, Any]:
        segments = list(config.levels[level].segments[:checkpoint])
        return self.checkpoint_keys(level, checkpoint) | {f"levels.{level}.segments": segments}

    def last_checkpoint(self, world: Any) -> tuple[int, CarryKeys]:
        """The current segment, and the HP from its start. A heart found since then is lost."""
        hp, max_hp = max(1, int(world["checkpoint_hp"])), int(world["checkpoint_max_hp"])
        carry = {"hp": hp, "max_hp": max_hp, "upgrades": upgrades_in(world)}
        return int(world["segment"]) + 1, carry
