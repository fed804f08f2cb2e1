"""A scrap of a room for the menus, drawn from a few lines of a map."""

import numpy as np

from suave_env.app.drawing.raster import Raster
from suave_env.games.tenebris.terrain import TILES
from suave_env.games.tenebris.view.looks import TILE, Theme
from suave_env.games.tenebris.view.room import Light, draw_room


def diorama(rows: list[str], theme: Theme, now: float, height: int | None = None) -> Raster:
    """With `height`, only so many pixels from its top."""
    tiles = np.array([[TILES[glyph] for glyph in row] for row in rows], np.int8)
    raster = Raster.of_size(tiles.shape[1] * TILE, height or tiles.shape[0] * TILE)
    middle = raster.surface.get_rect().center
    draw_room(raster, tiles, theme, now, [Light(middle, 130, (130, 92, 70))])
    return raster
