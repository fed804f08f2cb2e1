"""The state of one game of Suave. Timers count ticks, and velocities are pixels per tick."""

from enum import IntEnum
from typing import Annotated

from suave_env import kit
from suave_env.games.suave import settings
from suave_env.games.suave.settings import MAX_DAMAGE, MAX_PROJECTILES, MAX_SPEED
from suave_env.kit import Array, Called, Coordinate, Duration, Hp, Pause, Pool, Record, Rng, Switch

NO_KIND = -1

Cooldown = Annotated[int, kit.seconds(0, 60 * MAX_DAMAGE), kit.COUNTS_DOWN]
Countdown = Annotated[int, kit.COUNTS_DOWN]
KindNumber = Annotated[int, kit.name_in("enemies")]
Velocity = Annotated[float, kit.per_second(-MAX_SPEED - 1, MAX_SPEED + 1)]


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
    BLOCK = 9
    WAVE = 10
    ARRIVAL = 11
    PHASE = 12
    SWEEP = 13


class Body(kit.Spot):
    radius: float


class Player(Body):
    clearance: float  # no enemy can be nearer than this, edge to edge
    moved_x: float  # in this tick
    moved_y: float
    aim_x: Coordinate = 0.0
    aim_y: Coordinate = 0.0
    hp: Hp
    bonus: Annotated[int, kit.whole(0, 10**15)]
    invincible_ticks: Cooldown
    parry_cooldown_ticks: Cooldown

    swing_x: float
    swing_y: float
    swing_ticks: Countdown
    swing_cooldown_ticks: Cooldown
    swing_has_parried: bool
    attack_held: bool
    click_kept: bool

    dash_x: float
    dash_y: float
    dash_ticks: Countdown
    dash_cooldown_ticks: Cooldown
    untouchable_ticks: Countdown


class Enemy(Body):
    distance: float  # to the player, as this tick's turn began
    toward_x: float
    toward_y: float
    clearance: float  # no other enemy can be nearer than this, edge to edge
    kind: KindNumber
    hp: Hp
    max_hp: int
    alert_ticks: int  # until it calms down
    fire_delay_ticks: Duration  # of the shot to come
    fire_in_ticks: Pause
    damage: int  # of the shot to come
    wander_x: float
    wander_y: float
    wander_ticks: int
    rng: Rng
    winding_up: bool
    struck: bool  # by the latest swing
    frozen: Switch
    mirrored: Switch  # every second attack turns and curves the other way
    arrives_in_ticks: Pause  # until then it is only a warning, which takes up room
    volleys_fired: Annotated[int, kit.whole(0, settings.MAX_VOLLEYS - 1)]  # in this attack
    aim_x: Coordinate  # of the latest volley
    aim_y: Coordinate


class Projectile(Body):
    radius: settings.Radius = 8.0
    vx: Velocity
    vy: Velocity
    damage: Annotated[int, kit.whole(1, MAX_DAMAGE), Called("dmg")] = 1
    kind: KindNumber  # of its shooter
    in_ring: bool  # at some moment of this tick
    grazing: bool  # it has entered the ring, and can still pay
    can_pay: Switch = True  # until it has paid for a near miss, or lost its chance to
    gone: bool
    homing: Switch = False
    curve: settings.TurnRate = 0.0
    steer_time_ticks: Pause = 0  # for which it will still curve


class Stats(Record):
    damage_dealt: int
    damage_taken: int
    healed: int
    near_misses: int
    parries: int
    hits_taken: int
    kills: int
    peak_bonus: int
    swings: int
    dashes: int


class World(kit.BaseWorld):
    earned: settings.Reward
    wave: Annotated[int, kit.whole(1, settings.MAX_WAVES)]
    enemy_count: int
    projectile_count: int
    enemies_in_combat: int
    total_enemy_hp: int  # at the start, with the waves and phases to come
    top_enemy_speed: float
    top_enemy_radius: float
    player: Player
    stats: Stats
    spawns: Rng
    enemies: Annotated[Array[Enemy], Pool(settings.MAX_ENEMIES, "enemy_count")]
    projectiles: Annotated[Array[Projectile], Pool(MAX_PROJECTILES, "projectile_count")]
    damage_from: Annotated[Array[int], kit.Sources("enemies", settings.MAX_KINDS)]
