"""How a game goes on from one run to the next. The app and the lab both follow these rules."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from suave_env.engine.outcome import Outcome

CarryKeys = Mapping[str, Any]
"""A carry as plain data: what the player takes from one level into the next."""


class Start(NamedTuple):
    """The config and carry that a run starts with. No carry means the level's default one."""

    config: Any
    carry: CarryKeys | None = None


class Progression:
    """What happens between episodes: upgrades, checkpoints, and whether a loss is final.

    By default, a win leads to the next level with its carry, and a loss to another try. Override
    the methods where your game differs, and pass an instance as `Game(progression=...)`. `suave
    campaign` follows it. Each `config` here is the whole config, with all its levels.
    """

    player_keys: tuple[str, ...] = ()
    """The config keys that a player sets in the menus, such as a difficulty. `*` matches any."""

    def is_cheated(self, config: Any) -> bool:
        """Return whether this config turns cheats on. `suave calibrate` leaves such runs out."""
        return False

    def ends_the_game(self, config: Any, outcome: Outcome) -> bool:
        """Return whether a loss with this outcome is final, so that there is no other try."""
        return False

    def carry_into(self, config: Any, level: int, won: CarryKeys | None) -> CarryKeys | None:
        """Return the carry with which the player starts `level`, or None for the level's default.

        `won` is the carry from winning the level before, or None in a new game.
        """
        return won

    def better_carry(self, new: CarryKeys, old: CarryKeys) -> CarryKeys:
        """Return the carry to keep when a level that gave `old` is won again, and gives `new`."""
        return new

    def offers(self, carry: CarryKeys, level: int, seed: int) -> list[str]:
        """Return the upgrades from which the player picks one before `level`, or [] for no pick.

        `seed` stays the same through a whole game, so that reloading gives the same offers.
        """
        return []

    def picked(self, carry: CarryKeys, upgrade: str) -> CarryKeys:
        """Return the carry after the player picks `upgrade`, which is one of the `offers`."""
        return carry

    def revived(self, carry: CarryKeys) -> CarryKeys:
        """Return the carry for another try after a loss, such as one with full HP."""
        return carry

    def checkpoints(self, config: Any, level: int) -> range:
        """Return the numbers of a level's checkpoints. The first is where the level starts."""
        return range(1, 2)

    def checkpoint_keys(self, level: int, checkpoint: int) -> dict[str, Any]:
        """Return the config overrides that make `level` start at a checkpoint."""
        return {}

    def section_keys(self, config: Any, level: int, checkpoint: int) -> dict[str, Any]:
        """Return the overrides that make `level` start at a checkpoint, and end at the next."""
        return self.checkpoint_keys(level, checkpoint)

    def last_checkpoint(self, world: Any) -> tuple[int, CarryKeys | None]:
        """Return the number of the last checkpoint reached, and the player's carry at that point.

        Index `world` with strings: `world["player"]["hp"]`.
        """
        return 1, None
