"""The entries of the observation.

Amounts without an upper end are scaled to x / (|x| + half), so `half` reads as 0.5. Under human
limits, the player and all offsets are as they will be when a command pressed now arrives.
"""

from typing import Annotated

from suave_env.games.alchemist.controls import BUTTONS
from suave_env.games.alchemist.navigation.pilot import LEAPS
from suave_env.games.alchemist.world import POWERS
from suave_env.kit import Array, BaseObservation, Record, Signal, rule, softsign

HALF_HP = 30.0
HALF_DAMAGE = 10.0
HALF_COUNT = 2.0
HALF_OFFSET = 2.5
HALF_STEPS = 30.0
HALF_SPEED = 0.12  # tiles per tick
HALF_TICKS = 20.0
HALF_TICKS_LEFT = 7200.0

WINDOW_ACROSS, WINDOW_DOWN = 9, 7
"""Of the tiles around the player."""
ENEMIES_SEEN, PROJECTILES_SEEN = 3, 2
READY_POWERS = 2
"""Where the powers begin in `hero.ready`, after the jab and the roll."""


class Offset(Record):
    """From the player's middle to that of something else."""

    present: Signal
    x: Signal
    y: Signal


class PlayerSeen(Record):
    hp: Signal
    hp_share: Signal
    mana: Signal
    vx: Signal
    vy: Signal
    facing: Signal
    in_tile_x: Signal  # -1 and 1 are his tile's edges
    in_tile_y: Signal
    grounded: Signal
    can_jump: Signal
    on_block: Signal
    blocks: Signal  # that he has made
    aiming: Signal
    aim_x: Signal
    aim_y: Signal
    busy: Signal  # rolling, dashing or thrown back
    grace: Signal
    holds: Annotated[Array[Signal], BUTTONS]  # most act only as they go down
    ready: Annotated[Array[Signal], BUTTONS[1:]]
    upgrades: Annotated[Array[Signal], POWERS]


class LevelSeen(Record):
    time_left: Signal
    segments_left: Signal
    goals_left: Signal
    deer_hp_share: Signal


class WaySeen(Record):
    """The next leg: walk to the take-off, and leap from there to the landing."""

    present: Signal
    steps: Signal  # to the goal
    at_take_off: Signal
    take_off_x: Signal
    landing_x: Signal
    landing_y: Signal
    leap: Annotated[Array[Signal], LEAPS]


class GoalSeen(Offset):
    """`needs` is what would meet or hurt it now. With none of those, he has only to reach it."""

    needs: Annotated[Array[Signal], (*POWERS, "jab")]
    vx: Signal
    hp_share: Signal
    moves_soon: Signal  # the king
    in_line: Signal  # a shot in the nearest of the eight directions would hit it


class EnemySeen(Offset):
    gap: Signal  # across, between its side and his
    vx: Signal
    vy: Signal
    hp: Signal
    touch: Signal
    shielded: Signal  # toward him
    fires_soon: Signal  # rises to 1 through its wind-up


class ProjectileSeen(Offset):
    vx: Signal
    vy: Signal
    falls: Signal
    miss_by: Signal  # if he stood still
    soon: Signal


class Observation(BaseObservation):
    hero: PlayerSeen
    level: LevelSeen
    way: WaySeen
    goal: GoalSeen
    deer: Offset
    find: Offset  # the nearest potion or heart
    enemies: Annotated[Array[EnemySeen], ENEMIES_SEEN]
    missiles: Annotated[Array[ProjectileSeen], PROJECTILES_SEEN]
    # Row by row: 1 solid, 0.5 a plank, 0 air, -0.25 a ward, -1 a hazard.
    tiles: Annotated[Array[Signal], WINDOW_ACROSS * WINDOW_DOWN]


@rule
def offset(seen: Offset, dx: float, dy: float) -> None:
    seen.present, seen.x, seen.y = 1.0, softsign(dx, HALF_OFFSET), softsign(dy, HALF_OFFSET)
