"""The map tools, as pure functions that return new rows."""

from collections.abc import Iterable, Iterator, Mapping

import pygame

from suave_env.engine.config.maps import MAX_MAP_SIDE, ColumnRow, TextMap
from suave_env.engine.game import Glyphs

Rows = tuple[str, ...]

LEAST_SIDE = 3


def as_text(rows: Rows) -> str:
    return "".join(f"{row}\n" for row in rows)


def bounds(rows: Rows) -> pygame.Rect:
    return pygame.Rect(0, 0, len(rows[0]), len(rows))


def spanning(first: ColumnRow, last: ColumnRow) -> pygame.Rect:
    return pygame.Rect(first, (1, 1)).union((last, (1, 1)))


def tiles_in(area: pygame.Rect) -> list[ColumnRow]:
    return [(x, y) for y in range(area.top, area.bottom) for x in range(area.left, area.right)]


def line(start: ColumnRow, end: ColumnRow) -> Iterator[ColumnRow]:
    """The tiles from `start` to `end`, so that a quick stroke leaves no gaps."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    for step in range(steps + 1):
        yield start[0] + round(dx * step / steps), start[1] + round(dy * step / steps)


def painted(rows: Rows, spots: Iterable[ColumnRow], glyph: str, glyphs: Glyphs) -> Rows:
    """Paint these tiles. A mark that may appear only once moves to the last of them."""
    inside = list(filter(bounds(rows).collidepoint, spots))
    if inside and glyph in glyphs.unique:
        rows, inside = tuple(row.replace(glyph, empty_of(glyphs)) for row in rows), inside[-1:]
    return _with(rows, dict.fromkeys(inside, glyph))


def filled(rows: Rows, start: ColumnRow, glyph: str, glyphs: Glyphs) -> Rows:
    if not bounds(rows).collidepoint(start):
        return rows
    others = set("".join(rows)) - {rows[start[1]][start[0]]}
    region = TextMap(rows, "", ()).reached_from(start, others)
    return painted(rows, [*region, start], glyph, glyphs)


def moved(rows: Rows, area: pygame.Rect, by: ColumnRow, glyphs: Glyphs) -> Rows:
    """`area` must lie within the map, before and after."""
    lifted = {(x + by[0], y + by[1]): rows[y][x] for x, y in tiles_in(area)}
    return _with(rows, dict.fromkeys(tiles_in(area), empty_of(glyphs)) | lifted)


def resized(rows: Rows, width: int, height: int, glyphs: Glyphs) -> Rows:
    """Add or remove columns at the right and rows at the top, inside the map's border."""
    columns = _with_length(_transposed(rows)[::-1], width, glyphs)[::-1]
    return _with_length(_transposed(columns), height, glyphs)


def empty_of(glyphs: Glyphs) -> str:
    return next(iter(glyphs.tiles))


def _with_length(lines: Rows, length: int, glyphs: Glyphs) -> Rows:
    """A new line repeats the ground of its neighbour, without the marks."""
    length = min(max(length, LEAST_SIDE), MAX_MAP_SIDE)
    first, *rest = lines
    ground = "".join(each if each in glyphs.tiles else empty_of(glyphs) for each in lines[:2][-1])
    return (first, *([ground] * length + rest)[1 - length :])


def _transposed(rows: Rows) -> Rows:
    return tuple(map("".join, zip(*rows, strict=True)))


def _with(rows: Rows, changes: Mapping[ColumnRow, str]) -> Rows:
    cells = list(map(list, rows))
    for (x, y), glyph in changes.items():
        cells[y][x] = glyph
    return tuple(map("".join, cells))
