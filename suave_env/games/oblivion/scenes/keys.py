"""The keys of a scene. What one leaves out is as at the start of the wave."""

from typing import Annotated

from pydantic import Field

from suave_env.engine.config.sections import Section
from suave_env.engine.scenes import AnyScene, Placed, Quantity
from suave_env.games.oblivion.arena import COLUMNS, HEIGHT, ROWS, WIDTH
from suave_env.games.oblivion.sections import MAX_FLIGHT, MAX_WALK, Picks, UpgradeName
from suave_env.games.oblivion.world import MAX_ENEMIES, MAX_ORBS, MAX_SCORE, MAX_SHOTS, SLOTS
from suave_env.kit import (
    MAX_HP,
    SLACK,
    Coordinate,
    Duration,
    Name,
    Switch,
    Table,
    TimeLimit,
    Timer,
    choice,
    number,
    whole,
)

Velocity = Annotated[float, number(-MAX_FLIGHT - SLACK, MAX_FLIGHT + SLACK)]
Column = Annotated[int, whole(0, COLUMNS - 1)]
Row = Annotated[int, whole(0, ROWS - 1)]


class HeroScene(Section):
    x: Coordinate = WIDTH / 2
    y: Coordinate = HEIGHT / 2
    hp: Annotated[int, whole(1, 10**9)] | None = None
    energy: Quantity | None = None
    upgrades: Table[UpgradeName, Picks] | None = None
    aim_x: Coordinate = 0.0
    aim_y: Coordinate = 0.0
    attack_in: Timer = 0.0
    cooldowns: Table[Annotated[str, choice(*SLOTS)], Timer] = Table()
    shield: Timer = 0.0


class BlowScene(Placed):
    lands_in: TimeLimit


class EnemyScene(Placed):
    kind: Name | None = None
    behaviour: Name | None = None
    hp: Annotated[float, number(SLACK, 10 * MAX_HP)] | None = None
    speed: Annotated[float, number(0, MAX_WALK + SLACK)] | None = None
    boss: Switch = False
    frozen: Switch = False
    emerges_in: Timer = 0.0
    rests_for: Timer = 0.0
    blow: BlowScene | None = None


class OrbScene(Placed):
    vx: Velocity = 0.0
    vy: Velocity = 0.0


class ShotScene(OrbScene):
    damage: Quantity = 10.0
    range_left: Quantity | None = None
    pierce: Annotated[int, whole(0, MAX_ENEMIES)] | None = None


class Scene(AnyScene):
    obstacles: (
        Annotated[tuple[tuple[Column, Row], ...], Field(max_length=COLUMNS * ROWS)] | None
    ) = None
    hero: HeroScene = HeroScene()
    enemies: Annotated[tuple[EnemyScene, ...], Field(max_length=MAX_ENEMIES)] | None = None
    shots: Annotated[tuple[ShotScene, ...], Field(max_length=MAX_SHOTS)] = ()
    orbs: Annotated[tuple[OrbScene, ...], Field(max_length=MAX_ORBS)] = ()
    waiting: Annotated[int, whole(0, 10_000)] | None = None
    next_group_in: Timer | None = None
    boss_waiting: Switch | None = None
    ring_in: Duration | None = None
    score: Annotated[int, whole(0, MAX_SCORE)] | None = None
    elapsed: Timer = 0.0
