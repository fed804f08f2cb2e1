"""One run of Oblivion on screen."""

import pygame

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.plane import Point
from suave_env.app.drawing.raster import SCREEN, ZOOM, Raster
from suave_env.app.drawing.vignette import vignette
from suave_env.app.view import Reaction, Style
from suave_env.envs.world_view import WorldView
from suave_env.games.oblivion.summary import obstacles_of
from suave_env.games.oblivion.view.banners import Banners
from suave_env.games.oblivion.view.cues import Cues
from suave_env.games.oblivion.view.hud import Hud
from suave_env.games.oblivion.view.looks import ARENA_AT
from suave_env.games.oblivion.view.obstacles import obstacles_on
from suave_env.games.oblivion.view.reactions import Effects
from suave_env.games.oblivion.view.sight import Sight
from suave_env.games.oblivion.view.sky import draw_sky, draw_weather
from suave_env.games.oblivion.view.stage import Stage
from suave_env.games.oblivion.view.tutorial import Tutorial

_PAIN = 0.3  # seconds
_PAIN_DRAINS = (0, 190, 170)  # taken away, since a bright picture has no room for more red


class OblivionPicture:
    def __init__(self) -> None:
        self._screen = Raster.of_size(*SCREEN)
        self._effects, self._cues = Effects(), Cues()
        self._hud, self._banners, self._tutorial = Hud(), Banners(), Tutorial()

    def follow(self, world_view: WorldView) -> Reaction:
        sight, events = Sight(world_view), world_view.events()
        self._effects.follow(events, sight)
        self._banners.follow(events, sight)
        self._hud.follow(sight)
        self._tutorial.follow(sight)
        return self._cues.react(events, world_view)

    def advance(self, seconds: float) -> None:
        self._effects.advance(seconds)
        self._banners.advance(seconds)
        self._hud.advance(seconds)

    def draw(self, canvas: Canvas, world_view: WorldView, style: Style) -> None:
        sight, screen, effects = Sight(world_view, style.lag), self._screen, self._effects
        effects.crowd.update(sight)
        shake_x, shake_y = effects.jolt(style.shake)
        arena = screen.moved(ARENA_AT[0] + shake_x, ARENA_AT[1] + shake_y)
        tiles = frozenset((column, row) for column, row in obstacles_of(sight.world))
        draw_sky(screen, sight.theme, effects.now)
        Stage(arena, sight, effects, style.flashes).draw(obstacles_on(tiles, sight.theme))
        draw_weather(screen, sight.theme, effects.now)
        if style.flashes and (pain := 1 - effects.since("hit") / _PAIN) > 0:
            drained = vignette(SCREEN, _PAIN_DRAINS, pain)
            screen.surface.blit(drained, special_flags=pygame.BLEND_RGB_SUB)
        if style.hud:
            self._banners.draw(screen, sight)
            self._hud.draw(screen, sight, effects, style.prompts)
        screen.show_on(canvas)
        if style.prompts and style.hud and sight.running:
            self._tutorial.draw(canvas, sight, style.prompts)

    def hero_at(self, world_view: WorldView) -> Point:
        x, y = Sight(world_view).hero_at
        return ZOOM * (ARENA_AT[0] + x), ZOOM * (ARENA_AT[1] + y)
