"""Suave's settings, each with its range and unit. `default.toml` has their values and meanings."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Self

from pydantic import model_validator

from suave_env import kit
from suave_env.kit import Duration, Hp, Settings, Share, Switch, Weight, derived, number, whole

MAX_ENEMIES = 64
MAX_KINDS = 64
MAX_PROJECTILES = 1024
MAX_DAMAGE = 1000
MAX_SPEED = 6000

Points = Annotated[int, whole(0, 1000)]
Speed = Annotated[float, kit.per_second(0, MAX_SPEED)]
Radius = Annotated[float, number(1, 100)]
Distance = Annotated[float, number(0, 5000)]
Durations = Annotated[tuple[int, int], kit.span(kit.seconds(0.01, 60))]
SecondsPerDamage = Annotated[float, number(0, 60)]  # not ticks, since only the product is rounded


class Arena(Settings):
    width: Annotated[float, number(320, 4096)]
    height: Annotated[float, number(320, 4096)]

    @derived
    def spawn_pitch(self) -> float:
        """The spacing of the points that are searched when random ones give an enemy no room."""
        return max(self.width, self.height) / 320.0


class Player(Settings):
    hp: Hp
    speed: Speed
    radius: Radius
    invincible_per_dmg: SecondsPerDamage


class Swing(Settings):
    dmg: Points
    reach: Distance
    arc: Annotated[float, number(1, 360)]
    active: Duration
    cooldown: Duration
    buffer: kit.Pause

    @derived
    def half_arc_cosine(self) -> float:
        return kit.heading(self.arc / 2)[0]


class Parry(Settings):
    enabled: Switch
    heal_per_dmg: Annotated[float, number(0, 100)]
    cooldown_per_dmg: SecondsPerDamage


class Dash(Settings):
    enabled: Switch
    distance: Distance
    duration: Duration
    untouchable: kit.Pause
    cooldown: Duration

    @derived
    def speed(self) -> float:
        return self.distance / kit.to_ticks(self.duration)


class NearMiss(Settings):
    enabled: Switch
    ring: Annotated[float, number(0, 500)]
    bonus_per_dmg: Points
    bonus_lost_per_hit: Points


class Behaviour(Settings):
    sight_beyond_range: Distance
    retreat_within: Share
    windup: kit.Pause
    calm_after: Duration
    wander_pace: Share
    wander_time: Durations


class EnemyKind(kit.Kind):
    hp: Hp
    dmg: Annotated[tuple[int, int], kit.span(whole(1, MAX_DAMAGE))]
    fire_delay: Durations
    speed: Speed
    radius: Radius
    range: Distance
    projectile_speed: Annotated[float, kit.per_second(10, MAX_SPEED)]
    projectile_radius: Radius

    @model_validator(mode="after")
    def _damage_follows_the_delay(self) -> Self:
        shortest, longest = map(kit.to_ticks, self.fire_delay)
        if self.dmg[0] != self.dmg[1] and shortest == longest:
            wanted = "one number, unless fire_delay is a range too: the delay decides the DMG"
            raise kit.not_allowed(("dmg",), list(self.dmg), wanted)
        return self

    def shots_in_flight(self, arena: Arena) -> int:
        """The most projectiles that one such enemy can have in the air."""
        flight_ticks = math.hypot(arena.width, arena.height) / kit.per_tick(self.projectile_speed)
        return int(flight_ticks // kit.to_ticks(self.fire_delay[0])) + 1


class Level(kit.BaseLevel):
    enemies: Annotated[kit.Choices, kit.list_of(kit.name_in("enemies"), 1, MAX_ENEMIES)]
    count: Annotated[tuple[int, int], kit.span(whole(1, MAX_ENEMIES))]
    time_limit: kit.TimeLimit = 120

    @derived
    def distinct_kinds(self) -> int:
        return len(set(self.enemies))

    @derived
    def roster(self, config: "Config") -> Annotated[Sequence[int], MAX_ENEMIES]:
        """Each listed kind once, and then the repeats."""
        repeats = [name for i, name in enumerate(self.enemies) if name in self.enemies[:i]]
        return [
            list(config.enemies).index(name) for name in (*dict.fromkeys(self.enemies), *repeats)
        ]


class Reward(kit.BaseReward):
    damage: Weight
    heal: Weight
    near_miss: Weight


class Config(kit.GameConfig[Level]):
    arena: Arena
    player: Player
    swing: Swing
    parry: Parry
    dash: Dash
    near_miss: NearMiss
    behaviour: Behaviour
    enemies: Annotated[kit.Kinds[EnemyKind], kit.AtMost(MAX_KINDS)]
    reward: Reward

    def used_in(self, level: int) -> Mapping[str, Collection[str]]:
        return {"enemies": self.levels[level].enemies}

    def check_level(self, level: int) -> None:
        met, count = {name: self.enemies[name] for name in self.level.enemies}, self.level.count[1]
        self._check_pool(level, count, met)
        if not self.has_room(count, max(kind.radius for kind in met.values())):
            problem = f"{count} enemies of these sizes may not fit in the arena"
            advice = "lower the count or their radius, or widen the arena"
            raise kit.ConfigKeyError(("levels", level, "count"), f"{problem}; {advice}")

    def has_room(self, count: int, radius: float) -> bool:
        """Whether a free spawn point is certain, however the bodies before it were placed."""
        width, height = self.arena.width, self.arena.height
        margin = radius + self.arena.spawn_pitch * math.sqrt(0.5)
        blocked = (count - 1) * (margin + radius) ** 2 + (margin + self.player.radius) ** 2
        return math.pi * blocked < (width - 2 * radius) * (height - 2 * radius)

    def _check_pool(self, level: int, count: int, met: Mapping[str, EnemyKind]) -> None:
        shots = {name: kind.shots_in_flight(self.arena) for name, kind in met.items()}
        most = sorted(shots.values(), reverse=True)
        needed = sum(most[:count]) + most[0] * max(0, count - len(most))
        if needed > MAX_PROJECTILES:
            busiest = max(shots, key=shots.__getitem__)
            raise kit.ConfigKeyError(
                ("levels", level, "count"),
                f"{count} enemies could have {needed} projectiles in the air, and the limit is "
                f"{MAX_PROJECTILES}; lower the count, or raise enemies.{busiest}.fire_delay or "
                f"enemies.{busiest}.projectile_speed",
            )


Params = Config
"""One level's config as the rules read it: times in ticks, and speeds in pixels per tick."""
