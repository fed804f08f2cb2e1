"""One moment of the world, in the form that drawing reads. Places are in the map's pixels."""

from functools import cached_property

from suave_env.app.drawing.geometry import Point
from suave_env.app.render_state import RenderState, snapshot_pool
from suave_env.envs.world_view import WorldView
from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.settings import Config, EnemyKind
from suave_env.games.alchemist.view.puppets import Puppet
from suave_env.games.alchemist.view.scenery import TILE
from suave_env.games.alchemist.view.species import puppet_of
from suave_env.games.alchemist.world import HEIGHT, Enemy, Player, Projectile, World
from suave_env.parts.tiles import centre_of


class AlchemistRenderState(RenderState):
    world: World
    params: Params
    config: Config
    player: Player

    def __init__(self, world_view: WorldView, lag: float = 0.0) -> None:
        super().__init__(world_view, lag)
        self.segment = int(self.world.segment)
        self.layout = self.params.layouts[self.segment]
        self.player_at = self.place_of(self.player)
        self.player_middle = self.player_at[0], self.player_at[1] - HEIGHT * TILE / 2

    @cached_property
    def enemies(self) -> list[Enemy]:
        return snapshot_pool(self.world.enemies, self.world.enemy_count)

    @cached_property
    def kinds(self) -> list[EnemyKind]:
        return [self.params.enemies[index] for index in range(len(self.config.enemies))]

    @cached_property
    def king(self) -> Enemy | None:
        return next((enemy for enemy in self.enemies if self.kinds[enemy.kind].is_king), None)

    def name_of(self, kind: int) -> str:
        return list(self.config.enemies)[kind]

    def puppet_of(self, kind: int) -> Puppet:
        name = self.name_of(kind)
        return puppet_of(name, self.config.enemies[name], int(self.world.king.state))

    def place_of(self, body: Player | Enemy | Projectile) -> Point:
        return (body.x - body.vx * self.lag) * TILE, (body.y - body.vy * self.lag) * TILE

    def middle_of(self, cell: int) -> Point:
        x, y = centre_of(self.world.grid, int(cell))
        return float(x * TILE), float(y * TILE)
