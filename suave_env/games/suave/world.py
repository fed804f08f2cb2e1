"""The state of one game of Suave. Timers count ticks, and velocities are pixels per tick."""

from enum import IntEnum
from typing import Annotated

from suave_env.kit import rule
from suave_env.kit import Array, Record
from suave_env.kit import Rng
from suave_env.kit import BaseWorld

MAX_ENEMIES = 64
MAX_KINDS = 64
MAX_PROJECTILES = 1024
NO_KIND = -1


class Event(IntEnum):
    SWING = 0
    DASH = 1
    WINDUP = 2
    SHOT = 3
    NEAR_MISS = 4
    PARRY = 5
    HIT = 6
    STRIKE = 7
    KILL = 8


class Body(Record):
    x: float
    y: float
    radius: float


class Player(Body):
    elbow_room: float  # no enemy can be nearer than this, edge to edge
    moved_x: float  # in this tick
    moved_y: float
    aim_x: float
    aim_y: float
    hp: int
    bonus: int
    invincible_ticks: int
    parry_cooldown_ticks: int

    swing_x: float
    swing_y: float
    swing_ticks: int
    swing_cooldown_ticks: int
    swing_has_parried: bool
    attack_held: bool
    click_kept: bool

    dash_x: float
    dash_y: float
    dash_ticks: int
    dash_cooldown_ticks: int
    untouchable_ticks: int


class Enemy(Body):
    distance: float  # to the player, as this tick's turn began
    toward_x: float
    toward_y: float
    elbow_room: float  # no other enemy can be nearer than this, edge to edge
    kind: int
    hp: int
    max_hp: int
    alert_ticks: int  # until it calms down
    fire_delay_ticks: int  # of the shot to come
    fire_in_ticks: int
    dmg: int  # of the shot to come
    wander_x: float
    wander_y: float
    wander_ticks: int
    stream: Rng
    winding_up: bool
    struck: bool  # by the latest swing
    frozen: bool


class Projectile(Body):
    vx: float
    vy: float
    dmg: int
    kind: int  # of its shooter
    in_ring: bool  # at some moment of this tick
    grazing: bool  # it has entered the ring, and can still pay
    settled: bool  # it has paid, or lost its chance to
    gone: bool


class Tally(Record):
    """The episode's totals that rewards are paid on."""

    damage_dealt: int
    damage_taken: int
    healed: int
    near_misses: int


class Stats(Tally):
    parries: int
    hits_taken: int
    kills: int
    peak_bonus: int
    swings: int
    dashes: int


class World(BaseWorld):
    enemy_count: int
    projectile_count: int
    enemies_in_combat: int
    total_enemy_hp: int  # at the start
    top_enemy_speed: float
    top_enemy_radius: float
    player: Player
    stats: Stats
    paid: Tally  # the totals at the last report
    spawns: Rng
    enemies: Annotated[Array[Enemy], MAX_ENEMIES]
    projectiles: Annotated[Array[Projectile], MAX_PROJECTILES]
    damage_from: Annotated[Array[int], MAX_KINDS]


@rule
def spawn_pitch(width: float, height: float) -> float:
    """The spacing of the points that are searched when random ones give an enemy no room."""
    return max(width, height) / 320.0
