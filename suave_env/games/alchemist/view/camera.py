"""A camera that eases after the player, and looks the way that he faces or aims."""

import pygame
from pygame import Vector2

from suave_env.app.drawing.geometry import map_corner
from suave_env.app.drawing.raster import SCREEN
from suave_env.games.alchemist.view.render_state import AlchemistRenderState
from suave_env.games.alchemist.view.scenery import TILE

_VIEWPORT = pygame.Rect((0, 0), SCREEN)
_LOOK_AHEAD, _LOOK_ALONG_AIM, _LOOK_UP = 2.5 * TILE, 4 * TILE, TILE
_JUMP_ROOM = 3.5 * TILE  # a jump that stays within this does not move the picture
_LEASH = Vector2(8, 4.5) * TILE  # the farthest that he gets from the middle
_EASE, _GLANCE_EASE = 0.14, 0.035  # the share of the way that is closed in a tick


class Camera:
    """It runs on the world's ticks, so it keeps up however seldom it is shown the world."""

    def __init__(self) -> None:
        self._segment: int | None = None
        self._tick, self._floor = 0, 0.0
        self._focus, self._stride, self._glance = Vector2(), Vector2(), Vector2()

    def follow(self, state: AlchemistRenderState) -> None:
        player, ticks, (x, y) = state.player, state.tick - self._tick, state.player_at
        is_cut = state.segment != self._segment or ticks < 0
        self._segment, self._tick = state.segment, state.tick
        floor = y if player.grounded or is_cut else self._floor
        self._floor = pygame.math.clamp(floor, y, y + _JUMP_ROOM)
        self._glance = self._glance.lerp(_glance(state), _share(_GLANCE_EASE, ticks, is_cut))
        wanted = Vector2(x, self._floor - _LOOK_UP) + self._glance
        focus = _leashed(self._focus.lerp(wanted, _share(_EASE, ticks, is_cut)), state)
        self._stride = Vector2() if is_cut else (focus - self._focus) / max(1, ticks)
        self._focus = focus

    def corner(self, state: AlchemistRenderState) -> tuple[int, int]:
        """Where on the screen the map's top left goes."""
        grid, x = state.world.grid, state.player_at[0]
        focus = _leashed(self._focus - self._stride * state.lag, state)
        # Rounding the gap to the player, not the focus, keeps him from trembling as both move.
        is_running = abs(state.player.vx) > 0
        across = round(x) + round(focus.x - x) if is_running else focus.x
        size = int(grid.width) * TILE, int(grid.height) * TILE
        return map_corner(_VIEWPORT, size, (across, focus.y))


def _glance(state: AlchemistRenderState) -> Vector2:
    player = state.player
    if player.aiming:
        return Vector2(player.aim_x, player.aim_y / 2) * _LOOK_ALONG_AIM
    return Vector2(player.facing * _LOOK_AHEAD, 0)


def _share(ease: float, ticks: int, is_cut: bool) -> float:
    return 1.0 if is_cut else 1 - (1 - ease) ** ticks


def _leashed(focus: Vector2, state: AlchemistRenderState) -> Vector2:
    least, most = state.player_at - _LEASH, state.player_at + _LEASH
    return Vector2(*map(pygame.math.clamp, focus, least, most))
