"""The tables of Oblivion's config, and each key's limits. `default.toml` says what they mean."""

from typing import Annotated, Any

from pydantic import Field, PlainValidator

from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import SHORTEST_FORM
from suave_env.games.oblivion.arena import TILE
from suave_env.games.oblivion.world import (
    ABILITIES,
    MAX_BEHAVIOURS,
    MAX_ENEMIES,
    MAX_KINDS,
    MAX_PICKS,
    MAX_SCORE,
    UPGRADES,
)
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
    Share,
    Switch,
    Table,
    TimeLimit,
    Weight,
    choice,
    number,
    span,
    whole,
)
from suave_env.parts.tiles import LARGEST_RADIUS, SMALLEST_RADIUS

MAX_WALK = 50  # within the engine's longest stride
MAX_FLIGHT = 240
CHOICES_PER_PART = 5
LONGEST_ORDER = 100
UNLIMITED = "unlimited"
LARGEST_WALKER = LARGEST_RADIUS * TILE

_FARTHEST = 200


def _check_range(value: Any) -> float | str:
    is_word = isinstance(value, str)
    check: Any = choice(UNLIMITED) if is_word else number(0, _FARTHEST)
    try:
        checked: float | str = check.func(value)
    except NotAllowedError:
        raise NotAllowedError(f'a number from 0 to {_FARTHEST}, or "{UNLIMITED}"') from None
    return checked


Units = Annotated[float, number(0, _FARTHEST)]
Factor = Annotated[float, number(0, 100)]
Rate = Annotated[float, number(0.01, 60)]
Flight = Annotated[float, number(1, MAX_FLIGHT)]
Knockback = Annotated[float, number(0, 10)]
Picks = Annotated[int, whole(0, MAX_PICKS)]
Part = Annotated[int, whole(1, CHOICES_PER_PART)]
AbilityName = Annotated[str, choice(*ABILITIES)]
UpgradeName = Annotated[str, choice(*UPGRADES)]


class HeroKeys(Section):
    class_: Name = Field(alias="class")
    abilities: Annotated[tuple[AbilityName, ...], Field(min_length=2, max_length=2)]
    radius: Annotated[float, number(SMALLEST_RADIUS * TILE, LARGEST_WALKER)]
    roll: Share
    refill: Amount


class Look(Section):
    head: Part = 1
    torso: Part = 1
    legs: Part = 1
    skin: Part = 1
    hair: Part = 1


class HeroClass(Kind):
    weapon: Annotated[str, choice("magic", "sword", "bow")]
    hp: Hp
    energy: Annotated[float, number(1, MAX_HP)]
    refill: Factor
    speed: Annotated[float, number(0, MAX_WALK)]
    power: Amount
    rate: Rate
    range: Annotated[float | str, PlainValidator(_check_range)]


class Missile(Section):
    speed: Flight
    radius: Annotated[float, number(0, 10)]
    pierce: Annotated[int, whole(0, MAX_ENEMIES)]
    knockback: Knockback


class Sword(Section):
    arc: Annotated[float, number(0, 360)]
    knockback: Knockback


class Weapons(Section):
    magic: Missile
    bow: Missile
    sword: Sword


class Ability(Section):
    energy: Amount
    cooldown: Duration


class Blink(Ability):
    distance: Units


class Blast(Ability):
    radius: Units
    power: Factor
    knockback: Knockback


class Shield(Ability):
    duration: Duration


class Heal(Ability):
    hp: Points


class Abilities(Section):
    enabled: Switch
    blink: Blink
    blast: Blast
    shield: Shield
    heal: Heal


class Upgrades(Section):
    enabled: Switch
    power: Factor
    rate: Factor
    speed: Factor
    refill: Factor
    hp: Points
    leech: Points
    order: Annotated[tuple[UpgradeName, ...], Field(min_length=1, max_length=LONGEST_ORDER)]


class EnemyKind(Kind):
    hp: Hp
    speed: Annotated[tuple[float, float], span(number(0, MAX_WALK)), SHORTEST_FORM]
    power: Points
    rate: Rate
    range: Units
    windup: Duration
    blow_radius: Units
    radius: Annotated[float, number(SMALLEST_RADIUS * TILE, 10)]
    give: Share
    flies: Switch
    points: Points
    behaviours: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_BEHAVIOURS)]


class Conduct(Kind):
    swerve: Annotated[float, number(0, 80)]
    lead: Annotated[tuple[float, float], span(number(0, 2)), SHORTEST_FORM]
    reach: Units
    patience: Annotated[float, number(0.1, 10)]
    keeps_off: Units
    retreat: Share


class Waves(Section):
    emerge: Pause
    keep_off: Units


class BossKeys(Section):
    emerge: Pause
    ring_every: Duration
    orbs: Annotated[int, whole(0, 64)]
    orb_speed: Flight
    orb_power: Points
    rage_below: Share
    rage_pace: Annotated[float, number(1, 10)]


class Score(Section):
    clear: Annotated[int, whole(0, 10**7)]


class Carry(Section):
    upgrades: Table[UpgradeName, Picks] = Table()
    unspent: Picks = 0
    score: Annotated[int, whole(0, MAX_SCORE)] = 0
    time: Annotated[float, number(0, 1e9)] = 0.0


class Level(BaseLevel):
    enemies: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_KINDS)]
    count: Annotated[int, whole(0, 10_000)]
    group: Annotated[int, whole(1, MAX_ENEMIES)] = 4
    interval: Duration = 5.0
    boss: Name = "none"
    obstacles: Annotated[int, whole(0, 40)] = 8
    carry: Carry = Carry()
    time_limit: TimeLimit = 600.0


class Reward(Section):
    damage: Weight
    kill: Weight
    hurt: Weight
    time: Weight
    win: Weight
    loss: Weight
