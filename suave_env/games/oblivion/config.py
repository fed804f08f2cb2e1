"""Oblivion's whole config, and how its tables must agree with each other."""

from collections.abc import Collection, Mapping
from typing import Annotated

from suave_env.engine.config.kinds import check_names, kinds
from suave_env.engine.config.schema import LevelNumber
from suave_env.games.oblivion import sections
from suave_env.games.oblivion.sections import LARGEST_WALKER
from suave_env.games.oblivion.world import MAX_BEHAVIOURS, MAX_KINDS, SLOTS
from suave_env.kit import (
    ConfigKeyError,
    GameConfig,
    Name,
    Switch,
    Table,
    index_in,
    not_allowed,
    refuse_taken,
)


class OblivionConfig(GameConfig):
    cheat: Switch
    hero: sections.HeroKeys
    look: sections.Look
    classes: Annotated[Table[Name, sections.HeroClass], kinds(sections.HeroClass, MAX_KINDS)]
    weapons: sections.Weapons
    abilities: sections.Abilities
    upgrades: sections.Upgrades
    enemies: Annotated[Table[Name, sections.EnemyKind], kinds(sections.EnemyKind, MAX_KINDS)]
    behaviours: Annotated[Table[Name, sections.Conduct], kinds(sections.Conduct, MAX_BEHAVIOURS)]
    waves: sections.Waves
    boss: sections.BossKeys
    score: sections.Score
    reward: sections.Reward
    levels: Table[LevelNumber, sections.Level]

    @property
    def hero_class(self) -> sections.HeroClass:
        return self.classes[self.hero.class_]

    def check_shared(self) -> None:
        index_in(self.classes, self.hero.class_, ("hero", "class"), "class")
        if len(set(self.hero.abilities)) < len(SLOTS):
            raise not_allowed(("hero", "abilities"), list(self.hero.abilities), "two that differ")
        refuse_taken(self.enemies, "enemies", "orbs", "none")
        for name, kind in self.enemies.items():
            if kind.radius > LARGEST_WALKER and not kind.flies:
                wanted = f"at most {LARGEST_WALKER:g} to fit between obstacles, unless it flies"
                raise not_allowed(("enemies", name, "radius"), kind.radius, wanted)
            key = ("enemies", name, "behaviours")
            check_names(self.behaviours, kind.behaviours, key, "behaviour")

    def check_level(self, level: int) -> None:
        plan = self.levels[level]
        check_names(self.enemies, plan.enemies, ("levels", level, "enemies"))
        index_in([*self.enemies, "none"], plan.boss, ("levels", level, "boss"))
        if plan.count == 0 and plan.boss == "none":
            raise ConfigKeyError(("levels", level, "count"), "a level needs an enemy or a boss")

    def kinds_in(self, level: int) -> list[str]:
        plan = self.levels[level]
        return [name for name in self.enemies if name in (*plan.enemies[: plan.count], plan.boss)]

    def used_in(self, level: int) -> Mapping[str, Collection[str]]:
        met = self.kinds_in(level)
        unused = ("look", "boss") if self.levels[level].boss == "none" else ("look",)
        return {
            "classes": [self.hero.class_],
            "weapons": [self.hero_class.weapon],
            "abilities": ["enabled", *self.hero.abilities],
            "enemies": met,
            "behaviours": [name for kind in met for name in self.enemies[kind].behaviours],
            **dict.fromkeys(unused, ()),
        }
