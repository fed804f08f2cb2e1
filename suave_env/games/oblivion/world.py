"""The state of one wave of Oblivion. Places are in units, and timers count ticks."""

from enum import IntEnum
from typing import Annotated

from suave_env import kit
from suave_env.games.oblivion import settings
from suave_env.games.oblivion.settings import MAX_ENEMIES, MAX_FLIGHT, SLOTS, UPGRADES
from suave_env.kit import SLACK, Array, Called, Coordinate, Pool, Rng, Seconds, Switch, Timer, whole
from suave_env.parts.bodies import Disc
from suave_env.parts.paths import Paths
from suave_env.parts.scenes import Placed, Quantity
from suave_env.parts.tiles import Grid

MAX_SHOTS = 64
MAX_PROJECTILES = 256
MOVES_KEPT = 128
NO_BOSS = -1
TO_PLAYER = 0
"""The one path field."""

BY_PROJECTILES = settings.MAX_KINDS
"""The index of orbs in `damage_from`, after the kinds of enemy."""

Velocity = Annotated[float, kit.per_second(-MAX_FLIGHT - SLACK, MAX_FLIGHT + SLACK)]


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
    NICK = 21
    ECHO = 22
    SMITE = 23
    SCORCH = 24
    FROST = 25
    BURST = 26
    BOLT = 27
    ARC = 28
    SPIT = 29


PLAIN, ECHOED, SMITING, SHARD, WISP = range(5)
"""The forms of an attack. The first three are the weapon's own."""


class Player(Disc):
    aim_x: Coordinate = 0.0
    aim_y: Coordinate = 0.0
    hp: Annotated[int, whole(1, 10**9)]
    energy: Quantity
    cooldown_ticks: Annotated[Timer, Called("attack_in")]
    shield_ticks: Timer
    buttons: int  # in the tick before
    ability_ticks: Annotated[Array[Timer], SLOTS, Called("cooldowns")]
    upgrades: Annotated[Array[settings.Picks], UPGRADES]

    # The class's numbers, with the upgrades applied.
    max_hp: int
    speed: float
    damage: float
    attack_ticks: int
    refill: float
    leech: int
    gains: Annotated[Array[float], UPGRADES]  # of all the picks of each
    momentum: float  # added to an attack that is made on the move
    haste: float  # by which abilities cool down faster

    echo_ticks: int  # until the last attack comes again


class Enemy(Placed, Disc):
    kind: Annotated[int, kit.name_in("enemies")]
    behaviour: Annotated[int, kit.name_in("behaviours", "behaviour")]
    hp: Annotated[float, kit.number(SLACK, 10 * kit.MAX_HP)]
    max_hp: float
    speed: Annotated[float, kit.per_second(0, settings.MAX_WALK + SLACK)]
    side: float  # 1 or -1: which way round it swerves
    emerge_ticks: Annotated[Seconds, Called("emerges_in")]
    rest_ticks: Annotated[Seconds, Called("rests_for")]  # until it may wind up again
    windup_ticks: int  # until its blow lands; 0 when it is not winding up
    blow: kit.Spot
    push_x: float  # in each of `pushed_ticks`
    push_y: float
    pushed_ticks: int
    last_shot: int  # the serial of the newest shot that hit it
    hit_for: float  # in this tick
    last_chain: int  # the number of the newest that struck it
    burn_left: float  # damage, over `burn_ticks`
    burn_ticks: int
    chill: float  # it takes this share longer to walk and to rest
    chill_ticks: int
    foresaw: bool  # where it put its mark
    sees_player: bool
    is_boss: Annotated[Switch, Called("boss")]
    frozen: Switch
    rng: Rng


class Projectile(Placed):
    """An enemy's projectile, which configs, scenes and observations call an orb."""

    vx: Velocity
    vy: Velocity


class Shot(Projectile):
    """A projectile of the player's."""

    damage: Quantity = 10.0
    range_left: Quantity
    pierce: Annotated[int, whole(0, MAX_ENEMIES)]
    serial: int
    form: int
    is_unspent: bool  # it is known to have hit nobody yet


class Stats(kit.Record):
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


class World(kit.BaseWorld):
    earned: settings.Reward
    elapsed_ticks: Seconds
    seconds_before: float  # that the earlier waves took
    score: Annotated[int, whole(0, settings.MAX_SCORE)]
    sent: int  # enemies so far
    waiting: Annotated[int, whole(0, 10_000)]
    group_ticks: Annotated[Timer, Called("next_group_in")]
    boss_waiting: Switch
    enraged: bool
    ring_ticks: Annotated[kit.Duration, Called("ring_in")]  # until the boss's next ring
    enemy_count: int
    shot_count: int
    shots_fired: int
    chains: int  # of lightning, so far
    boss_leeched: int  # times
    has_attack_upgrades: bool  # in its config
    projectile_count: int
    player_cell: int  # that the path leads to
    player: Annotated[Player, Called("hero")]
    spawn_rng: Rng
    damage_rng: Rng
    stats: Stats
    damage_from: Annotated[Array[int], kit.Sources("enemies", settings.MAX_KINDS, ("orbs",))]
    enemies: Annotated[Array[Enemy], Pool(MAX_ENEMIES, "enemy_count")]
    shots: Annotated[Array[Shot], Pool(MAX_SHOTS, "shot_count")]
    projectiles: Annotated[
        Array[Projectile], Pool(MAX_PROJECTILES, "projectile_count"), Called("orbs")
    ]
    moves: Annotated[kit.Hidden[Array[kit.Spot]], MOVES_KEPT]  # the player's latest, in a ring
    grid: Grid
    paths: Paths
