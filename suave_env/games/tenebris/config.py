"""Tenebris's whole config, and how its tables must agree with each other."""

from collections.abc import Collection, Mapping
from typing import Annotated

from suave_env.engine.config.kinds import check_names, kinds
from suave_env.engine.config.schema import LevelNumber
from suave_env.games.tenebris import sections
from suave_env.games.tenebris.arenas import check_glyphs, check_room
from suave_env.games.tenebris.world import HAZARDS, MAX_KINDS, Room
from suave_env.kit import ConfigKeyError, Key, MappedConfig, Name, Table, index_in, refuse_taken

_BOSS_ROOMS = {
    Room.EMISSARY: ("emissary", "map"),
    Room.ARCHON: ("archon", "map"),
    Room.DUEL: ("sovereign", "map"),
    Room.LABYRINTH: ("sovereign", "labyrinth"),
    Room.STORM: ("sovereign", "storm"),
    Room.GAUNTLET: ("sovereign", "gauntlet"),
}


class TenebrisConfig(MappedConfig):
    difficulty: Name
    difficulties: Annotated[Table[Name, sections.Difficulty], kinds(sections.Difficulty, MAX_KINDS)]
    hero: sections.Hero
    experience: sections.Experience
    weapons: sections.Weapons
    upgrades: sections.Upgrades
    monsters: Annotated[Table[Name, sections.MonsterKind], kinds(sections.MonsterKind, MAX_KINDS)]
    tiles: sections.TileNumbers
    emissary: sections.Emissary
    archon: sections.Archon
    sovereign: sections.Sovereign
    reward: sections.Reward
    levels: Table[LevelNumber, sections.Level]

    def check_shared(self) -> None:
        index_in(self.difficulties, self.difficulty, ("difficulty",), "difficulty")
        index_in(self.monsters, self.archon.warrior, ("archon", "warrior"))
        refuse_taken(self.monsters, "monsters", *HAZARDS)
        self.check_legend(self.monsters, "a monster")
        for name, drawn in self.maps.items():
            check_glyphs(drawn, ("maps", name), "".join(self.legend))

    def check_level(self, level: int) -> None:
        plan = self.levels[level]
        check_names(self.monsters, plan.monsters, ("levels", level, "monsters"))
        if not plan.arenas and plan.boss == "none":
            raise ConfigKeyError(("levels", level, "arenas"), "a level needs an arena or a boss")
        for room, name, key in self.rooms(level):
            index_in(self.maps, name, key, "map")
            check_room(self.maps[name], ("maps", name), "".join(self.legend), room)

    def rooms(self, level: int) -> list[tuple[Room, str, Key]]:
        """Each room of a level, the arenas first: its kind, its map, and the key that names it."""
        plan = self.levels[level]
        rooms: list[tuple[Room, str, Key]] = [
            (Room.ARENA, name, ("levels", level, "arenas")) for name in plan.arenas
        ]
        return rooms + [
            (room, getattr(getattr(self, boss), key), (boss, key))
            for room, (boss, key) in _BOSS_ROOMS.items()
            if plan.boss in (boss, "sovereign")
        ]

    def kinds_in(self, level: int) -> list[str]:
        """The kinds of monster that a level can have."""
        rooms = self.rooms(level)
        glyphs = set("".join(str(self.maps[name]) for _, name, _ in rooms))
        met = {name for letter, name in self.legend.items() if letter in glyphs}
        met |= set(self.levels[level].monsters if "?" in glyphs else ())
        met |= {self.archon.warrior for room, _, _ in rooms if room is Room.ARCHON}
        return [name for name in self.monsters if name in met]

    def used_in(self, level: int) -> Mapping[str, Collection[str]]:
        rooms, met = self.rooms(level), self.kinds_in(level)
        unmet = {boss for boss, _ in _BOSS_ROOMS.values()} - {key[0] for _, _, key in rooms}
        return {
            "difficulties": [self.difficulty],
            "monsters": met,
            "maps": [name for _, name, _ in rooms],
            "legend": [letter for letter, name in self.legend.items() if name in met],
            **dict.fromkeys(unmet, ()),
        }
