"""Drawing one run of Alchemist, through a camera that eases after the player."""

import pygame
from pygame import Vector2

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.geometry import Point, map_corner
from suave_env.app.drawing.raster import SCREEN, ZOOM, Raster
from suave_env.app.renderer import Style
from suave_env.app.soundtrack import Reaction
from suave_env.envs.world_view import WorldView
from suave_env.games.alchemist.view import cast
from suave_env.games.alchemist.view.effects import (
    BEFORE,
    BRIGHT,
    AfterImage,
    Cues,
    Effects,
    FloatingText,
)
from suave_env.games.alchemist.view.hud import (
    HUD_DEPTH,
    Tutorial,
    draw_banner,
    draw_hud,
    draw_wipe,
    see_through,
)
from suave_env.games.alchemist.view.render_state import AlchemistRenderState
from suave_env.games.alchemist.view.scenery import landscape
from suave_env.games.alchemist.view.scenery.regions import TILE

_VIEWPORT = pygame.Rect(0, HUD_DEPTH, SCREEN[0], SCREEN[1] - HUD_DEPTH)
_LOOK_AHEAD, _LOOK_ALONG_AIM, _LOOK_UP = 2.5 * TILE, 4 * TILE, TILE / 4
_JUMP_ROOM = 3.5 * TILE  # a jump that stays within this does not move the picture
_LEASH = Vector2(8, 4.5) * TILE  # the farthest that he gets from the middle
_EASE, _GLANCE_EASE = 0.14, 0.035  # the share of the way that is closed in a tick

_SKIES = 997  # seconds of weather, in which each seed starts at a place of its own
_PAIN_TIME = 0.25
_PAIN = (150, 10, 40)


class Camera:
    """Follows the player by the world's ticks, so it keeps up however seldom it is updated."""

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


class AlchemistRenderer:
    def __init__(self) -> None:
        self._screen = Raster.of_size(*SCREEN)
        self._camera, self._effects, self._cues = Camera(), Effects(), Cues()
        self._tutorial = Tutorial()

    def follow(self, world_view: WorldView) -> Reaction:
        state, events = AlchemistRenderState(world_view), world_view.events()
        self._camera.follow(state)
        self._effects.follow(events, state)
        self._tutorial.follow(state)
        return self._cues.react(events, world_view)

    def advance(self, seconds: float) -> None:
        self._effects.advance(seconds)

    def draw(self, canvas: Canvas, world_view: WorldView, style: Style) -> None:
        state = AlchemistRenderState(world_view, style.lag)
        screen, effects = self._screen, self._effects
        corner = self._camera.corner(state)
        stage = screen.moved(*corner)
        weather_time = effects.now + int(world_view.world.seed) % _SKIES
        landscape.draw_behind(screen, world_view, corner, weather_time)
        self._draw_cast(stage, state, style.flashes)
        landscape.draw_weather(screen, state.level, corner, weather_time)
        cast.draw_reticle(stage, state, effects.now)
        effects.particles.draw(stage, FloatingText)
        # The finished picture is what shakes, so that nothing beyond the map comes into view.
        screen.surface.scroll(*effects.jolt(style.shake))
        if style.flashes:
            screen.vignette(_PAIN, effects.fading(_PAIN_TIME, "hit"))
        if style.hud:
            draw_wipe(screen, effects.since("checkpoint"), corner[0] + state.player_at[0])
            with see_through(screen, state, corner):
                draw_banner(screen, state, min(effects.now, effects.since("checkpoint")))
                draw_hud(screen, state, corner, effects)
        screen.show_on(canvas)
        if style.prompts and style.hud and state.running:
            self._tutorial.draw(canvas, state, effects.since, style.prompts)

    def player_at(self, world_view: WorldView) -> Point:
        state = AlchemistRenderState(world_view)
        (left, top), (x, y) = self._camera.corner(state), state.player_middle
        return ZOOM * (left + x), ZOOM * (top + y)

    def _draw_cast(self, stage: Raster, state: AlchemistRenderState, flashes: bool) -> None:
        effects, now = self._effects, self._effects.now
        cast.draw_deer(stage, state, now, effects.since("bite") < _PAIN_TIME)
        cast.draw_items(stage, state, now)
        cast.draw_blocks(stage, state, now)
        effects.particles.draw(stage, AfterImage)
        cast.draw_enemies(stage, state, now, flashes)
        cast.draw_player(stage, state, effects.since, now, flashes)
        effects.particles.draw(stage, *BEFORE, *(BRIGHT if flashes else ()))
        cast.draw_fitting(stage, state)
        cast.draw_projectiles(stage, state, now)
