"""How a game goes on from one run to the next. The app and the lab both follow these rules."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from suave_env.engine.outcome import Outcome

CarryKeys = Mapping[str, Any]
"""A carry as plain data."""


class Start(NamedTuple):
    """The config and carry that a run starts with. No carry means the level's default one."""

    config: Any
    carry: CarryKeys | None = None


class Progression:
    """A win leads to the next level, with its carry. After a loss, the level starts again.

    A game overrides what it does otherwise. Each `config` is the whole one, with all levels.
    """

    player_keys: tuple[str, ...] = ()
    """The config keys that a player sets in the menus, such as a difficulty. `*` matches any."""

    def is_cheated(self, config: Any) -> bool:
        return False

    def ends_the_game(self, config: Any, outcome: Outcome) -> bool:
        """Whether a run that ends so cannot be tried again."""
        return False

    def carry_into(self, config: Any, level: int, won: CarryKeys | None) -> CarryKeys | None:
        """What is brought into `level`. `won` is from the level before, or None in a new game."""
        return won

    def better_carry(self, new: CarryKeys, old: CarryKeys) -> CarryKeys:
        """What is kept when a level is won a second time."""
        return new

    def offers(self, carry: CarryKeys, level: int, seed: int) -> list[str]:
        """The upgrades to pick one from before `level`, if a pick is due. `seed` is the game's."""
        return []

    def picked(self, carry: CarryKeys, upgrade: str) -> CarryKeys:
        return carry

    def revived(self, carry: CarryKeys) -> CarryKeys:
        """What is brought into another try."""
        return carry

    def checkpoints(self, config: Any, level: int) -> range:
        """The numbers of a level's checkpoints. The first is its start."""
        return range(1, 2)

    def checkpoint_keys(self, level: int, checkpoint: int) -> dict[str, Any]:
        """The config keys that make `level` start at a checkpoint."""
        return {}

    def section_keys(self, config: Any, level: int, checkpoint: int) -> dict[str, Any]:
        """Those that also make it end at the next one, so that this section is played alone."""
        return self.checkpoint_keys(level, checkpoint)

    def last_checkpoint(self, world: Any) -> tuple[int, CarryKeys | None]:
        """Its number, and the carry that the player had there. `world` is a structured array."""
        return 1, None
