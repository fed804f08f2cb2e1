"""The state of one level of Alchemist.

Places are in tiles, and timers count ticks. A body's place is the middle of its feet.
"""

from enum import IntEnum
from typing import Annotated, Any

from suave_env import kit
from suave_env.games.alchemist import settings
from suave_env.games.alchemist.settings import MAX_SPEED, Health, Reward, Upgrades
from suave_env.games.alchemist.terrain import MAX_ENEMIES, MAX_ITEMS
from suave_env.kit import SLACK, Array, Called, Pool, Record, Seconds, Switch
from suave_env.parts.scenes import Placed, Quantity, counted_from_one
from suave_env.parts.tiles import Grid

MAX_SHOTS = 32
MAX_PROJECTILES = 128

HALF_WIDTH, HEIGHT = 0.3, 0.9
"""Of the player, who fits through any gap of one tile."""

POWERS = ("shot", "block", "dash")
SHOT, BLOCK_POWER, DASH, JAB = range(4)
"""The player's weapons: the three powers, and the jab."""

KING_STATES = ("aloft", "charging", "casting")
ALOFT, CHARGING, CASTING = range(3)
WEAKNESS = (SHOT, DASH, BLOCK_POWER)

NO_GOAL = -1
BY_HAZARDS, BY_NOBODY = settings.MAX_KINDS, settings.MAX_KINDS + 1
"""The entries of `damage_from` that follow those of the kinds."""


def _check_side(value: Any) -> int:
    if value not in (-1, 1):
        raise kit.NotAllowedError("-1 or 1")
    return 1 if value == 1 else -1


Side = Annotated[float, kit.Check(_check_side, {"enum": [-1, 1]}, from_rules=int)]
Velocity = Annotated[float, kit.per_second(-MAX_SPEED - SLACK, MAX_SPEED + SLACK)]
SegmentIndex = Annotated[int, counted_from_one(settings.MAX_SEGMENTS)]


class Event(IntEnum):
    JUMP = 0
    LAND = 1
    ROLL = 2
    JAB = 3
    AIM = 4
    SHOT = 5
    BLOCK = 6
    CHIP = 7
    CRUMBLE = 8
    DASH = 9
    DENIED = 10
    STRIKE = 11
    DEFLECT = 12
    SPLASH = 13
    KILL = 14
    WINDUP = 15
    FIRE = 16
    BURST = 17
    HIT = 18
    FALL = 19
    HEAL = 20
    HEART = 21
    BATTERY = 22
    SWITCH = 23
    OPEN = 24
    CHECKPOINT = 25
    HORDE = 26
    BITE = 27
    REFLECT = 28
    STATE = 29
    RUSH = 30
    WAVE = 31
    LULL = 32
    SOCKET = 33


class Motion(kit.Spot):
    """All that decides where the player goes next."""

    vx: Velocity
    vy: Velocity
    facing: Side
    aim_x: float
    aim_y: float
    mana: Quantity
    grounded: bool
    jumping: bool  # rising from a jump, which letting go cuts short
    aiming: bool
    on_block: bool  # what he last stood on
    wary: bool  # from a fall until he lets go of the way that he was holding
    blocks_in_row: int  # made since he last stood on anything else
    footing: int  # the cell in which he last stood on the map's own ground
    buttons: int  # in the tick before
    buffer_ticks: int
    coyote_ticks: int
    stun_ticks: Annotated[Seconds, Called("stunned")]
    roll_ticks: Annotated[Seconds, Called("rolling")]
    roll_in_ticks: Seconds  # until he may roll again
    dash_ticks: Annotated[Seconds, Called("dashing")]
    dash_in_ticks: Seconds
    dash_cooldown_ticks: int  # with his upgrades


class Player(Motion):
    hp: Health
    max_hp: Health
    grace_ticks: kit.Timer
    jab_in_ticks: kit.Timer
    upgrades: Upgrades


class Enemy(Placed):
    vx: float  # in this tick
    vy: float
    facing: Side
    home: Placed
    kind: Annotated[int, kit.name_in("enemies")] = "walker"  # type: ignore[assignment]
    hp: Annotated[float, kit.number(SLACK, kit.MAX_HP)]
    max_hp: float
    goal: int  # that its death meets
    age_ticks: int
    pace_ticks: Annotated[Seconds, Called("changes_in")]  # until it rests, or walks again
    turn_ticks: int  # for which the player has been behind its shield
    fire_ticks: Annotated[Seconds, Called("fires_in")]  # until it fires, or bites
    retreat_ticks: Annotated[Seconds, Called("retreating")]  # from the deer, after a bite
    flinch_ticks: int  # after it is struck
    resting: Switch
    rammed: bool  # by the dash under way
    marching: Switch  # toward the deer
    frozen: Switch
    rng: kit.Rng


class Projectile(Placed):
    """One of the player's shots, or what an enemy fires."""

    vx: Velocity
    vy: Velocity
    damage: Quantity = 10.0
    range_left: Quantity = 40.0
    source: int  # the kind that fired it
    falls: Switch  # a bomb
    turns_back: Switch  # one of the king's, which a block turns into a shot


class Block(Record):
    cell: int
    life: Quantity


class Item(Placed):
    mark: Annotated[int, kit.choice("potion", "heart", "battery"), Called("kind")]
    goal: int


class King(Record):
    state: int  # which follows from his HP
    ticks: Annotated[Seconds, Called("moves_in")]  # until his next attack
    side: Side  # of the hall that he makes for
    gliding: Switch = False
    rushing: Switch = False


class Stats(Record):
    rooms_cleared: int
    kills: int
    damage_dealt: float
    damage_taken: int
    hits_taken: int
    falls: int
    jumps: int
    powers_used: int
    healed: int
    potions: int
    hearts: int


class World(kit.BaseWorld):
    earned: Reward
    earns: int  # upgrades of each power, for a win
    segment: SegmentIndex
    unmet: int  # a bit for each goal of the segment
    goal: int  # the first of those
    steps_to_go: int  # along the way to it
    checkpoint_hp: int  # these two are what he had at the start of the segment
    checkpoint_max_hp: int
    spawned: int
    enemy_count: int
    item_count: int
    shot_count: int
    projectile_count: int
    block_count: int
    deer_hp: kit.Hp
    horde_ticks: Annotated[Seconds, Called("horde_in")]
    wave: Annotated[int, kit.whole(0, 10**6)]  # the latest to begin
    to_come: Annotated[int, kit.whole(0, MAX_ENEMIES)]  # of that wave
    fitting_ticks: Seconds  # spent putting batteries in the guard
    player: Annotated[Player, Called("hero")]
    ghost: Annotated[kit.Hidden[Player], kit.UNCLEARED]  # a copy, which the observation moves ahead
    king: King
    stats: Stats
    damage_from: Annotated[Array[int], kit.Sources("enemies", settings.MAX_KINDS, ("hazards",))]
    blocks: Annotated[Array[Block], Pool(settings.MAX_BLOCKS, "block_count")]
    enemies: Annotated[Array[Enemy], Pool(MAX_ENEMIES, "enemy_count")]
    items: Annotated[Array[Item], Pool(MAX_ITEMS, "item_count")]
    shots: Annotated[Array[Projectile], Pool(MAX_SHOTS, "shot_count")]
    projectiles: Annotated[
        Array[Projectile], Pool(MAX_PROJECTILES, "projectile_count"), Called("missiles")
    ]
    grid: Grid
