"""What marks a turn in the run: the dark that lifts from a new room, and a banner."""

from functools import cache

import pygame

from suave_env.app.drawing.canvas import CENTRE
from suave_env.app.drawing.colours import BLACK, Colour
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.particles import ease_out
from suave_env.app.drawing.raster import LARGE, SMALL, Raster
from suave_env.app.drawing.sprites import INK, Sprite, clear
from suave_env.engine.clock import to_seconds
from suave_env.envs.world_view import GameEvent
from suave_env.games.tenebris.terrain import Room
from suave_env.games.tenebris.view import words
from suave_env.games.tenebris.view.looks import DANGER, GILT, PARCHMENT, TILE
from suave_env.games.tenebris.view.render_state import TenebrisRenderState

_SHOWN, _UNROLLS = 2.6, 0.25  # seconds
_LIFTS = 0.4
_WIDTH, _HEIGHT = 400, 40


class Banners:
    """They run on the world's clock, so a replay that is joined late shows none."""

    def __init__(self) -> None:
        self._since = 0
        self._arrived: float | None = None
        self._raging = False
        self._wound = 0

    def follow(self, events: list[GameEvent], now: float) -> None:
        for event in events:
            if event.kind in ("enter", "rage"):
                self._since, self._raging = event.tick, event.kind == "rage"
            if event.kind == "enter":
                self._arrived = now
                self._wound = round(sum(each.amount for each in events if each.kind == "wound"))

    def draw_curtain(self, raster: Raster, player: Point, now: float) -> None:
        """Squares of dark that shrink, the nearest to the player first."""
        if self._arrived is None or now - self._arrived >= _LIFTS:
            return
        front, (width, height) = (now - self._arrived) / _LIFTS * 760 + 110, raster.surface.size
        for x in range(TILE // 2, width, TILE):
            for y in range(TILE // 2, height, TILE):
                side = min(TILE, (abs(x - player[0]) + abs(y - player[1]) - front) // 7 + TILE)
                if side > 0:
                    pygame.draw.rect(
                        raster.surface, BLACK, (x - side // 2, y - side // 2, side, side)
                    )

    def draw(self, raster: Raster, state: TenebrisRenderState) -> None:
        age = to_seconds(int(state.world.tick) - self._since)
        if age >= _SHOWN or not state.running:
            return
        title, line, colour = words.room_name(state), words.goal(state), state.theme.accent
        if self._raging:
            title, line, colour = "The Archon rages", "Get off the red tiles!", DANGER
        x, y = raster.surface.width / 2, 204 if state.room is Room.EMISSARY else 42
        half = round(_WIDTH / 2 * ease_out(min(age + 0.1, _SHOWN - age) / _UNROLLS))
        raster.surface.set_clip((x - half, 0, 2 * half, raster.surface.height))
        raster.stamp(_ribbon(colour), (x, y))
        raster.text(title.upper(), (x, y - 6), LARGE, colour, CENTRE, 1)
        raster.text(line, (x, y + 10), SMALL, PARCHMENT, CENTRE)
        if self._wound:
            raster.text(f"The room cost it {self._wound} HP", (x, y + 28), SMALL, GILT, CENTRE)
        raster.surface.set_clip(None)


@cache
def _ribbon(colour: Colour) -> Sprite:
    ribbon = clear(_WIDTH, _HEIGHT)
    for x in range(0, _WIDTH, 4):
        strength = min(1.0, min(x + 4, _WIDTH - x) / 90)
        ribbon.fill((*INK, round(190 * strength)), (x, 0, 4, _HEIGHT))
        for y in (0, _HEIGHT - 1):
            ribbon.fill((*colour, round(200 * strength)), (x, y, 4, 1))
    return ribbon
