"""The ribbon that announces a wave, the boss, its rage, and a wave cleared."""

from typing import NamedTuple

import pygame

from suave_env.app.drawing.canvas import CENTRE
from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.font import width_of
from suave_env.app.drawing.particles import ease_out
from suave_env.app.drawing.raster import LARGE, SCREEN, SMALL, Raster
from suave_env.app.drawing.sprites import INK
from suave_env.app.formatting import spoken, stopwatch
from suave_env.engine.clock import to_seconds
from suave_env.envs.world_view import GameEvent
from suave_env.games.oblivion.view.looks import CREAM, NIGHT, ROYAL, SUN
from suave_env.games.oblivion.view.render_state import OblivionRenderState
from suave_env.games.oblivion.view.shapes import draw_plate, glaze
from suave_env.games.oblivion.view.themes import level_name

_SHOWN, _DROPS = 2.2, 0.3  # seconds
_RESTS_AT, _WIDEST = 60, 520
_COVERED = pygame.Rect(212, 16, 200, 64)  # of the arena


class Banner(NamedTuple):
    title: str
    line: str
    cloth: Colour


class Banners:
    def __init__(self) -> None:
        self._banner: Banner | None = None
        self._age = 0.0

    def follow(self, events: list[GameEvent], state: OblivionRenderState) -> None:
        """The first goes by the world's clock, so a replay that is joined late does not show it."""
        if self._banner is None:
            self._banner = Banner(f"WAVE {state.level}", level_name(state.level), ROYAL)
            self._age = to_seconds(state.world.elapsed_ticks)
        for event in events:
            if banner := _banner_for(event, state):
                self._banner, self._age = banner, 0.0

    def advance(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, raster: Raster, state: OblivionRenderState) -> None:
        """It is seen through while the fight is behind it."""
        if self._banner and self._age < _SHOWN:
            dropped = ease_out(min(self._age + 0.1, _SHOWN - self._age) / _DROPS)
            y = round(_RESTS_AT - 90 * (1 - dropped))
            places = map(state.place_of, (state.player, *state.enemies))
            hides = state.running and any(map(_COVERED.collidepoint, places))
            with glaze(raster, (SCREEN[0] // 2, y), _WIDEST / 2, 0.5 if hides else 1) as layer:
                _draw_ribbon(layer.moved(SCREEN[0] // 2, y), self._banner)


def _banner_for(event: GameEvent, state: OblivionRenderState) -> Banner | None:
    if event.kind == "cleared":
        time = stopwatch(to_seconds(state.world.elapsed_ticks))
        return Banner("WAVE CLEARED", f"+{event.amount:.0f} for a time of {time}", (32, 148, 88))
    if event.kind not in ("boss", "rage") or not state.boss:
        return None
    name = spoken(state.kinds[state.boss.kind]).upper()
    if event.kind == "boss":
        return Banner(f"{name} COMES", "The end of all things", (112, 40, 184))
    return Banner(f"{name} RAGES", "Its rings come faster", (208, 44, 56))


def _draw_ribbon(raster: Raster, banner: Banner) -> None:
    half = (
        round(max(width_of(banner.title, LARGE, 1.3), width_of(banner.line, SMALL, 0.3)) / 2) + 18
    )
    for side in (-1, 1):
        for grow, colour in ((1, INK), (0, mix(banner.cloth, NIGHT, 0.35))):
            end, top, foot = half + 22 + 2 * grow, -9 - grow, 19 + grow
            tail = [(half - 9, top), (end, top), (end - 9 - grow, 5), (end, foot), (half - 9, foot)]
            raster.polygon([(x * side, y) for x, y in tail], colour)
    draw_plate(raster, (-half, -18, 2 * half, 34), SUN, banner.cloth)
    raster.fill(3 - half, -16, 2 * half - 6, 1, mix(banner.cloth, WHITE, 0.35))
    raster.text(banner.title, (0, -6), LARGE, WHITE, CENTRE, 1)
    raster.text(banner.line, (0, 7), SMALL, CREAM, CENTRE)
