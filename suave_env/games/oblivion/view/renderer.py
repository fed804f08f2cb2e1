"""One run of Oblivion on screen."""

import pygame

from suave_env.app.cues import Reaction
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.dithering import vignette
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.raster import SCREEN, ZOOM, Raster
from suave_env.app.renderer import Style
from suave_env.envs.world_view import WorldView
from suave_env.games.oblivion.arena import obstacles_in
from suave_env.games.oblivion.view.banners import Banners
from suave_env.games.oblivion.view.hud import Hud
from suave_env.games.oblivion.view.looks import ARENA_AT
from suave_env.games.oblivion.view.obstacles import obstacles_on
from suave_env.games.oblivion.view.reactions import Effects
from suave_env.games.oblivion.view.render_state import OblivionRenderState
from suave_env.games.oblivion.view.sky import draw_sky, draw_weather
from suave_env.games.oblivion.view.sound import Cues
from suave_env.games.oblivion.view.stage import Stage
from suave_env.games.oblivion.view.tutorial import Tutorial

_PAIN = 0.3  # seconds
_PAIN_DRAINS = (0, 190, 170)  # taken away, since a bright picture has no room for more red


class OblivionRenderer:
    def __init__(self) -> None:
        self._screen = Raster.of_size(*SCREEN)
        self._effects, self._cues = Effects(), Cues()
        self._hud, self._banners, self._tutorial = Hud(), Banners(), Tutorial()

    def follow(self, world_view: WorldView) -> Reaction:
        state, events = OblivionRenderState(world_view), world_view.events()
        self._effects.follow(events, state)
        self._banners.follow(events, state)
        self._hud.follow(state)
        self._tutorial.follow(state)
        return self._cues.react(events, world_view)

    def advance(self, seconds: float) -> None:
        self._effects.advance(seconds)
        self._banners.advance(seconds)
        self._hud.advance(seconds)

    def draw(self, canvas: Canvas, world_view: WorldView, style: Style) -> None:
        state = OblivionRenderState(world_view, style.lag)
        screen, effects = self._screen, self._effects
        effects.crowd.update(state)
        shake_x, shake_y = effects.jolt(style.shake)
        arena = screen.moved(ARENA_AT[0] + shake_x, ARENA_AT[1] + shake_y)
        tiles = frozenset((column, row) for column, row in obstacles_in(state.world.grid))
        draw_sky(screen, state.theme, effects.now)
        Stage(arena, state, effects, style.flashes).draw(obstacles_on(tiles, state.theme))
        draw_weather(screen, state.theme, effects.now)
        if style.flashes and (pain := 1 - effects.since("hit") / _PAIN) > 0:
            drained = vignette(SCREEN, _PAIN_DRAINS, pain)
            screen.surface.blit(drained, special_flags=pygame.BLEND_RGB_SUB)
        if style.hud:
            self._banners.draw(screen, state)
            self._hud.draw(screen, state, effects, style.prompts)
        screen.show_on(canvas)
        if style.prompts and style.hud and state.running:
            self._tutorial.draw(canvas, state, style.prompts)

    def player_at(self, world_view: WorldView) -> Point:
        x, y = OblivionRenderState(world_view).player_at
        return ZOOM * (ARENA_AT[0] + x), ZOOM * (ARENA_AT[1] + y)
