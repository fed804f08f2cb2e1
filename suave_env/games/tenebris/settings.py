"""Tenebris's settings, with their ranges and units. `default.toml` has values and meanings."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, Any

from suave_env import kit
from suave_env.games.tenebris import terrain
from suave_env.games.tenebris.terrain import Room
from suave_env.kit import Amount, Duration, Hp, Pause, Points, Settings, derived, number, whole
from suave_env.parts.tiles import LARGEST_RADIUS, SMALLEST_RADIUS

MAX_ARENAS = 10
MAX_KINDS = 64
MAX_WARRIORS = 16
MAX_WEAPON_LEVEL = 20
MAX_PROJECTILE_SPEED = 30
MAX_EXPERIENCE = 10**9

WEAPONS = ("simple", "explosion", "ray")
BOSSES = ("none", "emissary", "archon", "sovereign")  # a boss's id is the `Room` it starts in
EACH_ARENA = ALL_DROP = 0  # the ids of a difficulty's first `refill` and first `drops`
HAZARDS = ("spikes", "emissary", "archon", "sovereign")  # sources of damage other than `monsters`

Speed = Annotated[float, kit.per_second(0, 14)]  # within the longest stride over tiles
ProjectileSpeed = Annotated[float, kit.per_second(1, MAX_PROJECTILE_SPEED)]
Rate = Annotated[float, kit.per_second(0, kit.MAX_HP)]
Radius = Annotated[float, number(SMALLEST_RADIUS, LARGEST_RADIUS)]
Distance = Annotated[float, number(0, 100)]
Steps = Annotated[int, whole(0, 10_000)]
KindNames = Annotated[kit.Choices, kit.list_of(kit.name_in("monsters"), 1, MAX_KINDS)]
LongDuration = Annotated[int, kit.seconds(0.01, 3600)]


class Difficulty(kit.Kind):
    hp: Hp
    refill: Annotated[kit.Choice, kit.choice("arena", "level")]
    regen: Rate
    drops: Annotated[kit.Choice, kit.choice("all", "big")]
    drop_scale: Annotated[float, number(0, 100)] = 1
    retry: kit.Switch
    retry_timeout: kit.Switch = True
    checkpoint: kit.Switch = False


class Player(Settings):
    energy: Annotated[float, number(1, kit.MAX_HP)]
    speed: Speed
    radius: Radius
    grace: Pause
    magnet: Distance


class Experience(Settings):
    enabled: kit.Switch
    first_rank: Hp
    growth: Points
    top_rank: Annotated[int, whole(1, 100)]
    hp: Points
    energy: Amount
    regen: Rate
    fills_energy: kit.Switch = True


class Springs(Settings):
    enabled: kit.Switch = False
    below: Amount = 20
    energy: Annotated[float, number(1, kit.MAX_HP)] = 40
    steps: Annotated[int, whole(1, 100)] = 9


class SimpleShot(Settings):
    rate: Annotated[float, number(0.01, 60)]
    energy: Amount
    damage: Amount
    speed: ProjectileSpeed
    radius: Annotated[float, number(0, 1)]


class ExplosionShot(SimpleShot):
    enabled: kit.Switch
    falloff: Amount
    reach: Distance


class Ray(Settings):
    enabled: kit.Switch
    duration: LongDuration
    cooldown: LongDuration
    energy: Rate
    damage: Rate
    radius: Annotated[float, number(0, 2)]


class AnyWeapon(Settings):
    """What all weapons have, so that the rules can look one up by its number."""

    enabled: kit.Switch
    cooldown: LongDuration
    energy: float  # for a shot, or for a tick of the ray
    damage: float
    speed: ProjectileSpeed
    radius: float


class Weapons(Settings):
    simple: SimpleShot
    explosion: ExplosionShot
    ray: Ray

    @derived
    def by_number(self) -> Annotated[Sequence[AnyWeapon], WEAPONS]:
        simple, explosion, ray = self.simple, self.explosion, self.ray
        energy, damage = kit.per_tick(ray.energy), kit.per_tick(ray.damage)
        return [
            _part(AnyWeapon, simple, cooldown=1 / simple.rate, enabled=True),
            _part(AnyWeapon, explosion, cooldown=1 / explosion.rate),
            _part(AnyWeapon, ray, energy=energy, damage=damage, speed=0),
        ]


class Upgrades(Settings):
    enabled: kit.Switch
    top_level: Annotated[int, whole(1, MAX_WEAPON_LEVEL)]
    damage: Annotated[float, number(0, 10)]
    saving: kit.Share

    @derived
    def highest_level(self) -> int:
        return self.top_level if self.enabled else 1


class EnemyKind(kit.Kind):
    hp: Hp
    speed: Speed
    damage: Points
    range: Distance
    projectile_speed: Annotated[float, kit.per_second(0, MAX_PROJECTILE_SPEED)]
    windup: Duration
    rest: Pause
    radius: Radius
    sight: Steps
    big: kit.Switch
    energy: Amount
    experience: Points


class Tiles(Settings):
    crate_hp: Hp
    crate_energy: Amount
    wall_hp: Hp
    orb_energy: Amount
    spike_damage: Points
    spike_interval: Duration


class Strike(Settings):
    damage: Points
    warning: Duration
    hold: Pause = 0


class Boss(Settings):
    map: kit.Name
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
    bolt_speed: ProjectileSpeed


class Archon(FiringBoss):
    bulb_hp: Hp
    warrior: Annotated[kit.Choice, kit.name_in("monsters")]
    escort: Annotated[kit.Choices, kit.list_of(kit.name_in("monsters"), 0, MAX_WARRIORS - 1)] = (
        kit.Choices([])
    )
    most_warriors: Annotated[int, whole(0, MAX_WARRIORS)]
    warrior_sight: Steps
    summon_every: Duration
    blast: Strike
    blast_radius: Distance
    beams: Strike


class Sovereign(FiringBoss):
    clones: Annotated[int, whole(0, terrain.MAX_PLACES - 1)]
    duel_time: Duration
    duel_share: kit.Share
    room_share: kit.Share
    labyrinth: kit.Name
    storm: kit.Name
    storm_time: Duration
    storm_every: Duration
    gauntlet: kit.Name
    echo_share: Annotated[float, number(0.01, 10)]


class WeaponLevels(Settings):
    simple: Annotated[int, whole(1, MAX_WEAPON_LEVEL)] = 1
    explosion: Annotated[int, whole(0, MAX_WEAPON_LEVEL)] = 0
    ray: Annotated[int, whole(0, MAX_WEAPON_LEVEL)] = 0

    @derived
    def by_number(self) -> Annotated[Sequence[int], WEAPONS]:
        return [getattr(self, name) for name in WEAPONS]


class Carry(Settings):
    experience: Annotated[int, whole(0, MAX_EXPERIENCE)] = 0
    weapons: WeaponLevels = WeaponLevels()


class Level(kit.BaseLevel):
    arenas: Annotated[kit.Choices, kit.list_of(kit.name_in("maps", "map"), 0, MAX_ARENAS)]
    boss: Annotated[kit.Choice, kit.choice(*BOSSES)] = kit.Choice("none")
    monsters: KindNames = kit.Choices(["peon"])
    crowd: kit.Share = 1.0
    carry: Carry = Carry()
    time_limit: kit.TimeLimit = 600
    start_at_boss: kit.Switch = False


class Reward(kit.BaseReward):
    sum_in_groups_of = 3

    damage: kit.Weight
    room: kit.Weight
    approach: kit.Weight
    weapon: kit.Weight
    time: kit.Weight
    forfeit: kit.Weight = 0


class Config(kit.MappedConfig[Level]):
    difficulty: Annotated[str, kit.name_in("difficulties", "difficulty")]
    difficulties: Annotated[kit.Kinds[Difficulty], kit.AtMost(MAX_KINDS)]
    hero: Player
    experience: Experience
    springs: Springs = Springs()
    weapons: Weapons
    upgrades: Upgrades
    monsters: Annotated[kit.Kinds[EnemyKind], kit.AtMost(MAX_KINDS)]
    tiles: Tiles
    emissary: Emissary
    archon: Archon
    sovereign: Sovereign
    reward: Reward

    @derived
    def chosen_difficulty(self) -> Difficulty:
        return self.difficulties[self.difficulty]

    @derived
    def has_checkpoint(self) -> bool:
        """Whether another try at the level starts at its boss, once he has come that far."""
        is_in_two_parts = bool(self.level.arenas) and self.level.boss != "none"
        return is_in_two_parts and self.chosen_difficulty.checkpoint

    @derived
    def bosses(self) -> Annotated[Sequence[Boss], BOSSES[1:]]:
        """The bosses' settings, in the order of their rooms from `Room.EMISSARY`."""
        return [_part(Boss, each) for each in (self.emissary, self.archon, self.sovereign)]

    @derived
    def layouts(self) -> Annotated[Sequence[terrain.Layout], len(Room) + MAX_ARENAS]:
        """The bosses' maps, by `Room`, and then those of the arenas."""
        kinds = tuple((key, list(self.monsters).index(name)) for key, name in self.legend.items())
        by_room = {room: name for room, name, _ in self.rooms(*self.levels)}
        names = [*(by_room.get(room, "") for room in Room), *self.level.arenas]
        return [terrain.layout_of(self.maps.get(name), kinds) for name in names]

    def check_shared(self) -> None:
        kit.refuse_taken(self.monsters, "monsters", *HAZARDS)
        self.check_legend(self.monsters, "a monster")
        for name, drawn in self.maps.items():
            terrain.check_glyphs(drawn, ("maps", name), "".join(self.legend))

    def check_level(self, level: int) -> None:
        if not self.rooms(level):
            problem = "a level needs an arena or a boss"
            raise kit.ConfigKeyError(("levels", level, "arenas"), problem)
        if self.levels[level].start_at_boss and self.levels[level].boss == "none":
            raise kit.ConfigKeyError(("levels", level, "start_at_boss"), "this level has no boss")
        for room, name, key in self.rooms(level):
            kit.index_in(self.maps, name, key, "map")
            terrain.check_room(self.maps[name], ("maps", name), "".join(self.legend), room)

    def errors_in(self, drawn: kit.TextMap) -> Iterator[kit.MapError]:
        yield from terrain.glyph_errors(drawn, (), "".join(self.legend))
        yield from terrain.room_errors(drawn, (), "".join(self.legend), Room.ARENA)

    def rooms(self, level: int) -> list[tuple[Room, str, kit.Key]]:
        """Each room of a level, the arenas first: its kind, its map, and the key that names it."""
        plan = self.levels[level]
        arenas = [(Room.ARENA, name, ("levels", level, "arenas")) for name in plan.arenas]
        return arenas + [
            (room, getattr(getattr(self, boss), key), (boss, key))
            for room, (boss, key) in terrain.BOSS_MAPS.items()
            if plan.boss in (boss, "sovereign")
        ]

    def kinds_in(self, level: int) -> list[str]:
        """The kinds of enemy that a level can have."""
        rooms = self.rooms(level)
        glyphs = set("".join(str(self.maps[name]) for _, name, _ in rooms))
        met = {name for letter, name in self.legend.items() if letter in glyphs}
        met |= set(self.levels[level].monsters if "?" in glyphs else ())
        if any(room is Room.ARCHON for room, _, _ in rooms):
            met |= {self.archon.warrior, *self.archon.escort}
        return [name for name in self.monsters if name in met]

    def used_in(self, level: int) -> Mapping[str, Collection[str]]:
        rooms, met = self.rooms(level), self.kinds_in(level)
        unmet = set(BOSSES[1:]) - {key[0] for _, _, key in rooms}
        return {
            "difficulties": [self.difficulty],
            "monsters": met,
            "maps": [name for _, name, _ in rooms],
            "legend": [letter for letter, name in self.legend.items() if name in met],
            **dict.fromkeys(unmet, ()),
        }


Params = Config  # as the rules read it: one level, with times in ticks and speeds in tiles per tick


def _part(form: type[Settings], settings: Settings, **changes: Any) -> Any:
    """A copy of `settings` as the class `form`, since an array's entries must be of one type."""
    return form.model_construct(**dict(settings) | changes)
