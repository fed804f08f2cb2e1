"""The keys of Alchemist's config and their limits. `default.toml` says what each one means."""

from typing import Annotated, Any, TypeVar

from pydantic import Field, model_validator

from suave_env.engine.clock import to_seconds, to_ticks
from suave_env.engine.config.maps import Map, check_legend
from suave_env.engine.config.schema import AnyLevel, GameConfig, LevelNumber
from suave_env.engine.config.sections import (
    KeyFaultError,
    Section,
    check_kinds,
    index_in,
    not_allowed,
    refuse_taken,
)
from suave_env.engine.config.values import (
    MAX_HP,
    Duration,
    Hp,
    Name,
    Pause,
    Switch,
    Table,
    TimeLimit,
    Weight,
    choice,
    number,
    whole,
)
from suave_env.engine.geometry import SLACK
from suave_env.games.alchemist.segments import check_segment
from suave_env.games.alchemist.world import (
    MAX_BLOCKS,
    MAX_FOES,
    MAX_KINDS,
    MAX_SEGMENTS,
    TOP_UPGRADE,
)

T = TypeVar("T")

MAX_SPEED = 30  # half a tile in a tick, so that nothing passes through one
MAX_MANA = 20
MAX_MAPS = 200
GAITS = ("stands", "paces", "wanders", "floats", "hovers", "reigns")
WEAPONS = ("nothing", "ahead", "aimed", "bombs")

Amount = Annotated[float, number(0, MAX_HP)]
Points = Annotated[int, whole(0, MAX_HP)]
Tiles = Annotated[float, number(0, 100)]
Speed = Annotated[float, number(0, MAX_SPEED)]
Flight = Annotated[float, number(1, MAX_SPEED)]
Grip = Annotated[float, number(1, 2000)]
Heaviness = Annotated[float, number(1, 10)]
Moment = Annotated[float, number(0, 1)]
Size = Annotated[float, number(0.2, 8)]
Upgrade = Annotated[int, whole(0, TOP_UPGRADE)]
ByUpgrade = Annotated[tuple[T, ...], Field(min_length=TOP_UPGRADE + 1, max_length=TOP_UPGRADE + 1)]


class HeroKeys(Section):
    grace: Pause
    stun: Moment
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
    buffer: Moment
    coyote: Moment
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


class EnemyKind(Section):
    merging_keys = ("like",)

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


class Level(AnyLevel):
    segments: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_SEGMENTS)]
    start: Annotated[int, whole(1, MAX_SEGMENTS)] = 1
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


class AlchemistConfig(GameConfig):
    bots = ("scripted", "random", "idle", "masher", "camper")

    hero: HeroKeys
    run: Run
    jump: Jump
    roll: Roll
    jab: Jab
    shot: ShotKeys
    block: BlockKeys
    dash: DashKeys
    items: Items
    hazards: Hazards
    enemies: Table[Name, EnemyKind]
    bombs: Bombs
    horde: Horde
    king: KingKeys
    legend: Table[Name, Name]
    maps: Annotated[Table[Name, Map], Field(max_length=MAX_MAPS)]
    reward: Reward
    levels: Table[LevelNumber, Level]

    @model_validator(mode="before")
    @classmethod
    def _check_kinds(cls, given: Any) -> Any:
        check_kinds(given, "enemies", EnemyKind, MAX_KINDS)
        return given

    def check_shared(self) -> None:
        index_in(self.enemies, self.horde.kind, ("horde", "kind"))
        refuse_taken(self.enemies, "enemies", "hazards")
        for key, speed in (
            (("dash", "distance"), self.dash.distance / to_seconds(to_ticks(self.dash.duration))),
            (("jump", "height"), 2 * self.jump.height / self.jump.rise_time),
        ):
            if speed > MAX_SPEED + SLACK:
                problem = (
                    f"in that time this takes {speed:.3g} tiles a second; the limit is {MAX_SPEED}"
                )
                raise KeyFaultError(key, problem)
        check_legend(self.legend, self.enemies, "an enemy")
        kinds = {letter: self.enemies[name] for letter, name in self.legend.items()}
        vital = "".join(letter for letter, kind in kinds.items() if kind.vital)
        kings = "".join(letter for letter, kind in kinds.items() if kind.moves == "reigns")
        for name, drawn in self.maps.items():
            check_segment(drawn, ("maps", name), "".join(kinds), vital, kings)

    def check_level(self, level: int) -> None:
        plan = self.levels[level]
        for name in plan.segments:
            index_in(self.maps, name, ("levels", level, "segments"), "map")
        if plan.start > len(plan.segments):
            wanted = f"from 1 to {len(plan.segments)}, one of its segments"
            raise not_allowed(("levels", level, "start"), plan.start, wanted)

    def in_play(self, level: int) -> dict[str, Any]:
        own, tree = self.for_level(level), super().in_play(level)
        segments = own.levels[level].segments
        glyphs = set("".join(str(own.maps[name]) for name in segments))
        legend = {letter: name for letter, name in own.legend.items() if letter in glyphs}
        kinds = [*legend.values(), *([own.horde.kind] if "P" in glyphs else [])]
        used = {"maps": segments, "legend": legend, "enemies": kinds}
        tree |= {table: {key: tree[table][key] for key in keys} for table, keys in used.items()}
        is_used = {
            "horde": "P" in glyphs,
            "king": any(own.enemies[name].moves == "reigns" for name in kinds),
            "bombs": any(own.enemies[name].fires == "bombs" for name in kinds),
        }
        return {key: value for key, value in tree.items() if is_used.get(key, True)}
