"""The state of one level of Tenebris. Places are in tiles, and timers count ticks."""

from enum import IntEnum
from typing import Annotated

from suave_env import kit
from suave_env.games.tenebris import settings
from suave_env.games.tenebris.settings import MAX_ARENAS, MAX_KINDS, WEAPONS
from suave_env.games.tenebris.terrain import MAX_BULBS, MAX_MONSTERS, MAX_PICKUPS, MAX_PLACES, ROOMS
from suave_env.kit import Array, Called, Pool, Seconds, Switch, Timer, whole
from suave_env.parts.bodies import Disc
from suave_env.parts.paths import Paths
from suave_env.parts.scenes import Placed, Quantity, counted_from_one
from suave_env.parts.tiles import MAX_CELLS, Grid

MAX_ENEMIES = MAX_MONSTERS + MAX_PLACES + MAX_BULBS
MAX_SHOTS = 64
MAX_PROJECTILES = 512

SIMPLE, EXPLOSION, RAY = range(3)
NO_WEAPON = -1

WAYS = ("exit", "monster", "weapon", "energy")
TO_EXIT, TO_MONSTER, TO_WEAPON, TO_ENERGY, TO_PLAYER = range(5)
"""The path fields: the ways that lead the player to each goal, and the enemies' way to him."""

BY_SPIKES, BY_EMISSARY, BY_ARCHON, BY_SOVEREIGN, BY_NOBODY = range(MAX_KINDS, MAX_KINDS + 5)
"""Sources of damage, which are numbered on from the kinds of enemy."""

EnemyHp = Annotated[float, kit.number(1e-9, 10 * kit.MAX_HP)]
Count = Annotated[int, whole(0, 10**6)]
WeaponNumber = Annotated[int, kit.choice(*WEAPONS)]
_TOP_SPEED = settings.MAX_PROJECTILE_SPEED + kit.SLACK
Velocity = Annotated[float, kit.per_second(-_TOP_SPEED, _TOP_SPEED)]
ArenaNumber = Annotated[int, counted_from_one(MAX_ARENAS + 1)]


class Event(IntEnum):
    SHOT = 0
    LAUNCH = 1
    RAY = 2
    SPENT = 3
    EMPTY = 4
    SWITCH = 5
    BURST = 6
    SPLASH = 7
    STRIKE = 8
    DEFLECT = 9
    KILL = 10
    CRATE = 11
    WINDUP = 12
    SWIPE = 13
    BOLT = 14
    HIT = 15
    HELD = 16
    ENERGY = 17
    WEAPON = 18
    RANK = 19
    CLEARED = 20
    ENTER = 21
    OMEN = 22
    SMITE = 23
    SUMMON = 24
    RAGE = 25
    DISPEL = 26
    WOUND = 27
    SPRING = 28


class Role(IntEnum):
    """What an enemy is. A `MONSTER` is an ordinary one, of a kind in the config's `monsters`."""

    MONSTER = 0
    BULB = 1
    BOSS = 2
    CLONE = 3


class Pattern(IntEnum):
    """The shapes in which tiles light up."""

    COLUMNS = 0
    ROWS = 1
    DIAGONALS = 2
    CROSS = 3
    TENTACLES = 4
    BLAST = 5


class Body(Disc):
    spiked_ticks: int  # until spikes can hurt it again


class Player(Body):
    aim_x: kit.Coordinate = 0.0
    aim_y: kit.Coordinate = 0.0
    hp: Annotated[int, whole(1, 10**8)]
    max_hp: int
    energy: Quantity
    max_energy: float
    regen: float  # per tick
    experience: Annotated[int, whole(0, settings.MAX_EXPERIENCE)]
    rank: int
    next_rank_at: int  # the experience that it takes
    weapon: WeaponNumber
    levels: Annotated[Array[int], WEAPONS]  # 0 for a weapon not yet found
    cooldown_ticks: Annotated[Array[Timer], WEAPONS, Called("cooldowns")]
    ray_spent_ticks: Seconds  # since its last cooldown
    beam: float  # the ray's length in this tick
    grace_ticks: Timer  # until he can be hurt again
    held_ticks: Seconds  # until he can move again
    buttons: int  # in the tick before


class Enemy(Placed, Body):
    role: int
    kind: Annotated[int, kit.name_in("monsters")]  # of a `Role.MONSTER`
    half_width: float  # a wide enemy is a disc swept this far to either side
    hp: EnemyHp
    max_hp: float
    least_hp: float  # that it can be brought to in this room
    unshed: float  # the HP lost since it last shed energy
    sight: int  # in steps along the path to the player
    windup_ticks: Annotated[Seconds, Called("strikes_in")]  # 0 when it is not winding up
    rest_ticks: Annotated[Seconds, Called("rests_for")]  # until it may wind up again
    hunting: Switch
    summoned: Switch
    shielded: bool
    frozen: Switch


class Projectile(Placed):
    vx: Velocity
    vy: Velocity
    damage: Quantity = 10.0
    source: int  # the kind of enemy that fired it, or one of `BY_...`


class Shot(Projectile):
    """A projectile of the player's."""

    source: Annotated[int, kit.choice(*WEAPONS[:RAY]), Called("weapon")]


class Pickup(Placed):
    weapon: WeaponNumber  # NO_WEAPON for an orb of energy
    energy: Quantity
    homing: Switch  # a boss shed it, and it finds the player from anywhere


class Omen(kit.Record):
    """A boss's attack on the floor: tiles light up as a warning, and then strike."""

    pattern: int
    fresh: bool  # its tiles are yet to be lit
    ticks: Annotated[kit.Required[kit.Duration], Called("strikes_in")]  # 0 when nothing is lit
    warning_ticks: int
    damage: kit.Required[kit.Points]
    hold_ticks: kit.Pause
    source: int


class Fight(kit.Record):
    """Where the boss of this room is in its routine."""

    ticks: Annotated[Seconds, Called("moves_in")]
    move: Annotated[Count, Called("moves_made")]
    volley: Annotated[Count, Called("volleys_fired")]  # of this attack
    room_ticks: Annotated[Seconds, Called("room_ends_in")]  # of a duel or a storm
    enraged: bool
    beaten: bool
    rng: kit.Rng


class Checkpoint(kit.Record):
    """What the player had as he came before the boss."""

    reached: bool
    experience: int
    levels: Annotated[Array[int], WEAPONS]


class Stats(kit.Record):
    kills: int
    damage_dealt: float
    damage_taken: int
    hits_taken: int
    shots: int
    energy_spent: float
    energy_found: float
    crates_broken: int
    weapons_found: int
    experience_gained: int
    rooms_cleared: int
    starved_ticks: Annotated[Seconds, Called("seconds_starved")]  # among enemies, unable to shoot


class World(kit.BaseWorld):
    earned: settings.Reward
    arena: ArenaNumber  # the boss's fight, in whichever rooms, comes after the last
    room: Annotated[int, kit.choice(*ROOMS)]
    leaving: bool  # `arena` and `room` already name the next
    exit: kit.Hidden[kit.Spot]
    has_exit: bool
    exit_open: bool
    fewest_steps: int  # that the player has been from the open exit
    enemy_count: int
    shot_count: int
    projectile_count: int
    pickup_count: int
    place_count: int
    player_cell: int  # that the enemies' path leads to
    stale_ways: int  # a bit for each of `WAYS` that must be searched again
    is_low: bool  # on energy, so that a spring may appear
    sovereign_hp: float
    rooms_left: int  # a bit for each `Room` that the Sovereign has yet to use
    player: Annotated[Player, Called("hero")]
    omen: Omen
    fight: kit.Hidden[Fight]
    checkpoint: kit.Hidden[Checkpoint]
    stats: kit.Hidden[Stats]
    damage_from: Annotated[Array[int], kit.Sources("monsters", MAX_KINDS, settings.HAZARDS)]
    spawns: kit.Rng
    # A map's `B` marks.
    places: kit.Hidden[Annotated[Array[kit.Spot], Pool(MAX_PLACES, "place_count")]]
    enemies: Annotated[Array[Enemy], Pool(MAX_ENEMIES, "enemy_count"), Called("monsters")]
    shots: Annotated[Array[Shot], Pool(MAX_SHOTS, "shot_count")]
    pickups: Annotated[Array[Pickup], Pool(MAX_PICKUPS, "pickup_count")]
    projectiles: Annotated[
        Array[Projectile], Pool(MAX_PROJECTILES, "projectile_count"), Called("bolts")
    ]
    grid: Grid
    paths: Paths
    wear: Annotated[Array[float], MAX_CELLS, kit.UNCLEARED]  # the damage done to each tile
