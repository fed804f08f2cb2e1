"""Suave's whole config, and how its tables must agree with each other."""

import math
from collections.abc import Collection, Mapping
from typing import Annotated

from suave_env.engine.config.kinds import check_names, kinds
from suave_env.kit import GameConfig
from suave_env.engine.config.schema import LevelNumber
from suave_env.kit import ConfigKeyError
from suave_env.kit import Name, Table
from suave_env.games.suave import sections
from suave_env.games.suave.world import MAX_KINDS, MAX_PROJECTILES, spawn_pitch


class SuaveConfig(GameConfig):
    bots = (*GameConfig.bots, "dasher", "circler")

    arena: sections.Arena
    player: sections.Player
    swing: sections.Swing
    parry: sections.Parry
    dash: sections.Dash
    near_miss: sections.NearMiss
    behaviour: sections.Behaviour
    enemies: Annotated[Table[Name, sections.EnemyKind], kinds(sections.EnemyKind, MAX_KINDS)]
    reward: sections.Reward
    levels: Table[LevelNumber, sections.Level]

    def used_in(self, level: int) -> Mapping[str, Collection[str]]:
        return {"enemies": self.levels[level].enemies}

    def check_level(self, level: int) -> None:
        plan = self.levels[level]
        check_names(self.enemies, plan.enemies, ("levels", level, "enemies"))
        met = {name: self.enemies[name] for name in plan.enemies}
        count = plan.count[1]
        self._check_pool(level, count, met)
        if not self.has_room(count, max(kind.radius for kind in met.values())):
            problem = f"{count} enemies of these sizes may not fit in the arena"
            advice = "lower the count or their radius, or widen the arena"
            raise ConfigKeyError(("levels", level, "count"), f"{problem}; {advice}")

    def has_room(self, count: int, radius: float) -> bool:
        """Whether a free spawn point is certain, however the bodies before it were placed."""
        width, height = self.arena.width, self.arena.height
        margin = radius + spawn_pitch(width, height) * math.sqrt(0.5)
        blocked = (count - 1) * (margin + radius) ** 2 + (margin + self.player.radius) ** 2
        return math.pi * blocked < (width - 2 * radius) * (height - 2 * radius)

    def _check_pool(self, level: int, count: int, met: Mapping[str, sections.EnemyKind]) -> None:
        shots = {name: kind.shots_in_flight(self.arena) for name, kind in met.items()}
        most = sorted(shots.values(), reverse=True)
        needed = sum(most[:count]) + most[0] * max(0, count - len(most))
        if needed > MAX_PROJECTILES:
            busiest = max(shots, key=shots.__getitem__)
            raise ConfigKeyError(
                ("levels", level, "count"),
                f"{count} enemies could have {needed} projectiles in the air, and the limit is "
                f"{MAX_PROJECTILES}; lower the count, or raise enemies.{busiest}.fire_delay or "
                f"enemies.{busiest}.projectile_speed",
            )
