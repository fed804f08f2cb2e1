"""The tables of Alchemist's config, and each key's limits. `default.toml` says what they mean."""

from numbers import Real
from typing import Annotated, Any, TypeVar

from pydantic import Field, PlainValidator, ValidationInfo, model_validator

from suave_env.engine.config.sections import Section
from suave_env.games.alchemist.world import MAX_BLOCKS, MAX_FOES, MAX_SEGMENTS, TOP_UPGRADE
from suave_env.kit import (
    MAX_HP,
    Amount,
    BaseLevel,
    Duration,
    Hp,
    Kind,
    Name,
    NotAllowedError,
    Pause,
    Points,
    Switch,
    TimeLimit,
    Weight,
    choice,
    not_allowed,
    number,
    whole,
)

T = TypeVar("T")

MAX_SPEED = 30  # half a tile in a tick, so that nothing passes through one
MAX_MANA = 20
GAITS = ("stands", "paces", "wanders", "floats", "hovers", "reigns")
WEAPONS = ("nothing", "ahead", "aimed", "bombs")

Tiles = Annotated[float, number(0, 100)]
Speed = Annotated[float, number(0, MAX_SPEED)]
Flight = Annotated[float, number(1, MAX_SPEED)]
Grip = Annotated[float, number(1, 2000)]
Heaviness = Annotated[float, number(1, 10)]
Instant = Annotated[float, number(0, 1)]
Size = Annotated[float, number(0.2, 8)]
Upgrade = Annotated[int, whole(0, TOP_UPGRADE)]
ByUpgrade = Annotated[tuple[T, ...], Field(min_length=TOP_UPGRADE + 1, max_length=TOP_UPGRADE + 1)]


class HeroKeys(Section):
    grace: Pause
    stun: Instant
    recoil: Speed
    mana_refill: Annotated[float, number(0.01, 60)]


class Run(Section):
    speed: Flight
    ground_grip: Grip
    air_grip: Grip


class Jump(Section):
    height: Annotated[float, number(0.5, 12)]
    rise_time: Annotated[float, number(0.1, 2)]
    fall_weight: Heaviness
    release_weight: Heaviness
    top_fall_speed: Flight
    buffer: Instant
    coyote: Instant
    ledge_help: Annotated[float, number(0, 0.3)]


class Roll(Section):
    enabled: Switch
    speed: Flight
    duration: Duration
    cooldown: Duration


class Jab(Section):
    damage: Amount
    reach: Tiles
    cooldown: Duration


class ShotKeys(Section):
    enabled: Switch
    speed: Flight
    range: ByUpgrade[Tiles]
    damage: ByUpgrade[Amount]
    count: ByUpgrade[Annotated[int, whole(1, 9)]]
    spread: Annotated[float, number(0, 40)]


class BlockKeys(Section):
    enabled: Switch
    life: ByUpgrade[Annotated[float, number(1, MAX_HP)]]
    decay: Annotated[float, number(0.1, MAX_HP)]
    healing: ByUpgrade[Annotated[float, number(0, 10)]]
    count: ByUpgrade[Annotated[int, whole(1, MAX_BLOCKS)]]


class DashKeys(Section):
    enabled: Switch
    distance: Tiles
    duration: Duration
    untouchable: ByUpgrade[Switch]
    damage: ByUpgrade[Amount]
    cooldown: ByUpgrade[Duration]


class Items(Section):
    potion: Points
    heart: Points


class Hazards(Section):
    damage: Points


class EnemyKind(Kind):
    moves: Annotated[str, choice(*GAITS)]
    hp: Hp
    width: Size
    height: Size
    speed: Speed
    touch: Points
    walk_time: Duration
    rest_time: Pause
    shield: Switch
    turn_time: Pause
    sight: Tiles
    fires: Annotated[str, choice(*WEAPONS)]
    interval: Duration
    windup: Duration
    shot_speed: Flight
    shot_damage: Points
    vital: Switch


class Bombs(Section):
    gravity: Grip
    radius: Tiles


class Horde(Section):
    kind: Name
    interval: Duration
    most: Annotated[int, whole(0, MAX_FOES)]
    deer_hp: Hp
    bite: Points
    bite_interval: Duration


class KingKeys(Section):
    wound: Hp
    state_hp: Hp
    height: Tiles
    rush_speed: Flight
    glide_speed: Flight


class Upgrades(Section):
    shot: Upgrade = 0
    block: Upgrade = 0
    dash: Upgrade = 0


class Carry(Section):
    hp: Annotated[int, whole(1, 10**9)] | None = None
    """Without it, he has `max_hp`."""
    max_hp: Annotated[int, whole(1, 10**9)] = 50
    upgrades: Upgrades = Upgrades()

    @model_validator(mode="after")
    def _check_hp(self) -> "Carry":
        if (self.hp or 0) > self.max_hp:
            raise not_allowed(("hp",), self.hp, f"at most max_hp, which is {self.max_hp}")
        return self


class Brought(Section):
    """A level's typical carry. `health` is the share of `max_hp` that he has."""

    health: Annotated[float, number(0.01, 1)] = 1.0
    max_hp: Hp = 50
    upgrades: Upgrades = Upgrades()


def _check_start(value: Any, level: ValidationInfo) -> int:
    last = len(level.data.get("segments", ()))
    if isinstance(value, bool) or not isinstance(value, Real) or value not in range(1, last + 1):
        raise NotAllowedError(f"from 1 to {last}, one of its segments")
    return int(float(value))


class Level(BaseLevel):
    segments: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_SEGMENTS)]
    start: Annotated[int, PlainValidator(_check_start)] = 1
    mana: Annotated[int, whole(1, MAX_MANA)] = 3
    earns: Upgrade = 0
    carry: Brought = Brought()
    time_limit: TimeLimit = 600.0


class Reward(Section):
    progress: Weight
    goal: Weight
    damage: Weight
    hurt: Weight
    deer: Weight
    time: Weight
    win: Weight
    loss: Weight
