"""The config of a game that is played on text maps."""

from collections.abc import Collection
from string import ascii_lowercase
from typing import Annotated, ClassVar

from pydantic import Field

from suave_env.engine.config.layers import Tree
from suave_env.engine.config.maps import MAX_MAPS, Map
from suave_env.engine.config.schema import BaseLevel, GameConfig, L
from suave_env.engine.config.sections import ConfigKeyError, index_in
from suave_env.engine.config.values import Name, Table

MAX_TILES = 1_000_000


class MappedConfig(GameConfig[L]):
    """A config with the tables `maps`, whose entries are text maps, and `legend`."""

    map_keys: ClassVar[set[str]] = {"legend", "maps"}
    """A level that overrides one of these has every map checked again."""

    legend: Table[Name, Name]
    maps: Annotated[Table[Name, Map], Field(max_length=MAX_MAPS)]

    def check_size(self) -> None:
        super().check_size()
        rounds = 1 + sum(map(self._rereads_maps, self.levels.values()))
        tiles = sum(drawn.width * drawn.height for drawn in self.maps.values())
        drawn_in_levels = sum(
            len(value)
            for level in self.levels.values()
            for key, value in level.overrides.items()
            if key.startswith("maps.") and isinstance(value, str)
        )
        if rounds * tiles + drawn_in_levels > MAX_TILES:
            raise ConfigKeyError(
                ("levels",),
                f"the maps come to more than the limit of {MAX_TILES:,} tiles, since each level "
                f"that overrides {', '.join(sorted(self.map_keys))} counts them all again",
            )

    def to_dict(self) -> Tree:
        tree = super().to_dict()
        drawings = {table: tree.pop(table) for table in ("legend", "maps")}
        return tree | drawings  # last, since they are long

    def check_legend(self, kinds: Collection[str], one: str) -> None:
        """Each letter must stand for one of the kinds. `one` is the game's word for one of them."""
        for letter, name in self.legend.items():
            if len(letter) != 1 or letter not in ascii_lowercase:
                raise ConfigKeyError(("legend", letter), f"{one}'s glyph is one letter, a to z")
            index_in(kinds, name, ("legend", letter))

    def _rereads_maps(self, level: BaseLevel) -> bool:
        return any(self.map_keys.intersection(key.split(".")) for key in level.overrides)
