"""The backdrops: a sky, and layers that slide by more slowly the farther off they are."""

from functools import cache

from suave_env.app.drawing.raster import Raster
from suave_env.games.alchemist.view.scenery.regions import Region
from suave_env.games.alchemist.view.scenery.vistas import beach, castle, forest, volcano
from suave_env.games.alchemist.view.scenery.vistas.layers import HEADROOM, PERIOD, Vista

_PAINTERS = {
    "forest": forest.paint,
    "beach": beach.paint,
    "volcano": volcano.paint,
    "castle": castle.paint,
}
_RISE = 0.3


def draw_layers(screen: Raster, region: Region, across: float, up: float, now: float) -> None:
    """For a camera that is `across` from the map's left and `up` from its bottom, in pixels."""
    sky, layers = _vista(region.key)
    surface = screen.surface
    surface.blit(sky, (0, 0))
    for layer in layers:
        left = -(round(across * layer.nearness + now * layer.wind) % PERIOD)
        top = round(min(HEADROOM, max(0, up) * layer.nearness * _RISE)) - HEADROOM
        surface.fblits([(layer.art, (left, top)), (layer.art, (left + PERIOD, top))])
        for animation, (x, y) in layer.props:
            sprite = animation(now)
            start = (left + x + sprite.width // 2) % PERIOD - sprite.width
            surface.blit(sprite, (start, top + y - sprite.height // 2))


@cache
def _vista(key: str) -> Vista:
    return _PAINTERS[key]()
