"""The keys of a scene. What one leaves out is as at the segment's checkpoint."""

from typing import Annotated, Literal

from pydantic import Field

from suave_env.engine.config.sections import Section
from suave_env.engine.scenes import AnyScene, MaybePlaced, Placed, Quantity
from suave_env.games.alchemist.sections import MAX_SPEED, Upgrades
from suave_env.games.alchemist.world import (
    MAX_BLOCKS,
    MAX_FOES,
    MAX_ITEMS,
    MAX_MISSILES,
    MAX_SEGMENTS,
    MAX_SHOTS,
)
from suave_env.kit import MAX_HP, SLACK, Hp, Name, Switch, Timer, choice, number, whole

HERO_TIMERS = {
    "grace": "grace_ticks",
    "stunned": "stun_ticks",
    "rolling": "roll_ticks",
    "dashing": "dash_ticks",
    "roll_in": "roll_rest_ticks",
    "dash_in": "dash_rest_ticks",
    "jab_in": "jab_ticks",
}
"""Each key of a scene's hero that is a time, and its field."""

Velocity = Annotated[float, number(-MAX_SPEED - SLACK, MAX_SPEED + SLACK)]
Health = Annotated[int, whole(1, 10**9)]
Side = Literal[-1, 1]


class HeroScene(MaybePlaced):
    vx: Velocity = 0.0
    vy: Velocity = 0.0
    facing: Side | None = None
    hp: Health | None = None
    max_hp: Health | None = None
    mana: Quantity | None = None
    upgrades: Upgrades | None = None
    grace: Timer = 0.0
    stunned: Timer = 0.0
    rolling: Timer = 0.0
    dashing: Timer = 0.0
    roll_in: Timer = 0.0
    dash_in: Timer = 0.0
    jab_in: Timer = 0.0


class EnemyScene(Placed):
    kind: Name = "walker"
    hp: Annotated[float, number(SLACK, MAX_HP)] | None = None
    facing: Side | None = None
    home: Placed | None = None
    resting: Switch = False
    marching: Switch = False
    frozen: Switch = False
    changes_in: Timer | None = None
    fires_in: Timer | None = None


class KingScene(Section):
    """His state follows from his HP."""

    moves_in: Timer | None = None
    side: Side | None = None
    gliding: Switch = False
    rushing: Switch = False


class MissileScene(Placed):
    vx: Velocity = 0.0
    vy: Velocity = 0.0
    damage: Quantity = 10.0
    range_left: Quantity = 40.0
    falls: Switch = False
    turns_back: Switch = False


class BlockScene(Placed):
    life: Quantity | None = None


class ItemScene(Placed):
    kind: Annotated[str, choice("potion", "heart", "battery")] = "potion"


class Scene(AnyScene):
    segment: Annotated[int, whole(1, MAX_SEGMENTS)] | None = None
    doors_open: Switch = False
    hero: HeroScene = HeroScene()
    enemies: Annotated[tuple[EnemyScene, ...], Field(max_length=MAX_FOES)] | None = None
    king: KingScene | None = None
    shots: Annotated[tuple[MissileScene, ...], Field(max_length=MAX_SHOTS)] = ()
    missiles: Annotated[tuple[MissileScene, ...], Field(max_length=MAX_MISSILES)] = ()
    blocks: Annotated[tuple[BlockScene, ...], Field(max_length=MAX_BLOCKS)] = ()
    items: Annotated[tuple[ItemScene, ...], Field(max_length=MAX_ITEMS)] | None = None
    deer_hp: Hp | None = None
    horde_in: Timer | None = None
