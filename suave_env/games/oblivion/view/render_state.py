"""One moment of the world, in the form that drawing reads. Places are in the arena's pixels."""

import math
from functools import cached_property
from typing import Any

from suave_env.app.drawing.geometry import Point
from suave_env.app.render_state import RenderState, snapshot_pool
from suave_env.envs.world_view import WorldView
from suave_env.games.oblivion.rules.enemies import windup_of
from suave_env.games.oblivion.settings import Behaviour, Config, Params
from suave_env.games.oblivion.view.looks import UNIT, theme_of, weapon_look
from suave_env.games.oblivion.world import Enemy, Player, Projectile, Shot, World
from suave_env.parts.bodies import Disc


class OblivionRenderState(RenderState):
    world: World
    params: Params
    config: Config
    player: Player

    def __init__(self, world_view: WorldView, lag: float = 0.0) -> None:
        super().__init__(world_view, lag)
        self.theme = theme_of(self.level)
        self.last_level = max(world_view.stage.whole_config.levels)
        self.player_at = self.place_of(self.player)
        self.aim = math.atan2(self.player.aim_y, self.player.aim_x)
        self.weapon = weapon_look(self.config.player_class.weapon)

    @cached_property
    def enemies(self) -> list[Enemy]:
        return snapshot_pool(self.world.enemies, self.world.enemy_count)

    @cached_property
    def boss(self) -> Enemy | None:
        return next((enemy for enemy in self.enemies if enemy.is_boss), None)

    @cached_property
    def shots(self) -> list[Shot]:
        return snapshot_pool(self.world.shots, self.world.shot_count)

    @cached_property
    def projectiles(self) -> list[Projectile]:
        return snapshot_pool(self.world.projectiles, self.world.projectile_count)

    @cached_property
    def kinds(self) -> list[str]:
        return list(self.config.enemies)

    @property
    def enemies_left(self) -> int:
        return len(self.enemies) + int(self.world.waiting) + bool(self.world.boss_waiting)

    def behaviour_of(self, enemy: Enemy) -> Behaviour:
        return list(self.config.behaviours.values())[enemy.behaviour]

    def place_of(self, body: Disc) -> Point:
        lag = self.lag
        return (body.x - body.moved_x * lag) * UNIT, (body.y - body.moved_y * lag) * UNIT

    def flight_of(self, projectile: Projectile) -> tuple[Point, float]:
        """Where it is, and its heading."""
        at = (
            (projectile.x - projectile.vx * self.lag) * UNIT,
            (projectile.y - projectile.vy * self.lag) * UNIT,
        )
        return at, math.atan2(projectile.vy, projectile.vx)

    def is_walking(self, body: Disc) -> bool:
        return self.running and abs(body.moved_x) + abs(body.moved_y) > 0.01

    def windup(self, enemy: Enemy) -> float:
        """Just over 0 as a blow is marked, and 1 in the last tick before it lands.

        It is 0 once the wave is over, since the blow will never land.
        """
        if not (enemy.windup_ticks and self.running):
            return 0.0
        return max(0.02, 1 - (enemy.windup_ticks - 1 + self.lag) / windup_of(enemy, self.params))

    def emerged(self, enemy: Enemy) -> float:
        if not enemy.emerge_ticks:
            return 1.0
        whole = self.params.boss.emerge if enemy.is_boss else self.params.waves.emerge
        return 1 - enemy.emerge_ticks / max(int(whole), enemy.emerge_ticks)


def blow_at(enemy: Enemy) -> Point:
    blow: Any = enemy.blow
    return blow[0] * UNIT, blow[1] * UNIT
