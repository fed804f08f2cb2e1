"""The wipe that opens a segment, and the banner that names it."""

from suave_env.app.drawing.canvas import CENTRE
from suave_env.app.drawing.particles import ease_out
from suave_env.app.drawing.raster import LARGE, SCREEN, SMALL, Raster, pixel_text
from suave_env.app.formatting import spoken
from suave_env.games.alchemist.view.fittings import draw_plaque
from suave_env.games.alchemist.view.looks import AQUA, GOLD, NIGHT
from suave_env.games.alchemist.view.render_state import AlchemistRenderState
from suave_env.games.alchemist.view.scenery.regions import level_name

_WIPE_TIME, _BANNER_TIME, _SLIDE_TIME = 0.4, 2.2, 0.3
_DIAMOND = 40
_BANNER_TOP, _BANNER_HEIGHT = 42, 38


def draw_wipe(screen: Raster, age: float, hero_x: float) -> None:
    """Diamonds that shrink away, first around the hero, so that he is never played blind."""
    if age >= _WIPE_TIME:
        return
    for x in range(0, SCREEN[0] + 1, _DIAMOND):
        size = _DIAMOND * min(1, 0.4 + abs(x - hero_x) / SCREEN[0] * 1.6 - 2 * age / _WIPE_TIME)
        for y in range(0, SCREEN[1] + 1, _DIAMOND) if size > 1 else ():
            points = (x - size, y), (x, y - size), (x + size, y), (x, y + size)
            screen.polygon(points, NIGHT)


def draw_banner(screen: Raster, state: AlchemistRenderState, age: float) -> None:
    """It comes down from behind the HUD, and goes back."""
    if age >= _BANNER_TIME or not state.running:
        return
    heading = "Checkpoint" if state.segment else level_name(state.level)
    name = spoken(state.config.levels[state.level].segments[state.segment])
    width = 36 + max(pixel_text(name, LARGE, GOLD).width, pixel_text(heading, SMALL, AQUA).width)
    shown = ease_out(min(age, _BANNER_TIME - age) / _SLIDE_TIME)
    banner = screen.moved(SCREEN[0] / 2, (_BANNER_TOP + _BANNER_HEIGHT) * shown - _BANNER_HEIGHT)
    draw_plaque(banner, (-width / 2, 0, width, _BANNER_HEIGHT))
    banner.text(heading, (0, 9), SMALL, AQUA, CENTRE)
    banner.text(name, (0, 23), LARGE, GOLD, CENTRE)
