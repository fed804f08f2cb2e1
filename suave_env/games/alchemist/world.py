"""The state of one level of Alchemist.

Places are in tiles, and timers count ticks. A body's place is the middle of its feet.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from suave_env.engine.rewards import Stakes
from suave_env.kit import Array, BaseWorld, Record, Rng, Spot
from suave_env.parts.tiles import Grid

MAX_SEGMENTS = 8
MAX_KINDS = 64
MAX_FOES = 64
MAX_ITEMS = 32
MAX_PORTALS = 4
MAX_GOALS = 8
MAX_SHOTS = 32
MAX_MISSILES = 128
MAX_BLOCKS = 4

HALF_WIDTH, HEIGHT = 0.3, 0.9
"""Of the hero, who fits through any gap of one tile."""

POWERS = ("shot", "block", "dash")
SHOT, BLOCK_POWER, DASH, JAB = range(4)
"""The means of hurting a foe."""
TOP_UPGRADE = 3

KING_STATES = ("aloft", "charging", "casting")
ALOFT, CHARGING, CASTING = range(3)
WEAKNESS = (SHOT, DASH, BLOCK_POWER)

NO_GOAL = -1
BY_HAZARDS, BY_NOBODY = MAX_KINDS, MAX_KINDS + 1
"""As sources of damage, these count on from the kinds."""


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


class Motion(Spot):
    """All that decides where the hero goes next."""

    vx: float
    vy: float
    facing: float  # 1 or -1
    aim_x: float
    aim_y: float
    mana: float
    grounded: bool
    jumping: bool  # rising from a jump, which letting go cuts short
    aiming: bool
    on_block: bool  # what he last stood on
    footing: int  # the cell in which he last stood on the map's own ground
    buttons: int  # in the tick before
    buffer_ticks: int
    coyote_ticks: int
    stun_ticks: int
    roll_ticks: int
    roll_rest_ticks: int  # until he may roll again
    dash_ticks: int
    dash_rest_ticks: int
    dash_cooldown_ticks: int  # with his upgrades


class Hero(Motion):
    hp: int
    max_hp: int
    grace_ticks: int
    jab_ticks: int  # until he may jab again
    upgrades: Annotated[Array[int], POWERS]


class Foe(Spot):
    vx: float  # in this tick
    vy: float
    facing: float
    home: Spot
    kind: int
    hp: float
    max_hp: float
    goal: int  # that its death meets
    age_ticks: int
    gait_ticks: int  # until it rests, or walks again
    turn_ticks: int  # for which the hero has been behind its shield
    fire_ticks: int  # until it fires, or bites
    reel_ticks: int  # after a blow
    resting: bool
    rammed: bool  # by the dash under way
    marching: bool  # on the deer
    frozen: bool
    choices: Rng


class Missile(Spot):
    """One of the hero's shots, or an enemy's."""

    vx: float
    vy: float
    damage: float
    range_left: float
    source: int  # the kind that fired it
    falls: bool  # a bomb
    turns_back: bool  # the king's orb, which a block makes the hero's


class Block(Record):
    cell: int
    life: float


class Item(Spot):
    mark: int
    goal: int


class King(Record):
    state: int
    ticks: int  # until his next move
    side: float  # of the hall that he makes for: 1 or -1
    gliding: bool
    rushing: bool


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


class Earnings(Stakes):
    """An amount for each reward term, or the weight of each."""

    progress: float
    goal: float
    damage: float
    deer: float
    time: float


class Ledger(Record):
    stats: Stats
    earned: Earnings  # since the last report
    damage_from: Annotated[Array[int], BY_NOBODY + 1]


class World(BaseWorld):
    seed: np.uint64
    earns: int
    segment: int  # from 0
    unmet: int  # a bit for each goal of the segment
    goal: int  # the first of those
    steps_to_go: int  # along the way to it
    spawned: int
    foe_count: int
    item_count: int
    shot_count: int
    missile_count: int
    block_count: int
    deer_hp: int
    horde_ticks: int
    hero: Hero
    ghost: Hero  # room in which the observation looks ahead
    king: King
    ledger: Ledger
    blocks: Annotated[Array[Block], MAX_BLOCKS]
    foes: Annotated[Array[Foe], MAX_FOES]
    items: Annotated[Array[Item], MAX_ITEMS]
    shots: Annotated[Array[Missile], MAX_SHOTS]
    missiles: Annotated[Array[Missile], MAX_MISSILES]
    grid: Grid
