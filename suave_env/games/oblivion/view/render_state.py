"""The world in the form that drawing reads, and what is remembered of each enemy between ticks."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from suave_env.app.drawing.geometry import Point, bearing
from suave_env.app.renderer import RenderState, pool
from suave_env.envs.world_view import WorldView
from suave_env.games.oblivion.rules.enemies import windup_of
from suave_env.games.oblivion.settings import Behaviour, Config, EnemyKind, Params
from suave_env.games.oblivion.view.enemies import Manner, Pose, Species, manner_of, species_of
from suave_env.games.oblivion.view.looks import UNIT, theme_of, weapon_look
from suave_env.games.oblivion.world import Enemy, Player, Projectile, Shot, World
from suave_env.parts.bodies import Disc

_FLASH, _RECOIL = 0.1, 0.22  # seconds
_LONGEST_LUNGE = 12  # units of range, past which a blow is thrown


class OblivionRenderState(RenderState):
    unit = UNIT
    world: World
    params: Params
    config: Config
    player: Player
    enemies: list[Enemy] = pool("enemies", "enemy_count")
    shots: list[Shot] = pool("shots", "shot_count")
    projectiles: list[Projectile] = pool("projectiles", "projectile_count")

    def __init__(self, world_view: WorldView, lag: float = 0.0) -> None:
        super().__init__(world_view, lag)
        self.theme = theme_of(self.level)
        self.sweep = math.radians(self.config.weapons.sword.arc)
        self.whole_config = world_view.stage.whole_config
        self.weapon = weapon_look(self.config.player_class.weapon)

    @cached_property
    def boss(self) -> Enemy | None:
        return next((enemy for enemy in self.enemies if enemy.is_boss), None)

    @cached_property
    def kinds(self) -> list[str]:
        return list(self.config.enemies)

    @property
    def enemies_left(self) -> int:
        return len(self.enemies) + int(self.world.waiting) + bool(self.world.boss_waiting)

    def behaviour_of(self, enemy: Enemy) -> Behaviour:
        return list(self.config.behaviours.values())[enemy.behaviour]

    def is_walking(self, body: Disc) -> bool:
        return self.running and abs(body.moved_x) + abs(body.moved_y) > 0.01

    def windup(self, enemy: Enemy) -> float:
        """Just over 0 as a blow is marked, and 1 in the last tick before it lands.

        It is 0 once the wave is over, since the blow will never land.
        """
        if not (enemy.windup_ticks and self.running):
            return 0.0
        return max(0.02, 1 - (enemy.windup_ticks - 1 + self.lag) / windup_of(enemy, self.params))

    def leap(self, enemy: Enemy) -> float:
        whole = int(self.params.enemies[enemy.kind].leap)
        return 1 - (enemy.windup_ticks - 1) / whole if 0 < enemy.windup_ticks <= whole else 0.0

    def emerged(self, enemy: Enemy) -> float:
        if not enemy.emerge_ticks:
            return 1.0
        whole = self.params.boss.emerge if enemy.is_boss else self.params.waves.emerge
        return 1 - enemy.emerge_ticks / max(int(whole), enemy.emerge_ticks)


def blow_at(enemy: Enemy) -> Point:
    blow: Any = enemy.blow
    return blow[0] * UNIT, blow[1] * UNIT


@dataclass(eq=False)
class TrackedEnemy:
    enemy: Enemy
    kind: EnemyKind
    species: Species
    manner: Manner
    throws: bool
    beat: float  # keeps it out of step with the others
    struck_at: float = -math.inf
    landed_at: float = -math.inf

    def pose(self, state: OblivionRenderState, now: float, flashes: bool) -> Pose:
        enemy, at = self.enemy, state.place_of(self.enemy)
        recoil = max(0.0, 1 - (now - self.landed_at) / _RECOIL)
        target = blow_at(enemy) if enemy.windup_ticks or recoil else state.player_at
        gap = min(math.dist(at, target) - self.species.radius, _LONGEST_LUNGE * UNIT)
        gap = 0.0 if self.kind.leap else gap
        return Pose(
            manner=self.manner,
            toward=bearing(at, target),
            walking=state.is_walking(enemy),
            windup=state.windup(enemy),
            reach=0.0 if self.throws else max(1.0, 0.7 * gap),
            recoil=recoil,
            emerged=state.emerged(enemy),
            struck=flashes and now - self.struck_at < _FLASH,
            enraged=enemy.is_boss and bool(state.world.enraged),
            leap=state.leap(enemy),
            chilled=bool(enemy.chill_ticks),
        )


class EnemyTracker:
    """What the view remembers about each enemy, in the same order as the world's pool."""

    def __init__(self) -> None:
        self.members: list[TrackedEnemy] = []
        self._met = 0

    def nearest(self, at: Point) -> TrackedEnemy | None:
        def distance(member: TrackedEnemy) -> float:
            return math.dist(at, (member.enemy.x * UNIT, member.enemy.y * UNIT))

        return min(self.members, key=distance, default=None)

    def land_blow(self, at: Point, now: float) -> None:
        for member in self.members:
            if blow_at(member.enemy) == at:
                member.landed_at = now

    def remove(self, dead: TrackedEnemy) -> None:
        """Remove one as `take_out` does: the last takes its place."""
        self.members[self.members.index(dead)] = self.members[-1]
        self.members.pop()

    def update(self, state: OblivionRenderState) -> None:
        del self.members[len(state.enemies) :]
        for index, enemy in enumerate(state.enemies):
            known = self.members[index].enemy if index < len(self.members) else None
            if known and (known.kind, known.behaviour) == (enemy.kind, enemy.behaviour):
                self.members[index].enemy = enemy
            else:
                self.members[index : index + 1] = [self._meet(enemy, state)]

    def _meet(self, enemy: Enemy, state: OblivionRenderState) -> TrackedEnemy:
        name, behaviour = state.kinds[enemy.kind], state.behaviour_of(enemy)
        kind = state.config.enemies[name]
        self._met += 1
        throws = kind.range + behaviour.reach > _LONGEST_LUNGE and not kind.leap
        beat = 0.0 if enemy.is_boss else self._met * 0.37
        return TrackedEnemy(enemy, kind, species_of(name, kind), manner_of(behaviour), throws, beat)
