"""One moment of the world, in the form that drawing reads, with its room's name and goal."""

from functools import cached_property
from typing import Any

import pygame

from suave_env.app.drawing.geometry import Point, bearing
from suave_env.app.formatting import spoken
from suave_env.app.renderer import RenderState, pool
from suave_env.envs.world_view import WorldView
from suave_env.games.tenebris.settings import Config, Params
from suave_env.games.tenebris.terrain import BREAKS, CRACKED_WALL, LIT, Room
from suave_env.games.tenebris.view.ground import Tiles, places_of
from suave_env.games.tenebris.view.looks import BOSS_NAMES, TILE, pixels_at, theme_of
from suave_env.games.tenebris.world import Enemy, Pickup, Player, Projectile, Shot, World

_LAST_ROOM = max(Room)  # a copy's own rooms are drawn as this one is
_GOALS = {
    Room.EMISSARY: "Fire upward, and keep off the lit tiles",
    Room.ARCHON: "Break the bulbs that feed its shield",
    Room.DUEL: "Only the real one casts a shadow",
    Room.LABYRINTH: "Reach the exit",
    Room.STORM: "Survive until it blows over",
    Room.GAUNTLET: "Kill everything",
}


class TenebrisRenderState(RenderState):
    unit = TILE
    world: World
    params: Params
    config: Config
    player: Player
    enemies: list[Enemy] = pool("enemies", "enemy_count")
    pickups: list[Pickup] = pool("pickups", "pickup_count")
    shots: list[Shot] = pool("shots", "shot_count")
    projectiles: list[Projectile] = pool("projectiles", "projectile_count")

    def __init__(self, world_view: WorldView, lag: float = 0.0) -> None:
        super().__init__(world_view, lag)
        self.theme, self.room = theme_of(self.level), Room(min(self.world.room, _LAST_ROOM))

    @cached_property
    def kinds(self) -> list[str]:
        return list(self.config.monsters)

    @cached_property
    def tiles(self) -> Tiles:
        tiles: Tiles = self._as_map(self.world.grid.cells)
        return tiles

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

    def has_action_in(self, area: pygame.Rect) -> bool:
        """Whether something that he must see is in an area of the room, which is in pixels."""
        small = [enemy for enemy in self.enemies if not enemy.half_width]
        exits = [self.world.exit] if self.world.exit_open else []
        spots = self.player, *small, *self.projectiles, *self.pickups, *exits
        lit = self.lit() if self.world.omen.ticks else []
        places = [*map(pixels_at, spots), *(((x + 0.5) * TILE, (y + 0.5) * TILE) for x, y in lit)]
        return any(map(area.inflate(TILE // 2, TILE // 2).collidepoint, places))

    def toward_player(self, at: Point) -> float:
        return bearing(at, self.player_at)

    def boss_name(self) -> str:
        """The name of the boss whose HP is shown in this room."""
        return BOSS_NAMES.get(self.room.name.lower(), BOSS_NAMES["sovereign"])

    def room_name(self) -> str:
        if self.room is Room.ARENA:
            return f"The {spoken(self.config.levels[self.level].arenas[self.world.arena], 18)}"
        if self.room >= Room.LABYRINTH:
            return f"The {spoken(self.room.name)}"
        is_echo = self.room != self.params.level.boss.id
        return f"Echo of the {spoken(self.room.name)}" if is_echo else self.boss_name()

    def goal(self) -> str:
        if self.room is Room.ARENA:
            arenas = self.params.level.arenas.length
            return f"{self.theme.name}, arena {self.world.arena + 1} of {arenas}"
        return _GOALS[self.room]

    def _as_map(self, cells: Any) -> Any:
        grid = self.world.grid
        stride, rows = int(grid.stride), int(grid.height) + 2
        return cells[: stride * rows].reshape(rows, stride)[1:-1, 1:-1]
