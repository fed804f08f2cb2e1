"""Alchemist's whole config, and how its tables must agree with each other."""

from collections.abc import Collection, Mapping
from typing import Annotated

from suave_env.engine.config.kinds import check_names, kinds
from suave_env.engine.config.schema import LevelNumber
from suave_env.games.alchemist import sections
from suave_env.games.alchemist.segments import check_segment
from suave_env.games.alchemist.world import MAX_KINDS
from suave_env.kit import (
    SLACK,
    ConfigKeyError,
    MappedConfig,
    Name,
    Table,
    index_in,
    refuse_taken,
    to_seconds,
    to_ticks,
)


class AlchemistConfig(MappedConfig):
    map_keys = MappedConfig.map_keys | {"like", "moves", "vital"}

    hero: sections.HeroKeys
    run: sections.Run
    jump: sections.Jump
    roll: sections.Roll
    jab: sections.Jab
    shot: sections.ShotKeys
    block: sections.BlockKeys
    dash: sections.DashKeys
    items: sections.Items
    hazards: sections.Hazards
    enemies: Annotated[Table[Name, sections.EnemyKind], kinds(sections.EnemyKind, MAX_KINDS)]
    bombs: sections.Bombs
    horde: sections.Horde
    king: sections.KingKeys
    reward: sections.Reward
    levels: Table[LevelNumber, sections.Level]

    def check_shared(self) -> None:
        index_in(self.enemies, self.horde.kind, ("horde", "kind"))
        refuse_taken(self.enemies, "enemies", "hazards")
        for key, speed in (
            (("dash", "distance"), self.dash.distance / to_seconds(to_ticks(self.dash.duration))),
            (("jump", "height"), 2 * self.jump.height / self.jump.rise_time),
        ):
            if speed > sections.MAX_SPEED + SLACK:
                problem = f"in that time this takes {speed:.3g} tiles a second"
                raise ConfigKeyError(key, f"{problem}; the limit is {sections.MAX_SPEED}")
        self.check_legend(self.enemies, "an enemy")
        marked = {letter: self.enemies[name] for letter, name in self.legend.items()}
        vital = "".join(letter for letter, kind in marked.items() if kind.vital)
        kings = "".join(letter for letter, kind in marked.items() if kind.moves == "reigns")
        for name, drawn in self.maps.items():
            check_segment(drawn, ("maps", name), "".join(marked), vital, kings)

    def check_level(self, level: int) -> None:
        check_names(self.maps, self.levels[level].segments, ("levels", level, "segments"), "map")

    def used_in(self, level: int) -> Mapping[str, Collection[str]]:
        segments = self.levels[level].segments
        glyphs = set("".join(str(self.maps[name]) for name in segments))
        legend = {letter: name for letter, name in self.legend.items() if letter in glyphs}
        met = [*legend.values(), *([self.horde.kind] if "P" in glyphs else [])]
        is_used = {
            "horde": "P" in glyphs,
            "king": any(self.enemies[name].moves == "reigns" for name in met),
            "bombs": any(self.enemies[name].fires == "bombs" for name in met),
        }
        unused = {table: () for table, used in is_used.items() if not used}
        return {"maps": segments, "legend": legend, "enemies": met, **unused}
