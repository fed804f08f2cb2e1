"""What an agent sees: the player, the nearest enemies, and the most threatening projectiles.

Amounts without an upper end are softened to x / (x + half), so `half` reads as 0.5. Offsets
and directions are from the player. Under human limits, the player and the projectiles are
carried forward to when a command pressed now will arrive (`prediction.py`).
"""

from typing import Annotated

from suave_env.kit import RANKS, Array, BaseObservation, Record, Signal

HALF_HP = 15.0
HALF_ENEMY_HP = 25.0
HALF_DAMAGE = 3.0
HALF_COUNT = 4.0
HALF_DISTANCE = 200.0
HALF_GAP = 40.0
HALF_RADIUS = 16.0
HALF_SPEED = 5.0  # pixels per tick
HALF_TICKS = 20.0
HALF_TICKS_LEFT = 1800.0
FULL_MISS = 48.0  # the offset of a closest approach that reads as 1


class PlayerSeen(Record):
    x: Signal  # -1 and 1 are the walls
    y: Signal
    aim_x: Signal
    aim_y: Signal
    hp: Signal
    hp_share: Signal
    swing_dmg: Signal
    invincible: Signal
    swinging: Signal
    swing_cooldown: Signal
    parry_cooldown: Signal  # 1 when there is no parry
    dashing: Signal
    dash_cooldown: Signal  # 1 when there is no dash
    speed: Signal
    swing_period: Signal
    near_miss_gain: Signal  # the bonus per DMG; 0 when there are no near misses


class FightSeen(Record):
    time_left: Signal
    enemies_left: Signal
    enemies_in_combat: Signal
    enemy_hp_share: Signal
    projectiles: Signal
    crowd_x: Signal  # the mean direction of all enemies
    crowd_y: Signal


class EnemySeen(Record):
    present: Signal
    toward_x: Signal
    toward_y: Signal
    distance: Signal
    beyond_reach: Signal  # of a swing; negative within it
    beyond_range: Signal  # of its fire; negative within it
    hp: Signal
    swing_share: Signal  # of its HP that the next swing would take; 1 kills
    in_combat: Signal
    fire_soon: Signal  # rises to 1 as the shot nears
    fire_delay: Signal
    dmg: Signal
    speed: Signal
    projectile_speed: Signal
    projectile_radius: Signal


class ProjectileSeen(Record):
    present: Signal
    toward_x: Signal
    toward_y: Signal
    nearness: Signal  # 1 at the body's edge
    vx: Signal
    vy: Signal
    soon: Signal  # 1 at its closest approach
    miss_x: Signal  # where that will be, if the player stands still
    miss_y: Signal
    miss_by: Signal  # edge to edge; negative hits
    dmg: Signal
    can_pay: Signal


class Observation(BaseObservation):
    player: PlayerSeen
    fight: FightSeen
    enemies: Annotated[Array[EnemySeen], RANKS]
    projectiles: Annotated[Array[ProjectileSeen], RANKS]
