"""The state of one level of Tenebris. Places are in tiles, and timers count ticks."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from suave_env.engine.rewards import Stakes
from suave_env.kit import Array, BaseWorld, Record, Rng, Spot
from suave_env.parts.bodies import Disc
from suave_env.parts.paths import Frontier, PathField
from suave_env.parts.tiles import MAX_CELLS, Grid

MAX_ARENAS = 10
MAX_KINDS = 64
MAX_MONSTERS = 64
MAX_PLACES = 8
MAX_BULBS = 4
MAX_FOES = MAX_MONSTERS + MAX_PLACES + MAX_BULBS
MAX_PICKUPS = 128
MAX_SHOTS = 64
MAX_BOLTS = 512
MAX_EXPERIENCE = 10**9

WEAPONS = ("simple", "explosion", "ray")
SIMPLE, EXPLOSION, RAY = range(3)
NO_WEAPON = -1

WAYS = ("exit", "monster", "weapon", "energy")
TO_EXIT, TO_MONSTER, TO_WEAPON, TO_ENERGY = range(4)

HAZARDS = ("spikes", "emissary", "archon", "sovereign")
"""What hurts the hero besides monsters. As sources of damage, they count on from the kinds."""
BY_SPIKES, BY_EMISSARY, BY_ARCHON, BY_SOVEREIGN, BY_NOBODY = range(MAX_KINDS, MAX_KINDS + 5)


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


class Room(IntEnum):
    """The kinds of room. The last four are the Sovereign's own, and it borrows the two lairs."""

    ARENA = 0
    EMISSARY = 1
    ARCHON = 2
    DUEL = 3
    LABYRINTH = 4
    STORM = 5
    GAUNTLET = 6


class Role(IntEnum):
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


class Hero(Body):
    aim_x: float
    aim_y: float
    hp: int
    max_hp: int
    energy: float
    max_energy: float
    regen: float  # per tick
    experience: int
    rank: int
    next_rank_at: int  # the experience that it takes
    weapon: int
    levels: Annotated[Array[int], WEAPONS]  # 0 for a weapon not yet found
    cooldown_ticks: Annotated[Array[int], WEAPONS]
    ray_spent_ticks: int  # since its last cooldown
    beam: float  # the ray's length in this tick
    grace_ticks: int
    held_ticks: int
    buttons: int  # in the tick before


class Foe(Body):
    """A monster, a bulb, a boss or its clone."""

    role: int
    kind: int  # of a monster
    half_width: float  # a wide foe is a disc swept this far to either side
    hp: float
    max_hp: float
    least_hp: float  # that it can be brought to in this room
    unshed: float  # the HP lost since it last shed energy
    sight: int  # in steps along the way to the hero
    windup_ticks: int  # until it strikes; 0 when it is not winding up
    rest_ticks: int  # until it may wind up again
    hunting: bool
    summoned: bool
    shielded: bool
    frozen: bool


class Missile(Spot):
    """One of the hero's shots, or a bolt that flies at him."""

    vx: float
    vy: float
    damage: float
    source: int  # the weapon of a shot; who fired a bolt


class Pickup(Spot):
    weapon: int  # NO_WEAPON for an orb of energy
    energy: float
    homing: bool  # a boss shed it, and it finds the hero from anywhere


class Omen(Record):
    """The lit tiles' strike."""

    pattern: int
    fresh: bool  # its tiles are yet to be lit
    ticks: int  # until it strikes; 0 when nothing is lit
    warning_ticks: int
    damage: int
    hold_ticks: int
    source: int


class Fight(Record):
    """Where the boss of this room is in its routine."""

    ticks: int  # until its next move
    move: int  # how many it has made
    volley: int  # how many of this attack's it has fired
    room_ticks: int  # until a duel or a storm is over
    enraged: bool
    beaten: bool
    stream: Rng


class Stats(Record):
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


class Earnings(Stakes):
    """An amount for each reward term, or the weight of each."""

    damage: float
    room: float
    approach: float
    weapon: float
    time: float


class Ledger(Record):
    stats: Stats
    earned: Earnings  # since the last report
    starved_ticks: int  # with foes about, and no energy for a shot
    damage_from: Annotated[Array[int], BY_NOBODY + 1]


class World(BaseWorld):
    seed: np.uint64
    arena: int  # from 0. The boss's fight, in whichever rooms, comes after the last.
    room: int
    leaving: bool  # `arena` and `room` already name the next
    exit: Spot
    has_exit: bool
    exit_open: bool
    fewest_steps: int  # that the hero has been from the open exit
    foe_count: int
    shot_count: int
    bolt_count: int
    pickup_count: int
    place_count: int
    hero_cell: int  # that `to_hero` leads to
    stale_ways: int  # a bit for each of `ways`
    sovereign_hp: float
    trials_left: int  # a bit for each `Room` that the Sovereign has yet to use
    hero: Hero
    omen: Omen
    fight: Fight
    ledger: Ledger
    spawns: Rng
    places: Annotated[Array[Spot], MAX_PLACES]
    foes: Annotated[Array[Foe], MAX_FOES]
    shots: Annotated[Array[Missile], MAX_SHOTS]
    pickups: Annotated[Array[Pickup], MAX_PICKUPS]
    bolts: Annotated[Array[Missile], MAX_BOLTS]
    grid: Grid
    to_hero: PathField
    ways: Annotated[Array[PathField], WAYS]
    frontier: Frontier
    wear: Annotated[Array[float], MAX_CELLS]  # the damage that each breakable tile has taken
