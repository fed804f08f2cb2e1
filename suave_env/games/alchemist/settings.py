"""Alchemist's settings, each with its range and unit. `default.toml` has their values and meanings.

`layouts.py` adds the maps as the rules read them, and names the result `Params`.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Self

from pydantic import model_validator

from suave_env import kit
from suave_env.games.alchemist.terrain import MAX_ENEMIES, check_segment, segment_errors
from suave_env.kit import Duration, Hp, Pause, Points, Settings, Switch, derived, number, whole

MAX_SEGMENTS = 8
MAX_KINDS = 64
MAX_BLOCKS = 4
MAX_SPEED = 30  # half a tile in a tick, so that nothing passes through one
TOP_UPGRADE = 3

BEHAVIOURS = ("stands", "paces", "wanders", "floats", "hovers", "reigns")
STANDS, PACES, WANDERS, FLOATS, HOVERS, REIGNS = range(len(BEHAVIOURS))
WEAPONS = ("nothing", "ahead", "aimed", "bombs")
NOTHING, AHEAD, AIMED_SHOTS, BOMBS = range(len(WEAPONS))

Tiles = Annotated[float, number(0, 100)]
Speed = Annotated[float, kit.per_second(0, MAX_SPEED)]
NonzeroSpeed = Annotated[float, kit.per_second(1, MAX_SPEED)]
Acceleration = Annotated[float, kit.per_second_squared(1, 2000)]
Instant = Annotated[int, kit.seconds(0, 1)]
Upgrade = Annotated[int, whole(0, TOP_UPGRADE)]
Health = Annotated[int, whole(1, 10**9)]


def by_upgrade(each: kit.Check) -> kit.Check:
    """A list of a power's value with no upgrades, and then with each."""
    return kit.list_of(each, TOP_UPGRADE + 1, TOP_UPGRADE + 1)


class Player(Settings):
    grace: Pause
    stun: Instant
    recoil: Speed
    mana_refill: Annotated[float, kit.per_second(0.01, 60)]


class Run(Settings):
    speed: NonzeroSpeed
    ground_grip: Acceleration
    air_grip: Acceleration


class Jump(Settings):
    height: Annotated[float, number(0.5, 12)]
    rise_time: Annotated[float, number(0.1, 2)]
    fall_weight: Annotated[float, number(1, 10)]
    release_weight: Annotated[float, number(1, 10)]
    top_fall_speed: NonzeroSpeed
    buffer: Instant
    coyote: Instant
    ledge_help: Annotated[float, number(0, 0.3)]

    @derived
    def speed(self) -> float:
        return kit.per_tick(2 * self.height / self.rise_time)

    @derived
    def gravity(self) -> float:
        return self.speed * kit.per_tick(1 / self.rise_time)

    @derived
    def fall_gravity(self) -> float:
        return self.gravity * self.fall_weight

    @derived
    def release_gravity(self) -> float:
        return self.gravity * self.release_weight


class Roll(Settings):
    enabled: Switch
    speed: NonzeroSpeed
    duration: Duration
    cooldown: Duration


class Jab(Settings):
    damage: kit.Amount
    reach: Tiles
    cooldown: Duration


class Shot(Settings):
    enabled: Switch
    speed: NonzeroSpeed
    range: Annotated[tuple[float, ...], by_upgrade(number(0, 100))]
    damage: Annotated[tuple[float, ...], by_upgrade(number(0, kit.MAX_HP))]
    count: Annotated[tuple[int, ...], by_upgrade(whole(1, 9))]
    spread: Annotated[float, number(0, 40)]


class Block(Settings):
    enabled: Switch
    life: Annotated[tuple[float, ...], by_upgrade(number(1, kit.MAX_HP))]
    decay: Annotated[float, kit.per_second(0.1, kit.MAX_HP)]
    healing: Annotated[tuple[float, ...], by_upgrade(number(0, 10))]
    count: Annotated[tuple[int, ...], by_upgrade(whole(1, MAX_BLOCKS))]
    in_a_row: Annotated[tuple[int, ...], by_upgrade(whole(0, 100))] = (0, 0, 0, 0)


class Dash(Settings):
    enabled: Switch
    distance: Tiles
    duration: Duration
    untouchable: Annotated[tuple[int, ...], by_upgrade(kit.SWITCH)]  # records hold no bool arrays
    damage: Annotated[tuple[float, ...], by_upgrade(number(0, kit.MAX_HP))]
    cooldown: Annotated[tuple[int, ...], by_upgrade(kit.seconds(0.01, 60))]

    @derived
    def speed(self) -> float:
        return self.distance / kit.to_ticks(self.duration)


class Items(Settings):
    potion: Points
    heart: Points


class Hazards(Settings):
    damage: Points
    wary: Switch = False


class Guard(Settings):
    fitting: Pause = 0


class EnemyKind(kit.Kind):
    moves: Annotated[kit.Choice, kit.choice(*BEHAVIOURS)]
    hp: Hp
    width: Annotated[float, number(0.2, 8)]
    height: Annotated[float, number(0.2, 8)]
    speed: Speed
    touch: Points
    walk_time: Duration
    rest_time: Pause
    shield: Switch
    turn_time: Pause
    sight: Tiles
    fires: Annotated[kit.Choice, kit.choice(*WEAPONS)]
    interval: Duration
    windup: Duration
    shot_speed: NonzeroSpeed
    shot_damage: Points
    vital: Switch

    @derived
    def is_king(self) -> bool:
        return self.moves == "reigns"

    @derived
    def is_harmless(self) -> bool:
        return self.touch == 0 and self.fires == "nothing" and not self.is_king

    @derived
    def half_width(self) -> float:
        return self.width / 2

    @derived
    def fire_period(self) -> int:
        """The ticks between shots: `interval`, or longer if the wind-up needs it."""
        return max(kit.to_ticks(self.interval), kit.to_ticks(self.windup) + 1)


class Bombs(Settings):
    gravity: Acceleration
    radius: Tiles


class Horde(Settings):
    kind: Annotated[kit.Choice, kit.name_in("enemies")]
    interval: Duration
    most: Annotated[int, whole(0, MAX_ENEMIES)]
    deer_hp: Hp
    bite: Points
    bite_interval: Duration
    retreat: Pause = 0


class Waves(Settings):
    kinds: Annotated[kit.Choices, kit.list_of(kit.name_in("enemies"), 0, MAX_ENEMIES)] = (
        kit.Choices()
    )
    first: Annotated[int, whole(1, MAX_ENEMIES)] = 6
    growth: Annotated[int, whole(0, MAX_ENEMIES)] = 2
    lull: Duration = 6
    healing: Points = 0
    fewest: Annotated[int, whole(1, 100)] = 1


class King(Settings):
    wound: Hp
    state_hp: Hp
    height: Tiles
    rush_speed: NonzeroSpeed
    glide_speed: NonzeroSpeed


class Upgrades(Settings):
    shot: Upgrade = 0
    block: Upgrade = 0
    dash: Upgrade = 0


class Carry(Settings):
    """What the player takes from one level into the next. Without `hp`, he has `max_hp`."""

    hp: Health | None = None
    max_hp: Health = 50
    upgrades: Upgrades = Upgrades()

    @model_validator(mode="after")
    def _check_hp(self) -> Self:
        if (self.hp or 0) > self.max_hp:
            raise kit.not_allowed(("hp",), self.hp, f"at most max_hp, which is {self.max_hp}")
        return self


class DefaultCarry(Settings):
    """What he starts a level with if no carry is given. `health` is a share of `max_hp`."""

    health: Annotated[float, number(0.01, 1)] = 1.0
    max_hp: Hp = 50
    upgrades: Upgrades = Upgrades()

    @derived
    def hp(self) -> int:
        return max(1, round(self.health * self.max_hp))


class Level(kit.BaseLevel):
    segments: Annotated[kit.Choices, kit.list_of(kit.name_in("maps", "map"), 1, MAX_SEGMENTS)]
    start: Annotated[int, whole(1, MAX_SEGMENTS)] = 1
    mana: Annotated[int, whole(1, 20)] = 3
    earns: Upgrade = 0
    carry: DefaultCarry = DefaultCarry()
    time_limit: kit.TimeLimit = 600

    @model_validator(mode="after")
    def _check_start(self) -> Self:
        if self.start > (last := len(self.segments)):
            raise kit.not_allowed(("start",), self.start, f"from 1 to {last}, one of its segments")
        return self


class Reward(kit.BaseReward):
    sum_in_groups_of = 3

    progress: kit.Weight
    goal: kit.Weight
    damage: kit.Weight
    deer: kit.Weight
    time: kit.Weight
    forfeit: kit.Weight = 0


class Config(kit.MappedConfig[Level]):
    map_keys = kit.MappedConfig.map_keys | {"like", "moves", "vital"}

    hero: Player
    run: Run
    jump: Jump
    roll: Roll
    jab: Jab
    shot: Shot
    block: Block
    dash: Dash
    items: Items
    hazards: Hazards
    guard: Guard = Guard()
    enemies: Annotated[kit.Kinds[EnemyKind], kit.AtMost(MAX_KINDS)]
    bombs: Bombs
    horde: Horde
    waves: Waves = Waves()
    king: King
    reward: Reward

    def check_shared(self) -> None:
        kit.refuse_taken(self.enemies, "enemies", "hazards")
        _check_speed(("dash", "distance"), self.dash.speed)
        _check_speed(("jump", "height"), self.jump.speed)
        self.check_legend(self.enemies, "an enemy")
        for name, drawn in self.maps.items():
            check_segment(drawn, ("maps", name), *self._letters())

    def errors_in(self, drawn: kit.TextMap) -> Iterator[kit.MapError]:
        return segment_errors(drawn, (), *self._letters())

    def _letters(self) -> tuple[str, str, str]:
        """The legend's letters for all enemies, for the vital ones, and for kings."""
        marked = {letter: self.enemies[name] for letter, name in self.legend.items()}
        vital = "".join(letter for letter, kind in marked.items() if kind.vital)
        kings = "".join(letter for letter, kind in marked.items() if kind.is_king)
        return "".join(marked), vital, kings

    def used_in(self, level: int) -> Mapping[str, Collection[str]]:
        segments = self.levels[level].segments
        glyphs = set("".join(str(self.maps[name]) for name in segments))
        legend = {letter: name for letter, name in self.legend.items() if letter in glyphs}
        horde = self.waves.kinds or [self.horde.kind]
        met = list(dict.fromkeys([*legend.values(), *(horde if "P" in glyphs else [])]))
        is_used = {
            "guard": "U" in glyphs,
            "horde": "P" in glyphs,
            "waves": "P" in glyphs and bool(self.waves.kinds),
            "king": any(self.enemies[name].is_king for name in met),
            "bombs": any(self.enemies[name].fires == "bombs" for name in met),
        }
        unused = {table: () for table, used in is_used.items() if not used}
        return {"maps": segments, "legend": legend, "enemies": met, **unused}


def _check_speed(key: kit.Key, per_tick: float) -> None:
    if (speed := per_tick * kit.TICKS_PER_SECOND) > MAX_SPEED + kit.SLACK:
        problem = f"in that time this takes {speed:.3g} tiles a second"
        raise kit.ConfigKeyError(key, f"{problem}; the limit is {MAX_SPEED}")
