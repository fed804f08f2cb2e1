"""The keys of Tenebris's config and their limits. `default.toml` says what each one means."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from suave_env.engine.config.maps import Map, check_legend
from suave_env.engine.config.schema import AnyLevel, GameConfig, LevelNumber
from suave_env.engine.config.sections import (
    Key,
    KeyFaultError,
    Section,
    check_kinds,
    index_in,
    refuse_taken,
)
from suave_env.engine.config.values import (
    MAX_HP,
    Duration,
    Hp,
    Name,
    Pause,
    Share,
    Switch,
    Table,
    TimeLimit,
    Weight,
    choice,
    number,
    whole,
)
from suave_env.engine.tiles import LARGEST_RADIUS, SMALLEST_RADIUS
from suave_env.games.tenebris.arenas import check_glyphs, check_room
from suave_env.games.tenebris.world import (
    HAZARDS,
    MAX_ARENAS,
    MAX_EXPERIENCE,
    MAX_KINDS,
    MAX_PLACES,
    Room,
)

MAX_WEAPON_LEVEL = 20
MAX_MISSILE_SPEED = 30
MAX_MAPS = 200

Amount = Annotated[float, number(0, MAX_HP)]
Points = Annotated[int, whole(0, MAX_HP)]
Walk = Annotated[float, number(0, 14)]  # within the engine's longest stride
Flight = Annotated[float, number(1, MAX_MISSILE_SPEED)]
Radius = Annotated[float, number(SMALLEST_RADIUS, LARGEST_RADIUS)]
Tiles = Annotated[float, number(0, 100)]
Steps = Annotated[int, whole(0, 10_000)]
Cooldown = Annotated[float, number(0.01, 3600)]
WeaponLevel = Annotated[int, whole(0, MAX_WEAPON_LEVEL)]


class Difficulty(Section):
    merging_keys = ("like",)

    hp: Hp
    refill: Annotated[str, choice("arena", "level")]
    regen: Amount
    drops: Annotated[str, choice("all", "big")]
    retry: Switch


class Hero(Section):
    energy: Annotated[float, number(1, MAX_HP)]
    speed: Walk
    radius: Radius
    grace: Pause
    magnet: Tiles


class Experience(Section):
    enabled: Switch
    first_rank: Hp
    growth: Points
    top_rank: Annotated[int, whole(1, 100)]
    hp: Points
    energy: Amount
    regen: Amount


class Shot(Section):
    rate: Annotated[float, number(0.01, 60)]
    energy: Amount
    damage: Amount
    speed: Flight
    radius: Annotated[float, number(0, 1)]


class ExplosionShot(Shot):
    enabled: Switch
    falloff: Amount
    reach: Tiles


class Ray(Section):
    enabled: Switch
    duration: Cooldown
    cooldown: Cooldown
    energy: Amount
    damage: Amount
    radius: Annotated[float, number(0, 2)]


class Weapons(Section):
    simple: Shot
    explosion: ExplosionShot
    ray: Ray


class Upgrades(Section):
    enabled: Switch
    top_level: Annotated[int, whole(1, MAX_WEAPON_LEVEL)]
    damage: Annotated[float, number(0, 10)]
    saving: Share


class MonsterKind(Section):
    merging_keys = ("like",)

    hp: Hp
    speed: Walk
    damage: Points
    range: Tiles
    projectile_speed: Annotated[float, number(0, MAX_MISSILE_SPEED)]
    windup: Duration
    rest: Pause
    radius: Radius
    sight: Steps
    big: Switch
    energy: Amount
    experience: Points


class TileNumbers(Section):
    crate_hp: Hp
    crate_energy: Amount
    wall_hp: Hp
    orb_energy: Amount
    spike_damage: Points
    spike_interval: Duration


class Strike(Section):
    damage: Points
    warning: Duration
    hold: Pause = 0.0


class Boss(Section):
    map: Name
    hp: Hp
    radius: Annotated[float, number(0.5, 10)]
    sheds: Annotated[float, number(0, 100)]
    experience: Points
    pause: Duration


class Emissary(Boss):
    beams: Strike
    tentacles: Strike


class FiringBoss(Boss):
    bolt_damage: Points
    bolt_speed: Flight


class Archon(FiringBoss):
    bulb_hp: Hp
    warrior: Name
    most_warriors: Annotated[int, whole(0, 16)]
    warrior_sight: Steps
    summon_every: Duration
    blast: Strike
    blast_radius: Tiles
    beams: Strike


class Sovereign(FiringBoss):
    clones: Annotated[int, whole(0, MAX_PLACES - 1)]
    duel_time: Duration
    duel_share: Share
    room_share: Share
    labyrinth: Name
    storm: Name
    storm_time: Duration
    storm_every: Duration
    gauntlet: Name
    echo_share: Annotated[float, number(0.01, 10)]


class Arsenal(Section):
    simple: Annotated[int, whole(1, MAX_WEAPON_LEVEL)] = 1
    explosion: WeaponLevel = 0
    ray: WeaponLevel = 0


class Carry(Section):
    experience: Annotated[int, whole(0, MAX_EXPERIENCE)] = 0
    weapons: Arsenal = Arsenal()


class Level(AnyLevel):
    arenas: Annotated[tuple[Name, ...], Field(max_length=MAX_ARENAS)]
    boss: Annotated[str, choice("none", "emissary", "archon", "sovereign")] = "none"
    monsters: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_KINDS)] = ("peon",)
    crowd: Share = 1.0
    carry: Carry = Carry()
    time_limit: TimeLimit = 600.0


class Reward(Section):
    damage: Weight
    hurt: Weight
    room: Weight
    approach: Weight
    weapon: Weight
    time: Weight
    win: Weight
    loss: Weight


_BOSS_ROOMS = {
    Room.EMISSARY: ("emissary", "map"),
    Room.ARCHON: ("archon", "map"),
    Room.DUEL: ("sovereign", "map"),
    Room.LABYRINTH: ("sovereign", "labyrinth"),
    Room.STORM: ("sovereign", "storm"),
    Room.GAUNTLET: ("sovereign", "gauntlet"),
}


class TenebrisConfig(GameConfig):
    bots = ("scripted", "random", "idle", "masher", "camper")

    difficulty: Name
    difficulties: Table[Name, Difficulty]
    hero: Hero
    experience: Experience
    weapons: Weapons
    upgrades: Upgrades
    monsters: Table[Name, MonsterKind]
    tiles: TileNumbers
    emissary: Emissary
    archon: Archon
    sovereign: Sovereign
    legend: Table[Name, Name]
    maps: Annotated[Table[Name, Map], Field(max_length=MAX_MAPS)]
    reward: Reward
    levels: Table[LevelNumber, Level]

    @model_validator(mode="before")
    @classmethod
    def _check_kinds(cls, given: Any) -> Any:
        check_kinds(given, "monsters", MonsterKind, MAX_KINDS)
        return given

    def check_shared(self) -> None:
        index_in(self.difficulties, self.difficulty, ("difficulty",), "difficulty")
        index_in(self.monsters, self.archon.warrior, ("archon", "warrior"))
        refuse_taken(self.monsters, "monsters", *HAZARDS)
        check_legend(self.legend, self.monsters, "a monster")
        for name, drawn in self.maps.items():
            check_glyphs(drawn, ("maps", name), "".join(self.legend))

    def check_level(self, level: int) -> None:
        plan = self.levels[level]
        for name in plan.monsters:
            index_in(self.monsters, name, ("levels", level, "monsters"))
        if not plan.arenas and plan.boss == "none":
            raise KeyFaultError(("levels", level, "arenas"), "a level needs an arena or a boss")
        for room, name, key in self.rooms(level):
            index_in(self.maps, name, key, "map")
            check_room(self.maps[name], ("maps", name), "".join(self.legend), room)

    def rooms(self, level: int) -> list[tuple[Room, str, Key]]:
        """Each room of a level, the arenas first: its kind, its map, and the key that names it."""
        plan = self.levels[level]
        rooms: list[tuple[Room, str, Key]] = [
            (Room.ARENA, name, ("levels", level, "arenas")) for name in plan.arenas
        ]
        return rooms + [
            (room, getattr(getattr(self, boss), key), (boss, key))
            for room, (boss, key) in _BOSS_ROOMS.items()
            if plan.boss in (boss, "sovereign")
        ]

    def kinds_in(self, level: int) -> list[str]:
        """The kinds of monster that a level can have."""
        rooms = self.rooms(level)
        glyphs = set("".join(str(self.maps[name]) for _, name, _ in rooms))
        met = {name for letter, name in self.legend.items() if letter in glyphs}
        met |= set(self.levels[level].monsters if "?" in glyphs else ())
        met |= {self.archon.warrior for room, _, _ in rooms if room is Room.ARCHON}
        return [name for name in self.monsters if name in met]

    def in_play(self, level: int) -> dict[str, Any]:
        own = self.for_level(level)
        tree, rooms = super().in_play(level), own.rooms(level)
        unmet = {boss for boss, _ in _BOSS_ROOMS.values()} - {key[0] for _, _, key in rooms}
        used = {
            "difficulties": [own.difficulty],
            "monsters": own.kinds_in(level),
            "maps": [name for _, name, _ in rooms],
            "legend": [key for key, name in own.legend.items() if name in own.kinds_in(level)],
        }
        tree |= {table: {key: tree[table][key] for key in keys} for table, keys in used.items()}
        return {key: value for key, value in tree.items() if key not in unmet}
