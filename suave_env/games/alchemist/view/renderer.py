"""One run of Alchemist on screen."""

import pygame

from suave_env.app.cues import Reaction
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.dithering import vignette
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.raster import SCREEN, ZOOM, Raster
from suave_env.app.renderer import Style
from suave_env.envs.world_view import WorldView
from suave_env.games.alchemist.view import scenery, things
from suave_env.games.alchemist.view.camera import Camera
from suave_env.games.alchemist.view.cues import Cues
from suave_env.games.alchemist.view.enemies import draw_enemies
from suave_env.games.alchemist.view.hud import Hud, draw_banner, draw_wipe
from suave_env.games.alchemist.view.player import draw_player, draw_reticle
from suave_env.games.alchemist.view.reactions import Effects
from suave_env.games.alchemist.view.render_state import AlchemistRenderState
from suave_env.games.alchemist.view.tutorial import Tutorial

_SKIES = 997  # seconds of weather, in which each seed starts at a place of its own
_PAIN_TIME = 0.25
_PAIN = (150, 10, 40)


class AlchemistRenderer:
    def __init__(self) -> None:
        self._screen = Raster.of_size(*SCREEN)
        self._camera, self._effects, self._cues = Camera(), Effects(), Cues()
        self._hud, self._tutorial = Hud(), Tutorial()

    def follow(self, world_view: WorldView) -> Reaction:
        state, events = AlchemistRenderState(world_view), world_view.events()
        self._camera.follow(state)
        self._effects.follow(events, state)
        self._hud.follow(state)
        self._tutorial.follow(state)
        return self._cues.react(events, world_view)

    def advance(self, seconds: float) -> None:
        self._effects.advance(seconds)
        self._hud.advance(seconds)

    def draw(self, canvas: Canvas, world_view: WorldView, style: Style) -> None:
        state = AlchemistRenderState(world_view, style.lag)
        screen = self._screen
        effects = self._effects
        corner = self._camera.corner(state)
        stage = screen.moved(*corner)
        weather_time = effects.now + int(world_view.world.seed) % _SKIES
        scenery.draw_behind(screen, world_view, corner, weather_time)
        self._draw_cast(stage, state, style.flashes)
        scenery.draw_in_front(screen, world_view, corner, weather_time)
        draw_reticle(stage, state, effects.now)
        effects.draw_numbers(stage)
        self._jolt(style)
        if style.hud:
            draw_wipe(screen, effects.since("checkpoint"), corner[0] + state.player_at[0])
            draw_banner(screen, state, min(effects.now, effects.since("checkpoint")))
            self._hud.draw(screen, state, corner, effects.since, effects.now)
        screen.show_on(canvas)
        if style.prompts and style.hud and state.running:
            self._tutorial.draw(canvas, state, effects.since, style.prompts)

    def player_at(self, world_view: WorldView) -> Point:
        state = AlchemistRenderState(world_view)
        (left, top), (x, y) = self._camera.corner(state), state.player_middle
        return ZOOM * (left + x), ZOOM * (top + y)

    def _draw_cast(self, stage: Raster, state: AlchemistRenderState, flashes: bool) -> None:
        effects, now = self._effects, self._effects.now
        things.draw_deer(stage, state, now, effects.since("bite") < _PAIN_TIME)
        things.draw_items(stage, state, now)
        things.draw_blocks(stage, state, now)
        effects.draw_behind(stage)
        draw_enemies(stage, state, now, flashes)
        draw_player(stage, state, effects.since, now, flashes)
        effects.draw_in_front(stage, flashes)
        things.draw_projectiles(stage, state, now)

    def _jolt(self, style: Style) -> None:
        """The finished picture is what shakes, so that nothing beyond the map comes into view."""
        surface = self._screen.surface
        surface.scroll(*self._effects.jolt(style.shake))
        if style.flashes and (pain := 1 - self._effects.since("hit") / _PAIN_TIME) > 0:
            surface.blit(vignette(SCREEN, _PAIN, pain), special_flags=pygame.BLEND_RGB_ADD)
