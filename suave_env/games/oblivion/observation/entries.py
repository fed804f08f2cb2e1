"""The entries of the observation.

Amounts without an upper end are scaled to x / (x + half), so `half` reads as 0.5. Directions
and distances are from where the player will be when a command pressed now arrives.
"""

from typing import Annotated

from suave_env.games.oblivion.settings import ABILITIES, SLOTS
from suave_env.kit import RANKS, Array, BaseObservation, Record, Signal
from suave_env.parts.compass import MOVE_NAMES, Heading

HALF_HP = 100.0
HALF_DAMAGE = 30.0
HALF_COUNT = 4.0
HALF_DISTANCE = 12.0
HALF_SPEED = 0.25  # units per tick
HALF_TICKS = 30.0
HALF_COOLDOWN_TICKS = 180.0
HALF_TICKS_LEFT = 7200.0
PROJECTILES_SEEN = 2


class AbilitySeen(Record):
    cooldown: Signal
    ready: Annotated[Array[Signal], ABILITIES]  # 1 for the one in this slot, if it can be used


class PlayerSeen(Record):
    hp: Signal
    hp_share: Signal
    energy_share: Signal
    speed: Signal
    power: Signal
    attack_time: Signal  # from one attack to the next
    range: Signal
    swings: Signal  # 1 with a sword
    cooldown: Signal
    shield: Signal  # its time left
    x: Signal  # -1 and 1 are the arena's edges
    y: Signal
    heading_x: Signal  # the last move, which enemies that aim ahead go by
    heading_y: Signal
    abilities: Annotated[Array[AbilitySeen], SLOTS]


class LevelSeen(Record):
    time_left: Signal
    enemies: Signal
    waiting: Signal
    in_blast: Signal  # the enemies that a blast would reach
    boss_hp_share: Signal
    ring_soon: Signal  # rises to 1 as the boss's next ring nears


class TargetSeen(Heading):
    """The nearest enemy, one in the line of fire before others, and where to aim to meet it."""

    in_reach: Signal  # in the line of fire, and within the weapon's range
    hp: Signal
    way_x: Signal  # which way to walk to reach it, round any obstacle
    way_y: Signal


class MoveSeen(Record):
    """What holding one move for a moment would lead to."""

    room: Signal  # 1 if nothing is in the way for 12 units
    blows: Signal  # how surely and how hard those now marked would hit
    orbs: Signal  # 1 if one is about to hit
    crowd: Signal  # how near it leads to enemies


class EnemySeen(Heading):
    """`distance` is to its edge."""

    hp: Signal
    power: Signal
    range: Signal
    speed: Signal
    vx: Signal
    vy: Signal
    winding_up: Signal
    resting: Signal  # until it may wind up again


class BlowSeen(Heading):
    depth: Signal  # how far inside its disc the player is; negative outside
    soon: Signal
    power: Signal


class ProjectileSeen(Heading):
    vx: Signal
    vy: Signal


class Observation(BaseObservation):
    hero: PlayerSeen
    level: LevelSeen
    target: TargetSeen
    moves: Annotated[Array[MoveSeen], MOVE_NAMES]
    enemies: Annotated[Array[EnemySeen], RANKS]
    blows: Annotated[Array[BlowSeen], RANKS]
    orbs: Annotated[Array[ProjectileSeen], PROJECTILES_SEEN]
