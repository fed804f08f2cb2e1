"""The keys of a scene. What one leaves out is as at the start of the level."""

from typing import Annotated

from pydantic import Field

from suave_env.kit import Coordinate, Duration, Hp, Name, Pause, Switch, number, whole
from suave_env.engine.config.values import MAX_TIMER
from suave_env.engine.scenes import AnyScene, MaybePlaced
from suave_env.games.suave import sections as limits
from suave_env.games.suave.sections import Radius
from suave_env.games.suave.world import MAX_ENEMIES, MAX_PROJECTILES

Velocity = Annotated[float, number(-limits.MAX_SPEED - 1, limits.MAX_SPEED + 1)]
Timer = Annotated[float, number(0, MAX_TIMER * limits.MAX_DMG)]


class PlayerScene(MaybePlaced):
    hp: Hp | None = None
    bonus: Annotated[int, whole(0, 10**15)] = 0
    aim_x: Coordinate = 0.0
    aim_y: Coordinate = 0.0
    invincible: Timer = 0.0
    parry_cooldown: Timer = 0.0
    swing_cooldown: Timer = 0.0
    dash_cooldown: Timer = 0.0


class EnemyScene(MaybePlaced):
    kind: Name | None = None
    hp: Hp | None = None
    frozen: Switch = False
    alerted: Switch = False
    fire_delay: Duration | None = None
    fire_in: Pause | None = None


class ProjectileScene(MaybePlaced):
    vx: Velocity = 0.0
    vy: Velocity = 0.0
    dmg: Annotated[int, whole(1, limits.MAX_DMG)] = 1
    radius: Radius = 8.0
    kind: Name | None = None
    can_pay: Switch = True


class Scene(AnyScene):
    player: PlayerScene = PlayerScene()
    enemies: Annotated[tuple[EnemyScene, ...], Field(max_length=MAX_ENEMIES)] | None = None
    projectiles: Annotated[tuple[ProjectileScene, ...], Field(max_length=MAX_PROJECTILES)] = ()
