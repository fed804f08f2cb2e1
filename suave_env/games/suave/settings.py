"""Suave's settings, each with its range and unit. `default.toml` has their values and meanings."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import PlainValidator, model_validator

from suave_env import kit
from suave_env.kit import Duration, Hp, Settings, Share, Switch, Weight, derived, number, whole

MAX_ENEMIES = 64
MAX_KINDS = 64
MAX_PROJECTILES = 1024
MAX_DAMAGE = 1000
MAX_SPEED = 6000
MAX_WAVES = 16
MAX_IN_WAVE = 16
MAX_VOLLEYS = 100

NO_PHASE = "none"
MOVES = ("approach", "circle", "centre")
APPROACH, CIRCLE, CENTRE = range(3)
BY_NUMBER = "by_number"
THEMES = (
    "plume", "lagoon", "parade", "carousel", "ballroom",
    "seance", "foundry", "hive", "masquerade", "finale",
)  # fmt: skip

Points = Annotated[int, whole(0, 1000)]
Speed = Annotated[float, kit.per_second(0, MAX_SPEED)]
Radius = Annotated[float, number(1, 100)]
Distance = Annotated[float, number(0, 5000)]
Durations = Annotated[tuple[int, int], kit.span(kit.seconds(0.01, 60))]
SecondsPerDamage = Annotated[float, number(0, 60)]  # not ticks, since only the product is rounded
TurnRate = Annotated[float, kit.per_second(-360, 360)]  # degrees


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


class Reinforcements(Settings):
    warning: Duration = 2
    heal: Points = 0


class Pattern(Settings):
    shots: Annotated[int, whole(1, 64)] = 1
    spread: Annotated[float, number(0, 360)] = 0
    width: Annotated[float, number(0, 1000)] = 0
    arms: Annotated[int, whole(1, 64)] = 1
    volleys: Annotated[int, whole(1, MAX_VOLLEYS)] = 1
    pause: Duration = 0.1  # type: ignore[assignment]  # seconds, which the rules read as ticks
    turn: Annotated[float, number(0, 180)] = 0
    lead: Annotated[float, number(0, 2)] = 0
    curve: TurnRate = 0
    homing: Switch = False
    steer_time: Duration = 1

    @derived
    def is_plain(self) -> bool:
        """Whether it is one straight shot at where the player stands."""
        return self.shots == self.arms == self.volleys == 1 and self.lead == self.curve == 0

    @derived
    def first_turn(self) -> float:
        """The angle from the player to the first volley, so that the middle volley aims true."""
        return -(self.turn * (self.volleys - 1) / 2 % 360)


class EnemyKind(kit.Kind):
    hp: Hp
    dmg: Annotated[tuple[int, int], kit.span(whole(1, MAX_DAMAGE))]
    fire_delay: Durations
    speed: Speed
    radius: Radius
    range: Distance
    projectile_speed: Annotated[float, kit.per_second(10, MAX_SPEED)]
    projectile_radius: Radius
    pattern: Pattern = Pattern()
    moves: Annotated[kit.Choice, kit.choice(*MOVES)] = kit.Choice("approach")
    armour: Share = 0
    next_phase: Annotated[kit.Choice, kit.name_in("enemies", none=NO_PHASE)] = kit.Choice(NO_PHASE)

    @derived
    def later_hp(self, config: "Config") -> int:
        """The total HP of the phases after this one."""
        return sum(config.enemies[name].hp for name in config.phases_after(self))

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
        pattern, delay = self.pattern, kit.to_ticks(self.fire_delay[0])
        flight_ticks += kit.to_ticks(pattern.steer_time) if pattern.curve else 0
        pause = kit.to_ticks(pattern.pause)
        attacks, rest = divmod(flight_ticks, delay + pause * (pattern.volleys - 1))
        more = min(pattern.volleys, rest // min(pause, delay) + 1)
        return int(attacks * pattern.volleys + more) * pattern.arms * pattern.shots


class Wave(Settings):
    enemies: Annotated[kit.Choices, kit.list_of(kit.name_in("enemies"), 1, MAX_IN_WAVE)]
    when_left: Annotated[int, whole(0, MAX_ENEMIES - MAX_IN_WAVE)] = 0


def _check_wave_number(value: Any) -> int:
    is_digits = isinstance(value, str) and value.isdecimal() and len(value) < 10
    checked: int = whole(2, MAX_WAVES).func(int(value) if is_digits else value)
    return checked


class Level(kit.BaseLevel):
    enemies: Annotated[kit.Choices, kit.list_of(kit.name_in("enemies"), 1, MAX_ENEMIES)]
    count: Annotated[tuple[int, int], kit.span(whole(1, MAX_ENEMIES))]
    time_limit: kit.TimeLimit = 120
    waves: kit.Table[Annotated[int, PlainValidator(_check_wave_number)], Wave] = kit.Table()
    theme: Annotated[str, kit.choice(BY_NUMBER, *THEMES)] = BY_NUMBER

    @model_validator(mode="after")
    def _waves_have_no_gap(self) -> Self:
        if missing := set(range(2, self.wave_count + 1)) - set(self.waves):
            problem = f"there is no wave {min(missing)}; number them 2, 3 and so on"
            raise kit.ConfigKeyError(("waves",), f"{problem}, since `enemies` is the first")
        return self

    @derived
    def wave_count(self) -> int:
        return 1 + len(self.waves)

    @derived
    def later_waves(self) -> Annotated[Sequence[Wave], MAX_WAVES - 1]:
        return [self.waves[nth] for nth in sorted(self.waves)]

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
    reinforcements: Reinforcements = Reinforcements()
    enemies: Annotated[kit.Kinds[EnemyKind], kit.AtMost(MAX_KINDS)]
    reward: Reward

    def phases_after(self, kind: EnemyKind) -> list[str]:
        """The kinds that one turns into, in order."""
        names: list[str] = []
        while kind.next_phase != NO_PHASE and kind.next_phase not in names:
            names.append(kind.next_phase)
            kind = self.enemies[kind.next_phase]
        return names

    def phases_of(self, name: str) -> list[str]:
        return [name, *self.phases_after(self.enemies[name])]

    def used_in(self, level: int) -> Mapping[str, Collection[str]]:
        plan = self.levels[level]
        listed = [*plan.enemies, *(name for wave in plan.later_waves for name in wave.enemies)]
        met = [phase for name in listed for phase in self.phases_of(name)]
        is_reinforced = plan.waves or any(self.phases_after(self.enemies[name]) for name in met)
        return {"enemies": met} | ({} if is_reinforced else {"reinforcements": []})

    def in_play(self, level: int) -> dict[str, Any]:
        """Leave out a pattern's keys that have their default, so the lab does not vary them."""
        tree, plain = super().in_play(level), Pattern().model_dump().items()
        for kind in tree["enemies"].values():
            if own := dict(each for each in kind.pop("pattern").items() if each not in plain):
                kind["pattern"] = own
        return tree

    def check_level(self, level: int) -> None:
        plan, key = self.level, ("levels", level, "count")
        busiest = sorted(set(plan.enemies), key=lambda name: (-self.most_shots(name), name))
        first = (busiest + busiest[:1] * plan.count[1])[: plan.count[1]]
        radius = max(self.enemies[name].radius for name in plan.enemies)
        self._check_pool(key, first)
        self._check_room(key, len(first), radius)
        self.check_waves(("levels", level), 1, first, radius)

    def check_waves(
        self, at: kit.Key, after: int, present: list[str], radius: float, in_the_air: int = 0
    ) -> None:
        """Check the waves after wave `after`, which may leave the enemies `present` alive."""
        for nth in range(after + 1, self.level.wave_count + 1):
            wave, key = self.level.waves[nth], (*at, "waves", nth, "enemies")
            for name in wave.enemies:
                kit.index_in(self.enemies, name, key)
            if wave.when_left == 0:  # the arena is empty, and its shots have been swept away
                present, radius, in_the_air = [], 0.0, 0
            count = min(len(present), wave.when_left) + len(wave.enemies)
            radius = max(radius, *(self.enemies[name].radius for name in wave.enemies))
            present = [*present, *wave.enemies]  # the dead too, whose shots fly on
            self._check_pool(key, present, in_the_air)
            self._check_room(key, count, radius)

    def most_shots(self, name: str) -> int:
        """The most projectiles that one such enemy can have in the air, in any of its phases."""
        return max(self.enemies[each].shots_in_flight(self.arena) for each in self.phases_of(name))

    def has_room(self, count: int, radius: float) -> bool:
        """Whether a free spawn point is certain, however the bodies before it were placed."""
        width, height = self.arena.width, self.arena.height
        margin = radius + self.arena.spawn_pitch * math.sqrt(0.5)
        blocked = (count - 1) * (margin + radius) ** 2 + (margin + self.player.radius) ** 2
        return math.pi * blocked < (width - 2 * radius) * (height - 2 * radius)

    def check_shared(self) -> None:
        for name, kind in self.enemies.items():
            if later := self.phases_after(kind):
                key = ("enemies", name, "next_phase")
                if name in later:
                    raise kit.ConfigKeyError(key, f"these phases never end: {', '.join(later)}")
                if self.enemies[later[0]].radius > kind.radius:
                    problem = f"{later[0]} has a larger radius, and may have no room to grow"
                    raise kit.ConfigKeyError(key, f"{problem}; give it at most {kind.radius:g}")

    def _check_room(self, key: kit.Key, count: int, radius: float) -> None:
        if not self.has_room(count, radius):
            problem = f"{count} enemies of these sizes may not fit in the arena"
            advice = "lower the count or their radius, or widen the arena"
            raise kit.ConfigKeyError(key, f"{problem}; {advice}")

    def _check_pool(self, key: kit.Key, names: Collection[str], in_the_air: int = 0) -> None:
        shots = {name: self.most_shots(name) for name in dict.fromkeys(names)}
        needed = in_the_air + sum(shots[name] for name in names)
        if needed > MAX_PROJECTILES:
            busiest = max(
                (phase for name in shots for phase in self.phases_of(name)),
                key=lambda name: self.enemies[name].shots_in_flight(self.arena),
            )
            kind = self.enemies[busiest]
            alone = kind.shots_in_flight(self.arena)
            if alone > MAX_PROJECTILES and not kind.pattern.is_plain:
                raise kit.ConfigKeyError(
                    ("enemies", busiest, "pattern"),
                    f"one such enemy could have {alone} projectiles in the air, and the limit is "
                    f"{MAX_PROJECTILES}; give it fewer or faster shots, or a longer fire_delay",
                )
            raise kit.ConfigKeyError(
                key,
                f"{len(names)} enemies could have {needed} projectiles in the air, and the limit "
                f"is {MAX_PROJECTILES}; lower the count, or raise enemies.{busiest}.fire_delay or "
                f"enemies.{busiest}.projectile_speed",
            )


Params = Config
"""One level's config as the rules read it: times in ticks, and speeds in pixels per tick."""
