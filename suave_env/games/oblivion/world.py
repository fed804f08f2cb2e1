"""The state of one wave of Oblivion. Places are in units, and timers count ticks."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from suave_env.engine.rewards import Stakes
from suave_env.kit import Array, BaseWorld, Record, Rng, Spot
from suave_env.parts.bodies import Disc
from suave_env.parts.paths import Frontier, PathField
from suave_env.parts.tiles import Grid

MAX_KINDS = 64
MAX_BEHAVIOURS = 16
MAX_ENEMIES = 128
MAX_SHOTS = 64
MAX_ORBS = 256
MAX_PICKS = 1000
MAX_SCORE = 10**15

SLOTS = ("q", "e")
ABILITIES = ("blink", "blast", "shield", "heal")
BLINK, BLAST, SHIELD, HEAL = range(4)

UPGRADES = ("power", "rate", "speed", "refill", "hp", "leech")
POWER, RATE, SPEED, REFILL, HP, LEECH = range(6)

BY_ORBS = MAX_KINDS
"""As a source of damage, orbs count on from the kinds."""


class Event(IntEnum):
    SHOT = 0
    SWING = 1
    STRIKE = 2
    SPLINTER = 3
    KILL = 4
    APPEAR = 5
    WINDUP = 6
    SLAM = 7
    HIT = 8
    BLOCK = 9
    BLINK = 10
    BLAST = 11
    SHIELD = 12
    HEAL = 13
    DENIED = 14
    LEECH = 15
    BOSS = 16
    RING = 17
    RAGE = 18
    CUT = 19
    CLEARED = 20


class Hero(Disc):
    aim_x: float
    aim_y: float
    hp: int
    energy: float
    cooldown_ticks: int  # until the next attack
    shield_ticks: int
    buttons: int  # in the tick before
    ability_ticks: Annotated[Array[int], SLOTS]  # until each is ready

    # What the class and the upgrades come to.
    upgrades: Annotated[Array[int], UPGRADES]
    max_hp: int
    speed: float
    power: float
    attack_ticks: int
    refill: float
    leech: int


class Enemy(Disc):
    kind: int
    behaviour: int
    hp: float
    max_hp: float
    speed: float
    side: float  # 1 or -1: which way round it swerves
    emerge_ticks: int
    rest_ticks: int  # until it may wind up again
    windup_ticks: int  # until its blow lands; 0 when it is not winding up
    blow: Spot
    push_x: float  # in each of `pushed_ticks`
    push_y: float
    pushed_ticks: int
    last_shot: int  # the serial of the newest shot that hit it
    sees_hero: bool
    is_boss: bool
    frozen: bool
    choices: Rng


class Orb(Spot):
    vx: float
    vy: float


class Shot(Orb):
    damage: float
    range_left: float
    pierce: int
    serial: int


class Stats(Record):
    kills: int
    points: int
    clear_bonus: int
    damage_dealt: float
    damage_taken: int
    hits_taken: int
    blows_dodged: int
    attacks: int
    abilities_used: int
    healed: int


class Earnings(Stakes):
    """An amount for each reward term, or the weight of each."""

    damage: float
    kill: float
    time: float


class Ledger(Record):
    stats: Stats
    earned: Earnings  # since the last report
    damage_from: Annotated[Array[int], BY_ORBS + 1]


class World(BaseWorld):
    elapsed_ticks: int
    seconds_before: float  # that the earlier waves took
    score: int
    seed: np.uint64
    sent: int  # enemies so far
    waiting: int
    group_ticks: int  # until the next group
    boss_waiting: bool
    enraged: bool
    ring_ticks: int  # until the boss's next ring
    enemy_count: int
    shot_count: int
    shots_fired: int
    orb_count: int
    hero_cell: int  # that `to_hero` leads to
    hero: Hero
    spawns: Rng
    rolls: Rng
    ledger: Ledger
    enemies: Annotated[Array[Enemy], MAX_ENEMIES]
    shots: Annotated[Array[Shot], MAX_SHOTS]
    orbs: Annotated[Array[Orb], MAX_ORBS]
    grid: Grid
    to_hero: PathField
    frontier: Frontier
