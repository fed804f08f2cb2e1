"""The keys of a scene. What one leaves out is as the room's map and the level's start have it."""

from typing import Annotated

from pydantic import Field

from suave_env.engine.config.sections import Section
from suave_env.engine.scenes import AnyScene, MaybePlaced, Placed, Quantity
from suave_env.games.tenebris.sections import MAX_MISSILE_SPEED, Arsenal
from suave_env.games.tenebris.world import (
    MAX_ARENAS,
    MAX_BOLTS,
    MAX_BULBS,
    MAX_EXPERIENCE,
    MAX_MONSTERS,
    MAX_PICKUPS,
    MAX_PLACES,
    MAX_SHOTS,
    RAY,
    WEAPONS,
    Room,
)
from suave_env.kit import (
    MAX_HP,
    SLACK,
    Coordinate,
    Duration,
    Name,
    Pause,
    Points,
    Switch,
    Table,
    Timer,
    choice,
    number,
    whole,
)
from suave_env.parts.tiles import MAX_SIDE

FoeHp = Annotated[float, number(1e-9, 10 * MAX_HP)]
Velocity = Annotated[float, number(-MAX_MISSILE_SPEED - SLACK, MAX_MISSILE_SPEED + SLACK)]
WeaponName = Annotated[str, choice(*WEAPONS)]
RoomName = Annotated[str, choice(*(room.name.lower() for room in Room))]
TrialName = Annotated[str, choice("emissary", "archon", "labyrinth", "storm", "gauntlet")]
Count = Annotated[int, whole(0, 10**6)]
Index = Annotated[int, whole(0, MAX_SIDE - 1)]


class HeroScene(MaybePlaced):
    hp: Annotated[int, whole(1, 10**8)] | None = None
    energy: Quantity | None = None
    experience: Annotated[int, whole(0, MAX_EXPERIENCE)] | None = None
    weapons: Arsenal | None = None
    weapon: WeaponName = "simple"
    cooldowns: Table[WeaponName, Timer] = Table()
    ray_spent: Timer = 0.0
    aim_x: Coordinate = 0.0
    aim_y: Coordinate = 0.0
    grace: Timer = 0.0
    held: Timer = 0.0


class MonsterScene(Placed):
    kind: Name | None = None
    hp: FoeHp | None = None
    frozen: Switch = False
    hunting: Switch = False
    summoned: Switch = False
    strikes_in: Timer = 0.0
    rests_for: Timer = 0.0


class BulbScene(Placed):
    hp: FoeHp | None = None


class BossScene(MaybePlaced):
    hp: FoeHp | None = None
    frozen: Switch = False
    shielded: Switch | None = None
    moves_in: Timer | None = None
    moves_made: Count = 0
    volleys_fired: Count = 0
    flees_at: FoeHp | None = None
    room_ends_in: Timer | None = None
    bulbs: Annotated[tuple[BulbScene, ...], Field(max_length=MAX_BULBS)] | None = None
    clones: Annotated[tuple[Placed, ...], Field(max_length=MAX_PLACES - 1)] = ()
    sovereign_hp: FoeHp | None = None
    rooms_left: tuple[TrialName, ...] | None = None


class OmenScene(Section):
    tiles: tuple[tuple[Index, Index], ...]
    strikes_in: Duration
    damage: Points
    hold: Pause = 0.0


class BoltScene(Placed):
    vx: Velocity = 0.0
    vy: Velocity = 0.0
    damage: Quantity = 10.0


class ShotScene(BoltScene):
    weapon: Annotated[str, choice(*WEAPONS[:RAY])] = "simple"


class PickupScene(Placed):
    weapon: WeaponName | None = None
    energy: Quantity = 0.0
    homing: Switch = False


class Scene(AnyScene):
    arena: Annotated[int, whole(1, MAX_ARENAS + 1)] | None = None
    room: RoomName | None = None
    tiles: tuple[str, ...] | None = None
    hero: HeroScene = HeroScene()
    monsters: Annotated[tuple[MonsterScene, ...], Field(max_length=MAX_MONSTERS)] | None = None
    boss: BossScene | None = None
    omen: OmenScene | None = None
    shots: Annotated[tuple[ShotScene, ...], Field(max_length=MAX_SHOTS)] = ()
    bolts: Annotated[tuple[BoltScene, ...], Field(max_length=MAX_BOLTS)] = ()
    pickups: Annotated[tuple[PickupScene, ...], Field(max_length=MAX_PICKUPS)] | None = None
