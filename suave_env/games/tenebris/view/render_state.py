"""One moment of the world, in the form that drawing reads."""

import math
from functools import cached_property
from typing import Any

from suave_env.app.drawing.geometry import Point, bearing
from suave_env.app.renderer import RenderState, snapshot_pool
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.tenebris.settings import Config, Params
from suave_env.games.tenebris.terrain import BREAKS, CRACKED_WALL, LIT, Room
from suave_env.games.tenebris.view.ground import Tiles, places_of
from suave_env.games.tenebris.view.looks import TILE, pixels_at, theme_of
from suave_env.games.tenebris.world import Body, Enemy, Pickup, Player, Projectile, Shot, World

_LAST_ROOM = max(Room)  # a copy's own rooms are drawn as this one is


class TenebrisRenderState(RenderState):
    world: World
    params: Params
    config: Config
    player: Player

    def __init__(self, world_view: WorldView, lag: float = 0.0) -> None:
        super().__init__(world_view, lag)
        self.theme, self.room = theme_of(self.level), Room(min(self.world.room, _LAST_ROOM))
        self.died = self.outcome is Outcome.DIED
        self.player_at = self.place_of(self.player)

    @cached_property
    def kinds(self) -> list[str]:
        return list(self.config.monsters)

    @cached_property
    def tiles(self) -> Tiles:
        tiles: Tiles = self._as_map(self.world.grid.cells)
        return tiles

    @cached_property
    def enemies(self) -> list[Enemy]:
        return snapshot_pool(self.world.enemies, self.world.enemy_count)

    @cached_property
    def pickups(self) -> list[Pickup]:
        return snapshot_pool(self.world.pickups, self.world.pickup_count)

    @cached_property
    def shots(self) -> list[Shot]:
        return snapshot_pool(self.world.shots, self.world.shot_count)

    @cached_property
    def projectiles(self) -> list[Projectile]:
        return snapshot_pool(self.world.projectiles, self.world.projectile_count)

    @property
    def aim(self) -> float:
        return math.atan2(self.player.aim_y, self.player.aim_x)

    def lit(self) -> list[tuple[int, int]]:
        return places_of(self.tiles & LIT != 0)

    def worn(self) -> dict[tuple[int, int], float]:
        """The share of its HP that each damaged tile has lost."""
        wear, tiles, params = self._as_map(self.world.wear), self.tiles, self.params
        return {
            (x, y): wear[y, x]
            / (params.tiles.wall_hp if tiles[y, x] == CRACKED_WALL else params.tiles.crate_hp)
            for x, y in places_of((wear > 0) & (tiles & BREAKS != 0))
        }

    def place_of(self, body: Body) -> Point:
        lag = self.lag
        return (body.x - body.moved_x * lag) * TILE, (body.y - body.moved_y * lag) * TILE

    def flight_of(self, projectile: Projectile) -> tuple[Point, float]:
        """Where it is, and its heading."""
        (x, y), behind = pixels_at(projectile), self.lag * TILE
        at = x - projectile.vx * behind, y - projectile.vy * behind
        return at, math.atan2(projectile.vy, projectile.vx)

    def toward_player(self, at: Point) -> float:
        return bearing(at, self.player_at)

    def _as_map(self, cells: Any) -> Any:
        grid = self.world.grid
        stride, rows = int(grid.stride), int(grid.height) + 2
        return cells[: stride * rows].reshape(rows, stride)[1:-1, 1:-1]
