"""The keys of Suave's config and their limits. `default.toml` says what each one means."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from suave_env.engine.clock import per_tick, to_ticks
from suave_env.engine.config.schema import AnyLevel, GameConfig, LevelNumber
from suave_env.engine.config.sections import (
    KeyFaultError,
    Section,
    check_kinds,
    index_in,
    not_allowed,
)
from suave_env.engine.config.values import (
    MAX_TIMER,
    SHORTEST_FORM,
    SHORTEST_TIME,
    Duration,
    Hp,
    Name,
    Pause,
    Share,
    Switch,
    Table,
    TimeLimit,
    Weight,
    number,
    span,
    whole,
)
from suave_env.games.suave.world import MAX_ENEMIES, MAX_KINDS, MAX_PROJECTILES, spawn_pitch

MAX_DMG = 1000
MAX_SPEED = 6000

Points = Annotated[int, whole(0, 1000)]
Speed = Annotated[float, number(0, MAX_SPEED)]
Radius = Annotated[float, number(1, 100)]
Distance = Annotated[float, number(0, 5000)]
Durations = Annotated[tuple[float, float], span(number(SHORTEST_TIME, MAX_TIMER)), SHORTEST_FORM]


class Arena(Section):
    width: Annotated[float, number(320, 4096)]
    height: Annotated[float, number(320, 4096)]


class Player(Section):
    hp: Hp
    speed: Speed
    radius: Radius
    invincible_per_dmg: Pause


class Swing(Section):
    dmg: Points
    reach: Distance
    arc: Annotated[float, number(1, 360)]
    active: Duration
    cooldown: Duration
    buffer: Pause


class Parry(Section):
    enabled: Switch
    heal_per_dmg: Annotated[float, number(0, 100)]
    cooldown_per_dmg: Pause


class Dash(Section):
    enabled: Switch
    distance: Distance
    duration: Duration
    untouchable: Pause
    cooldown: Duration


class NearMiss(Section):
    enabled: Switch
    ring: Annotated[float, number(0, 500)]
    bonus_per_dmg: Points
    bonus_lost_per_hit: Points


class Behaviour(Section):
    sight_beyond_range: Distance
    retreat_within: Share
    windup: Pause
    calm_after: Duration
    wander_pace: Share
    wander_time: Durations


class EnemyKind(Section):
    merging_keys = ("like",)

    hp: Hp
    dmg: Annotated[tuple[int, int], span(whole(1, MAX_DMG)), SHORTEST_FORM]
    fire_delay: Durations
    speed: Speed
    radius: Radius
    range: Distance
    projectile_speed: Annotated[float, number(10, MAX_SPEED)]
    projectile_radius: Radius

    @model_validator(mode="after")
    def _dmg_follows_the_delay(self) -> Self:
        shortest, longest = map(to_ticks, self.fire_delay)
        if self.dmg[0] != self.dmg[1] and shortest == longest:
            wanted = "one number, unless fire_delay is a range too: the delay decides the DMG"
            raise not_allowed(("dmg",), list(self.dmg), wanted)
        return self

    def shots_in_flight(self, arena: Arena) -> int:
        """The most projectiles that one such enemy can have in the air."""
        flight_ticks = math.hypot(arena.width, arena.height) / per_tick(self.projectile_speed)
        return int(flight_ticks // to_ticks(self.fire_delay[0])) + 1


class Level(AnyLevel):
    enemies: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_ENEMIES)]
    count: Annotated[tuple[int, int], span(whole(1, MAX_ENEMIES)), SHORTEST_FORM]
    time_limit: TimeLimit = 120.0


class Reward(Section):
    damage: Weight
    hurt: Weight
    heal: Weight
    near_miss: Weight
    win: Weight
    loss: Weight


class SuaveConfig(GameConfig):
    bots = ("scripted", "random", "idle", "masher", "camper", "dasher", "circler")

    arena: Arena
    player: Player
    swing: Swing
    parry: Parry
    dash: Dash
    near_miss: NearMiss
    behaviour: Behaviour
    enemies: Table[Name, EnemyKind]
    reward: Reward
    levels: Table[LevelNumber, Level]

    @model_validator(mode="before")
    @classmethod
    def _check_kinds(cls, given: Any) -> Any:
        check_kinds(given, "enemies", EnemyKind, MAX_KINDS)
        return given

    def in_play(self, level: int) -> dict[str, Any]:
        tree = super().in_play(level)
        return tree | {
            "enemies": {name: tree["enemies"][name] for name in self.levels[level].enemies}
        }

    def check_level(self, level: int) -> None:
        plan = self.levels[level]
        for name in plan.enemies:
            index_in(self.enemies, name, ("levels", level, "enemies"))
        kinds = {name: self.enemies[name] for name in plan.enemies}
        count = plan.count[1]
        self._check_pool(level, count, kinds)
        if not self.has_room(count, max(kind.radius for kind in kinds.values())):
            problem = f"{count} enemies of these sizes may not fit in the arena"
            advice = "lower the count or their radius, or widen the arena"
            raise KeyFaultError(("levels", level, "count"), f"{problem}; {advice}")

    def has_room(self, count: int, radius: float) -> bool:
        """Whether a free spawn point is certain, however the bodies before it were placed."""
        width, height = self.arena.width, self.arena.height
        margin = radius + spawn_pitch(width, height) * math.sqrt(0.5)
        blocked = (count - 1) * (margin + radius) ** 2 + (margin + self.player.radius) ** 2
        return math.pi * blocked < (width - 2 * radius) * (height - 2 * radius)

    def _check_pool(self, level: int, count: int, kinds: Mapping[str, EnemyKind]) -> None:
        shots = {name: kind.shots_in_flight(self.arena) for name, kind in kinds.items()}
        most = sorted(shots.values(), reverse=True)
        needed = sum(most[:count]) + most[0] * max(0, count - len(most))
        if needed > MAX_PROJECTILES:
            busiest = max(shots, key=shots.__getitem__)
            raise KeyFaultError(
                ("levels", level, "count"),
                f"{count} enemies could have {needed} projectiles in the air, and the limit is "
                f"{MAX_PROJECTILES}; lower the count, or raise enemies.{busiest}.fire_delay or "
                f"enemies.{busiest}.projectile_speed",
            )
