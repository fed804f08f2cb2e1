"""What the view remembers of each enemy from tick to tick. The rules give enemies no ids."""

import math
from dataclasses import dataclass

from suave_env.app.drawing.geometry import Point, bearing
from suave_env.games.oblivion.settings import EnemyKind
from suave_env.games.oblivion.view.enemies import Pose
from suave_env.games.oblivion.view.looks import UNIT
from suave_env.games.oblivion.view.render_state import OblivionRenderState, blow_at
from suave_env.games.oblivion.view.species import Manner, Species, manner_of, species_of
from suave_env.games.oblivion.world import Enemy

_FLASH, _RECOIL = 0.1, 0.22  # seconds
_LONGEST_LUNGE = 12  # units of range, past which a blow is thrown


@dataclass
class Member:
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
        )


class Crowd:
    """Its members are in the order of the world's enemies."""

    def __init__(self) -> None:
        self.members: list[Member] = []
        self._met = 0

    def nearest(self, at: Point) -> Member | None:
        def distance(member: Member) -> float:
            return math.dist(at, (member.enemy.x * UNIT, member.enemy.y * UNIT))

        return min(self.members, key=distance, default=None)

    def land_blow(self, at: Point, now: float) -> None:
        for member in self.members:
            if blow_at(member.enemy) == at:
                member.landed_at = now

    def remove(self, dead: Member) -> None:
        """As the rules do, the last takes its place."""
        index = next(i for i, member in enumerate(self.members) if member is dead)
        self.members[index] = self.members[-1]
        self.members.pop()

    def update(self, state: OblivionRenderState) -> None:
        del self.members[len(state.enemies) :]
        for index, enemy in enumerate(state.enemies):
            known = self.members[index].enemy if index < len(self.members) else None
            if known and (known.kind, known.behaviour) == (enemy.kind, enemy.behaviour):
                self.members[index].enemy = enemy
            else:
                self.members[index : index + 1] = [self._meet(enemy, state)]

    def _meet(self, enemy: Enemy, state: OblivionRenderState) -> Member:
        name, behaviour = state.kinds[enemy.kind], state.behaviour_of(enemy)
        kind = state.config.enemies[name]
        self._met += 1
        throws = kind.range + behaviour.reach > _LONGEST_LUNGE
        beat = 0.0 if enemy.is_boss else self._met * 0.37
        return Member(enemy, kind, species_of(name, kind), manner_of(behaviour), throws, beat)
