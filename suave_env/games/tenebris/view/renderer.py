"""One run of Tenebris on screen."""

import pygame

from suave_env.app.cues import Reaction
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.dithering import vignette
from suave_env.app.drawing.geometry import Point, map_corner
from suave_env.app.drawing.raster import SCREEN, ZOOM, Raster
from suave_env.app.renderer import Style
from suave_env.envs.world_view import WorldView
from suave_env.games.tenebris.view.banners import Banners
from suave_env.games.tenebris.view.hud import ROW, draw_hud
from suave_env.games.tenebris.view.looks import TILE
from suave_env.games.tenebris.view.reactions import Effects
from suave_env.games.tenebris.view.render_state import TenebrisRenderState
from suave_env.games.tenebris.view.sound import Cues
from suave_env.games.tenebris.view.stage import Stage
from suave_env.games.tenebris.view.tutorial import Tutorial

_PAIN = (130, 8, 12)
_VIEWPORT = pygame.Rect(0, ROW, SCREEN[0], SCREEN[1] - 2 * ROW)


class TenebrisRenderer:
    def __init__(self) -> None:
        self._screen = Raster.of_size(*SCREEN)
        self._effects, self._cues = Effects(), Cues()
        self._banners, self._tutorial = Banners(), Tutorial()

    def follow(self, world_view: WorldView) -> Reaction:
        state, events = TenebrisRenderState(world_view), world_view.events()
        self._effects.follow(events, state)
        self._banners.follow(events, self._effects.now)
        self._tutorial.follow(state)
        return self._cues.react(events, state)

    def advance(self, seconds: float) -> None:
        self._effects.advance(seconds)

    def draw(self, canvas: Canvas, world_view: WorldView, style: Style) -> None:
        state, screen, effects = (
            TenebrisRenderState(world_view, style.lag),
            self._screen,
            self._effects,
        )
        x, y = _corner(state)
        shake_x, shake_y = effects.jolt(style.shake)
        room = screen.moved(x + shake_x, y + shake_y)
        stage = Stage(room, state, effects, style.flashes)
        stage.draw()
        if style.hud and state.world.exit_open and state.running:
            stage.draw_pointer()
        if effects.hurt and style.flashes:
            pain = vignette(SCREEN, _PAIN, effects.hurt)
            screen.surface.blit(pain, special_flags=pygame.BLEND_RGB_ADD)
        self._banners.draw_curtain(screen, room.pixel(*state.player_at), effects.now)
        if style.hud:
            self._banners.draw(screen, state)
            draw_hud(screen, state, effects.now)
        screen.show_on(canvas)
        if style.prompts and style.hud and state.running:
            self._tutorial.draw(canvas, state, style.prompts)

    def player_at(self, world_view: WorldView) -> Point:
        state = TenebrisRenderState(world_view)
        (left, top), (x, y) = _corner(state), state.player_at
        return ZOOM * (left + x), ZOOM * (top + y)


def _corner(state: TenebrisRenderState) -> tuple[int, int]:
    rows, columns = state.tiles.shape
    return map_corner(_VIEWPORT, (columns * TILE, rows * TILE), state.player_at)
