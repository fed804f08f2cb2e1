"""The tables of Tenebris's config, and each key's limits. `default.toml` says what they mean."""

from typing import Annotated

from pydantic import Field

from suave_env.engine.config.sections import Section
from suave_env.games.tenebris.world import MAX_ARENAS, MAX_EXPERIENCE, MAX_KINDS, MAX_PLACES
from suave_env.kit import (
    MAX_HP,
    Amount,
    BaseLevel,
    Duration,
    Hp,
    Kind,
    Name,
    Pause,
    Points,
    Share,
    Switch,
    TimeLimit,
    Weight,
    choice,
    number,
    whole,
)
from suave_env.parts.tiles import LARGEST_RADIUS, SMALLEST_RADIUS

MAX_WEAPON_LEVEL = 20
MAX_MISSILE_SPEED = 30

Walk = Annotated[float, number(0, 14)]  # within the engine's longest stride
Flight = Annotated[float, number(1, MAX_MISSILE_SPEED)]
Radius = Annotated[float, number(SMALLEST_RADIUS, LARGEST_RADIUS)]
Tiles = Annotated[float, number(0, 100)]
Steps = Annotated[int, whole(0, 10_000)]
Cooldown = Annotated[float, number(0.01, 3600)]
WeaponLevel = Annotated[int, whole(0, MAX_WEAPON_LEVEL)]


class Difficulty(Kind):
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


class MonsterKind(Kind):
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


class Level(BaseLevel):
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
