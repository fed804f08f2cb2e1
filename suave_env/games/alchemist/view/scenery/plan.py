"""A map as the scenery reads it: with a margin, so that it fills the screen whatever its size."""

from collections.abc import Iterator
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.config.maps import ColumnRow, TextMap
from suave_env.games.alchemist.view.scenery.regions import SCREEN_HEIGHT, SCREEN_WIDTH, TILE

Mask = NDArray[np.bool_]
"""Of columns x rows."""

_LOW_ROOM = 3  # tiles
_ABOVE = 2  # tiles, which lie behind the HUD when the camera is at the map's top


class Plan:
    """A map with a margin. Its columns and rows count from the corner of the margin."""

    def __init__(self, drawn: TextMap) -> None:
        spare = SCREEN_WIDTH // TILE - drawn.width, SCREEN_HEIGHT // TILE - drawn.height
        self.margin = across, down = max(0, spare[0]) + 1, max(0, spare[1]) + _ABOVE
        glyphs = np.array([list(row) for row in drawn.rows]).T
        terrain = np.where(np.isin(glyphs, list("#~")), glyphs, ".")
        self.glyphs = np.pad(terrain, ((across, across), (down, down)), "edge")
        if spare[0] >= 0:  # the map's sides are in view, and the rules have walls there
            self.glyphs[:across] = self.glyphs[-across:] = "#"
        self.glyphs[across:-across, down:-down] = glyphs
        self.size = self.glyphs.shape[0] * TILE, self.glyphs.shape[1] * TILE
        self.solid: Mask = self.glyphs == "#"

    def find(self, glyphs: str) -> list[ColumnRow]:
        return spots_of(np.isin(self.glyphs, list(glyphs)))

    def at(self, column: int, row: int) -> str:
        """The glyph at a tile, or a space beyond the margin."""
        columns, rows = self.glyphs.shape
        return str(self.glyphs[column, row]) if 0 <= column < columns and 0 <= row < rows else " "

    @cached_property
    def indoors(self) -> Mask:
        """The tiles that get a back wall: under rock that reaches the top, or in a low room."""
        solid, roofed = self.solid, self.solid[:, :1]
        rooms = solid.copy()
        for height in range(1, _LOW_ROOM + 1):
            lids = solid & shifted(solid, 0, height + 1)
            for depth in range(1, height + 1):
                rooms |= shifted(lids, 0, -depth)
        # A narrow roof shelters only what is above the first floor.
        wide = np.logical_and.reduce([shifted(roofed, n, 0) for n in range(-2, 3)])
        wide = np.logical_or.reduce([shifted(wide, n, 0) for n in range(-2, 3)])
        floors = np.cumsum(solid & ~shifted(solid, 0, -1), axis=1)
        indoors: Mask = rooms | roofed & (wide | (floors == 0))
        return indoors

    def inner_room(self) -> Mask:
        """Where the back wall shows, away from its ends."""
        inside = self.indoors & shifted(self.indoors, -1, 0) & shifted(self.indoors, 1, 0)
        room: Mask = inside & ~self.solid & (self.glyphs != "~")
        return room

    def storeys(self, column: int) -> list[tuple[int, int]]:
        """For each stretch of a column between rock, its first row and the row after its last."""
        if column >= len(self.solid):
            return []
        ends = np.flatnonzero(np.diff(self.solid[column], prepend=True, append=True)).tolist()
        return list(zip(ends[::2], ends[1::2], strict=True))

    @staticmethod
    def claim_boxes(room: Mask, size: ColumnRow, gap: ColumnRow) -> Iterator[ColumnRow]:
        """The corners of boxes that fit in `room`, which loses each box and a gap around it."""
        width, height = size
        fits = np.lib.stride_tricks.sliding_window_view(room, size).all(axis=(2, 3))
        corners = spots_of(np.asarray(fits))
        for column, row in Random(3).sample(corners, len(corners)):
            if room[column : column + width, row : row + height].all():
                left, top = max(0, column - gap[0]), max(0, row - gap[1])
                room[left : column + width + gap[0], top : row + height + gap[1]] = False
                yield column, row


def shifted(mask: Mask, across: int, down: int) -> Mask:
    """For each tile, the value of the tile at this offset. The edge tiles repeat outward."""
    columns, rows = mask.shape
    moved = mask.take(np.arange(columns) + across, 0, mode="clip")
    return moved.take(np.arange(rows) + down, 1, mode="clip")


def spots_of(mask: Mask) -> list[ColumnRow]:
    return [(column, row) for column, row in np.argwhere(mask).tolist()]
