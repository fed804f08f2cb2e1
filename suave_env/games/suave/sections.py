"""The tables of Suave's config, and each key's limits. `default.toml` says what they mean."""

import math
from typing import Annotated, Self

from pydantic import Field, model_validator

from suave_env.kit import per_tick, to_ticks
from suave_env.kit import Kind
from suave_env.kit import BaseLevel
from suave_env.kit import not_allowed
from suave_env.engine.config.sections import Section
from suave_env.kit import Duration, Hp, Name, Pause, Share, Switch, TimeLimit, Weight, number, span, whole
from suave_env.engine.config.values import MAX_TIMER, SHORTEST_FORM, SHORTEST_TIME
from suave_env.games.suave.world import MAX_ENEMIES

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


class EnemyKind(Kind):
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


class Level(BaseLevel):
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
