"""The entries of the observation, and the prediction that they are measured from.

An amount without an upper end reads as x / (x + half), so `half` reads as 0.5. Directions and
distances are from where the player will be when a command pressed now arrives (`prediction.py`).
"""

from typing import Annotated, NamedTuple

from suave_env.games.tenebris.rules.movement import core_of
from suave_env.games.tenebris.rules.weapons import weapon_after
from suave_env.games.tenebris.settings import WEAPONS, Params
from suave_env.games.tenebris.terrain import STOPS_BODIES
from suave_env.games.tenebris.world import WAYS, Enemy, World
from suave_env.kit import (
    RANKS,
    Array,
    BaseObservation,
    InputQueue,
    Record,
    Signal,
    movement,
    pending,
    rule,
)
from suave_env.parts.compass import MOVE_NAMES, Heading, head_for
from suave_env.parts.prediction import expected_offset
from suave_env.parts.tiles import slide

HALF_HP = 100.0
HALF_ENERGY = 50.0
HALF_ENEMY_HP = 30.0
HALF_DAMAGE = 30.0
HALF_COUNT = 4.0
HALF_DISTANCE = 4.0
HALF_STEPS = 10.0
HALF_SPEED = 0.08  # tiles per tick
HALF_TICKS = 30.0
HALF_TICKS_LEFT = 7200.0

WINDOW = 5
"""The side of the square of tiles around the player."""


class WeaponSeen(Record):
    level: Signal  # as a share of the top level; 0 until it is found
    chosen: Signal
    cooldown: Signal
    ready: Signal  # he has it, it has cooled down, and he can pay for it


class PlayerSeen(Record):
    hp: Signal
    hp_share: Signal
    energy: Signal
    energy_share: Signal
    regen: Signal
    speed: Signal
    grace: Signal
    held: Signal
    in_tile_x: Signal  # -1 and 1 are his tile's edges
    in_tile_y: Signal
    x: Signal  # -1 and 1 are the map's edges
    y: Signal
    ray_left: Signal  # the share of its time
    weapons: Annotated[Array[WeaponSeen], WEAPONS]


class LevelSeen(Record):
    time_left: Signal
    arenas_left: Signal
    enemies_left: Signal
    hunters: Signal
    exit_open: Signal
    boss_hp_share: Signal
    room_ends_soon: Signal  # rises to 1 as a storm or a duel nears its end
    refills: Signal  # HP is full again in the next arena


class WaySeen(Heading):
    """The first step of a path, and the path's length."""

    blocked: Signal  # that step is a tile to break


class TargetSeen(Heading):
    """The nearest enemy that can be hurt and is in the line of fire, and where to aim to meet it.

    Without one, it is the tile that blocks the errand.
    """

    hp: Signal
    company: Signal  # how much a burst on it would also do to others


class PickupSeen(Heading):
    amount: Signal  # an orb's energy, or which weapon: 1/3, 2/3 or 1


class PickupsSeen(Record):
    energy: PickupSeen
    weapon: PickupSeen


class OmenSeen(Record):
    soon: Signal  # rises to 1 as the lit tiles' strike nears; 0 if none is lit
    damage: Signal
    escape: Heading  # to the nearest dark tile, while he stands on a lit one


class MoveSeen(Record):
    """What holding one move for a moment would lead to."""

    room: Signal  # 1 if nothing is in the way for 2.4 tiles
    spikes: Signal  # 1 if he would touch them at once, and 0.5 after a tile
    lit: Signal  # the tile that it leads to
    bolts: Signal  # 1 if one is about to hit
    crowd: Signal  # how near it leads to the enemies that strike by hand


class EnemySeen(Heading):
    """`distance` is to its edge."""

    in_sight: Signal
    can_be_hurt: Signal  # not a shielded boss, nor a clone, which casts no shadow
    hp: Signal
    damage: Signal
    range: Signal
    speed: Signal
    vx: Signal
    vy: Signal
    strikes_soon: Signal  # rises to 1 through its wind-up
    resting: Signal


class ProjectileSeen(Heading):
    vx: Signal
    vy: Signal
    miss_by: Signal  # edge to edge, if the player stands still; negative hits


class TileSeen(Record):
    blocks: Signal  # 1 a wall, 0.75 breakable, 0.5 only bodies, 0 floor, -1 spikes
    lit: Signal


class Observation(BaseObservation):
    hero: PlayerSeen
    level: LevelSeen
    target: TargetSeen
    omen: OmenSeen
    pickups: PickupsSeen
    errand: WaySeen  # one of `ways`: what he should see to next, if anything
    ways: Annotated[Array[WaySeen], WAYS]
    moves: Annotated[Array[MoveSeen], MOVE_NAMES]
    enemies: Annotated[Array[EnemySeen], RANKS]
    bolts: Annotated[Array[ProjectileSeen], RANKS]
    tiles: Annotated[Array[TileSeen], WINDOW * WINDOW]  # row by row


@rule
def point(seen: Heading, dx: float, dy: float) -> None:
    head_for(seen, dx, dy, HALF_DISTANCE)


class Prediction(NamedTuple):
    ticks: int  # ahead
    x: float
    y: float
    weapon: int


@rule
def predict(world: World, inputs: InputQueue, params: Params) -> Prediction:
    player = world.player
    x, y, weapon, buttons = player.x, player.y, player.weapon, player.buttons
    for ahead in range(inputs.delay_ticks):
        command = pending(inputs, world.tick, ahead)
        weapon, buttons = weapon_after(player, weapon, command.buttons, buttons), command.buttons
        if ahead >= player.held_ticks:
            move_x, move_y = movement(command)
            x, y = x + move_x * params.hero.speed, y + move_y * params.hero.speed
            x, y, _ = slide(world.grid, x, y, player.radius, STOPS_BODIES)
    return Prediction(inputs.delay_ticks, x, y, weapon)


@rule
def enemy_offset(enemy: Enemy, ahead: Prediction) -> tuple[float, float]:
    """From the player to where an enemy will be by then."""
    x, y = core_of(enemy, ahead.x)
    return expected_offset(enemy, x - ahead.x, y - ahead.y, ahead.ticks)
