"""The middle of the editor: the level as it looks in play, the tools on it, and its losses."""

import math
from collections.abc import Iterable
from functools import lru_cache

import pygame

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import BAD, BLACK, GOLD, QUIET, WHITE, Colour, dim
from suave_env.app.drawing.geometry import Point
from suave_env.app.editor import grid
from suave_env.app.editor.draft import Draft
from suave_env.app.editor.inspector import Drawing, Icons, Picture, Problem
from suave_env.app.editor.widgets import WELL
from suave_env.engine.config.maps import ColumnRow
from suave_env.learning.traces import Mark
from suave_env.learning.verdicts import LossMap

AREA = pygame.FRect(300, 84, 730, 528)
PAINT, ERASE, RECTANGLE, FILL, SELECT = TOOLS = ("Paint", "Erase", "Rectangle", "Fill", "Select")
DEATH, STALL, GHOST = BAD, GOLD, (150, 225, 255)

_MARGIN = 14
_LARGEST_TILE, _LARGEST_FITTED = 96, 48
_GRID_FROM = 14  # points a tile
_GHOST_STEPS_PER_SECOND, _GHOST_TRAIL = 30, 40


class MapView:
    """Positions are in tiles. In a game without maps, the whole picture is one tile wide."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._room = draft, ""
        self.tool, self.brush = (
            PAINT,
            [*draft.game.glyphs.tiles][:2][-1] if draft.game.glyphs else "",
        )
        self.portraits: dict[str, pygame.Surface] = {}
        self.selection: pygame.Rect | None = None
        self.ghost_seconds: float | None = None
        self._tiles: dict[str, pygame.Surface] = {}
        self._drawing = Drawing("", (), Picture((1, 1), bytes((*WELL, 0))))
        self._picture = self._drawing.picture.surface()
        self._camera: tuple[float, Point] | None = None  # the zoom and the centre; None fits all
        self._stroke: tuple[str, ColumnRow, ColumnRow, grid.Rows, pygame.Rect | None] | None = None
        self._cached: tuple[object, pygame.Surface] | None = None

    @property
    def room(self) -> str:
        rooms = self._draft.rooms
        return self._room if self._room in rooms else next(iter(rooms), "")

    @room.setter
    def room(self, name: str) -> None:
        if name != self.room:
            self._room, self._camera, self.selection = name, None, None

    @property
    def rows(self) -> grid.Rows:
        return self._draft.rows_of(self.room) if self.room else ()

    def take(self, reply: Drawing | Icons) -> None:
        self._cached = None
        if isinstance(reply, Drawing):
            self._drawing, self._picture = reply, reply.picture.surface()
        else:
            self._tiles, self.portraits = (
                {glyph: each.surface() for glyph, each in own.items()} for own in reply
            )

    def tile_at(self, cursor: Point) -> ColumnRow:
        x, y = self._place_of(cursor)
        return math.floor(x), math.floor(y)

    def is_over_map(self, cursor: Point) -> bool:
        inside = self.room and AREA.collidepoint(cursor)
        return bool(inside and grid.bounds(self.rows).collidepoint(self.tile_at(cursor)))

    def fit(self) -> None:
        self._camera = None

    def zoom(self, factor: float, cursor: Point) -> None:
        """Zoom so that the point under the cursor stays in place."""
        zoom, (x, y) = self._zoom_and_centre[0] * factor, self._place_of(cursor)
        zoom = min(zoom, max(_LARGEST_TILE, 2 * self._fitted[0]))
        centre = x - (cursor[0] - AREA.centerx) / zoom, y - (cursor[1] - AREA.centery) / zoom
        self._camera = (zoom, centre) if zoom > self._fitted[0] else None
        if self._camera:
            self.pan(0, 0)

    def pan(self, dx: float, dy: float) -> None:
        (zoom, (x, y)), (width, height) = self._zoom_and_centre, self._size
        self._camera = zoom, (min(max(x - dx / zoom, 0), width), min(max(y - dy / zoom, 0), height))

    def look_at(self, room: str, spot: ColumnRow | None) -> None:
        self.room = room
        if spot:
            self.selection = pygame.Rect(spot, (1, 1))
            self._camera = self._camera and (self._camera[0], spot)

    def start_stroke(self, cursor: Point, *, erases: bool = False) -> None:
        if not self.room:
            return
        tile, tool = self.tile_at(cursor), ERASE if erases else self.tool
        lifted = self.selection if tool == SELECT and self._holds(tile) else None
        self._stroke, self.selection = (tool, tile, tile, self.rows, lifted), lifted
        self.drag(cursor)

    def drag(self, cursor: Point) -> None:
        glyphs = self._draft.game.glyphs
        if not self._stroke or not glyphs:
            return
        (tool, first, last, before, lifted), tile = self._stroke, self.tile_at(cursor)
        rows, whole = self.rows, grid.bounds(before)
        if tool in (PAINT, ERASE):
            glyph = self.brush if tool == PAINT else grid.empty_of(glyphs)
            rows = grid.painted(rows, grid.line(last, tile), glyph, glyphs)
        elif tool == RECTANGLE:
            area = grid.spanning(first, tile).clip(whole)
            rows = grid.painted(before, grid.tiles_in(area), self.brush, glyphs)
        elif tool == FILL:
            rows = grid.filled(before, first, self.brush, glyphs)
        elif lifted:
            self.selection = to = lifted.move(tile[0] - first[0], tile[1] - first[1]).clamp(whole)
            rows = grid.moved(before, lifted, (to.x - lifted.x, to.y - lifted.y), glyphs)
        else:
            self.selection = grid.spanning(first, tile).clip(whole) or None
        self._stroke = None if tool == FILL else (tool, first, tile, before, lifted)
        self.redraw(rows)

    def redraw(self, rows: grid.Rows) -> None:
        self._room = self._draft.draw(self.room, rows)

    def end_stroke(self) -> None:
        self._stroke = None

    def clear_selection(self) -> None:
        if self.selection and self.room and (glyphs := self._draft.game.glyphs):
            tiles = grid.tiles_in(self.selection)
            self.redraw(grid.painted(self.rows, tiles, grid.empty_of(glyphs), glyphs))

    def draw(
        self, canvas: Canvas, cursor: Point, problems: list[Problem], losses: LossMap | None
    ) -> None:
        zoom, (x, y) = self._zoom_and_centre
        tiles = canvas.moved(AREA.centerx - x * zoom, AREA.centery - y * zoom, zoom)
        window = canvas.rect(*AREA)
        state = self.room, self.rows, tuple(window), tiles.scale, tiles.left, tiles.top
        if not self._cached or self._cached[0] != state:
            self._cached = state, self._composed(tiles, window)
        canvas.surface.blit(self._cached[1], window)
        for problem in problems:
            if problem.spot and problem.room == self.room:
                _outline(tiles, pygame.Rect(problem.spot, (1, 1)), BAD)
                tiles.box(*problem.spot, 1, 1, dim(BAD, 0.35))
        if losses:
            self._draw_losses(canvas, losses)
        if self.selection:
            _outline(tiles, self.selection, GOLD)
        if self.is_over_map(cursor):
            _outline(tiles, pygame.Rect(self.tile_at(cursor), (1, 1)), WHITE)
        if self._picture.width == 1 and not self._tiles:
            canvas.text("GETTING READY", AREA.center, 14, QUIET, CENTRE, 2)

    def follow_ghost(self, seconds: float, losses: LossMap | None) -> None:
        """Advance the replay of a typical loss, and show the room that it is in."""
        if self.ghost_seconds is None or not losses or not losses.typical:
            self.ghost_seconds = None
            return
        self.ghost_seconds += seconds
        step, path = int(self.ghost_seconds * _GHOST_STEPS_PER_SECOND), losses.typical.path
        room = losses.rooms[int(path[min(step, len(path) - 1), 0])]
        self.room = room if room in self._draft.rooms else self.room
        if step > len(path) + _GHOST_TRAIL:
            self.ghost_seconds = None

    @property
    def _size(self) -> Point:
        picture = self._picture
        return grid.bounds(self.rows).size if self.room else (1, picture.height / picture.width)

    @property
    def _fitted(self) -> tuple[float, Point]:
        width, height = self._size
        zoom = min((AREA.width - 2 * _MARGIN) / width, (AREA.height - 2 * _MARGIN) / height)
        return min(zoom, _LARGEST_FITTED) if self.room else zoom, (width / 2, height / 2)

    @property
    def _zoom_and_centre(self) -> tuple[float, Point]:
        return self._camera or self._fitted

    def _place_of(self, cursor: Point) -> Point:
        zoom, (x, y) = self._zoom_and_centre
        return x + (cursor[0] - AREA.centerx) / zoom, y + (cursor[1] - AREA.centery) / zoom

    def _holds(self, tile: ColumnRow) -> bool:
        own = self.selection
        return bool(own and own.collidepoint(tile) and grid.bounds(self.rows).contains(own))

    def _composed(self, tiles: Canvas, window: pygame.Rect) -> pygame.Surface:
        """The last picture, with an icon on each tile that has changed since it was drawn."""
        page, rows, drawn = pygame.Surface(window.size), self.rows, self._drawing
        page.fill(WELL)
        own = Canvas(page, tiles.scale, tiles.left - window.x, tiles.top - window.y)
        is_like = drawn.room == self.room and list(map(len, drawn.rows)) == list(map(len, rows))
        if is_like:
            _blit_scaled(own, self._picture, self._size)
        side = math.ceil(own.scale)
        icons = {
            glyph: pygame.transform.scale(each, (side, side)) for glyph, each in self._tiles.items()
        }
        for y, (row, old) in enumerate(zip(rows, drawn.rows if is_like else rows, strict=True)):
            if row != old or not is_like:
                stale = (x for x, glyph in enumerate(row) if glyph != old[x] or not is_like)
                page.fblits([(icons[row[x]], own.pixel(x, y)) for x in stale if row[x] in icons])
        if rows and self._zoom_and_centre[0] >= _GRID_FROM:
            _draw_grid(own, *grid.bounds(rows).size)
        return page

    def _draw_losses(self, canvas: Canvas, losses: LossMap) -> None:
        for marks, colour in ((losses.deaths, DEATH), (losses.stalls, STALL)):
            for x, y in self._points(marks, losses):
                if colour == DEATH:
                    for width, ink in ((4, BLACK), (2, colour)):
                        canvas.line((x - 4, y - 4), (x + 4, y + 4), width, ink)
                        canvas.line((x - 4, y + 4), (x + 4, y - 4), width, ink)
                else:
                    canvas.disc((x, y), 5, BLACK)
                    canvas.disc((x, y), 3.5, colour)
        if self.ghost_seconds is not None and losses.typical:
            step = int(self.ghost_seconds * _GHOST_STEPS_PER_SECOND)
            recent = losses.typical.path[: step + 1][-_GHOST_TRAIL:].tolist()
            trail = self._points((Mark(int(room), x, y) for room, x, y in recent), losses)
            for age, at in enumerate(trail[-2::-1]):
                canvas.glow(at, 11, dim(GHOST, round(0.6 * (1 - age / _GHOST_TRAIL), 1)))
            for at in trail[-1:]:
                canvas.glow(at, 34, GHOST)
                canvas.disc(at, 8, BLACK)
                canvas.disc(at, 6.5, WHITE)

    def _points(self, marks: Iterable[Mark], losses: LossMap) -> list[Point]:
        (zoom, (x, y)), (width, height), room = self._zoom_and_centre, self._size, self.room
        return [
            (
                AREA.centerx + (mark.x * width - x) * zoom,
                AREA.centery + (mark.y * height - y) * zoom,
            )
            for mark in marks
            if not room or losses.rooms.get(mark.room) == room
        ]


def _blit_scaled(tiles: Canvas, picture: pygame.Surface, size: Point) -> None:
    """Only the part that shows is scaled."""
    factor = tiles.scale * size[0] / picture.width
    seen = pygame.FRect(-tiles.left, -tiles.top, *tiles.surface.size)
    part = pygame.Rect(*(each / factor for each in seen)).inflate(4, 4).clip(picture.get_rect())
    if part:
        scaled = _scaled(picture, tuple(part), factor)
        tiles.surface.blit(scaled, (tiles.left + part.x * factor, tiles.top + part.y * factor))


@lru_cache(maxsize=1)
def _scaled(picture: pygame.Surface, part: tuple[int, ...], factor: float) -> pygame.Surface:
    scale = pygame.transform.smoothscale if factor < 1 else pygame.transform.scale
    return scale(picture.subsurface(part), (part[2] * factor, part[3] * factor))


def _draw_grid(tiles: Canvas, width: int, height: int) -> None:
    for x in range(1, width):
        tiles.shade(0.8, (x, 0, 0, height))
    for y in range(1, height):
        tiles.shade(0.8, (0, y, width, 0))


def _outline(tiles: Canvas, area: pygame.Rect, colour: Colour) -> None:
    rect = pygame.Rect(
        tiles.pixel(*area.topleft), (area.width * tiles.scale, area.height * tiles.scale)
    )
    pygame.draw.rect(tiles.surface, colour, rect, 2)
