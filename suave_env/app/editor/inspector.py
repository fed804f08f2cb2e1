"""Checking and drawing a draft. This runs in another process, since both take many frames."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import pygame

from suave_env.app.drawing.canvas import CENTRE, Canvas
from suave_env.app.drawing.colours import WHITE, from_hue
from suave_env.app.editor.draft import Draft
from suave_env.app.editor.form import names_in
from suave_env.app.editor.grid import Rows, empty_of
from suave_env.app.view import View
from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.config.layers import Tree
from suave_env.engine.config.maps import ColumnRow, TextMap
from suave_env.engine.errors import ConfigError
from suave_env.engine.game import Glyphs
from suave_env.envs.configs import load_config
from suave_env.envs.replays.recorder import Recorder
from suave_env.registry import load_view

_MOST_PROBLEMS = 200
_STILL_AFTER = 5 * TICKS_PER_SECOND // 2  # by when enemies have come and fired
_PLAIN_TILE = 16
_DARK = 170  # red, green and blue together
_SAMPLES_ACROSS, _SAMPLE_PITCH = 12, 4


class Picture(NamedTuple):
    size: tuple[int, int]
    pixels: bytes

    @classmethod
    def of(cls, surface: pygame.Surface) -> "Picture":
        return cls(surface.size, pygame.image.tobytes(surface, "RGBX"))

    def surface(self) -> pygame.Surface:
        return pygame.image.frombuffer(self.pixels, self.size, "RGBX")


class Problem(NamedTuple):
    words: str
    room: str = ""
    spot: ColumnRow | None = None
    is_warning: bool = False


class Request(NamedTuple):
    game: str
    keys: Tree
    level: int
    room: str


class Icons(NamedTuple):
    """Two pictures of each glyph: its own tile, and a wider one for the palette."""

    tiles: dict[str, Picture]
    portraits: dict[str, Picture]


class Drawing(NamedTuple):
    room: str
    rows: Rows
    """Empty in a game without maps."""
    picture: Picture


Reply = Icons | Drawing | list[Problem]


class Inspector:
    def __init__(self) -> None:
        pygame.font.init()
        self._sampled: object = None

    def __call__(self, request: Request, check: Callable[[], None]) -> Iterator[Reply]:
        draft, problems = Draft(*request[:3]), list[Problem]()
        with suppress(ConfigError):
            if draft.rooms_key:
                config = _with_blank_rooms(draft)
                yield from self._pictures(draft, config, request.room)
                problems += islice(_map_problems(draft, config), _MOST_PROBLEMS)
        check()
        try:
            whole = load_config(draft.game_key, draft.keys)
        except ConfigError as error:
            yield problems or [Problem(str(error).removeprefix("config: "))]
            return
        if not draft.rooms:
            yield Drawing("", (), Picture.of(_still(whole, draft.level)))
        warnings = whole.for_level(draft.level).find_warnings(draft.level)
        yield [Problem(each, is_warning=True) for each in warnings]

    def _pictures(self, draft: Draft, config: Any, room: str) -> Iterator[Reply]:
        assert draft.game.glyphs
        draw = load_view(draft.game_key).draw_map or _plain_map
        looks = draft.level, config.legend, getattr(config, draft.kinds_table, None)
        if room:
            rows = draft.rows_of(room)
            yield Drawing(room, rows, Picture.of(draw(config, _as_map(rows))))
        if looks != self._sampled:
            yield _icons(draft.game.glyphs, config, draw)
            self._sampled = looks


def _with_blank_rooms(draft: Draft) -> Any:
    """The level's config with blank maps, so that it loads whatever is wrong with the real ones."""
    assert draft.game.glyphs
    levels = draft.whole["levels"].values()
    rooms = {name for level in levels for name in names_in(level.get(draft.rooms_key))}
    blanks = dict.fromkeys(rooms & draft.keys.get("maps", {}).keys(), draft.game.glyphs.blank)
    keys = draft.keys | {"maps": draft.keys.get("maps", {}) | blanks}
    return load_config(draft.game_key, keys).for_level(draft.level)


def _map_problems(draft: Draft, config: Any) -> Iterator[Problem]:
    for room in dict.fromkeys(draft.rooms):
        for error in config.errors_in(_as_map(draft.rows_of(room))):
            yield Problem(error.what, room, error.spot)


def _as_map(rows: Rows) -> TextMap:
    return TextMap(rows, "", tuple((1, line + 1) for line in range(len(rows))))


def _icons(glyphs: Glyphs, config: Any, draw: Callable[[Any, TextMap], pygame.Surface]) -> Icons:
    """Draw one map that has every glyph, spaced apart, and cut the icons out of it."""
    every, pitch = [*glyphs.tiles, *glyphs.marks, *config.legend], _SAMPLE_PITCH
    spots = {
        (2 + pitch * (nth % _SAMPLES_ACROSS), 2 + pitch * (nth // _SAMPLES_ACROSS)): glyph
        for nth, glyph in enumerate(every)
    }
    across, down = (max(axis) + 3 for axis in zip(*spots, strict=True))
    rows = (
        "".join(spots.get((x, y), empty_of(glyphs)) for x in range(across)) for y in range(down)
    )
    sheet = draw(config, _as_map(tuple(rows)))
    side = sheet.width // across
    tiles = {glyph: pygame.Rect(x * side, y * side, side, side) for (x, y), glyph in spots.items()}
    around = {glyph: tile.inflate(side, side).move(0, -side // 4) for glyph, tile in tiles.items()}
    return Icons(
        {glyph: Picture.of(sheet.subsurface(area)) for glyph, area in tiles.items()},
        {glyph: Picture.of(_lit(sheet.subsurface(area))) for glyph, area in around.items()},
    )


def _lit(picture: pygame.Surface) -> pygame.Surface:
    """Brighten a dark picture, which would be hard to recognise at a small size."""
    lit = picture.copy()
    if sum(pygame.transform.average_color(picture)[:3]) < _DARK:
        lit.blit(picture, special_flags=pygame.BLEND_RGB_ADD)
    return lit


def _still(config: Any, level: int) -> pygame.Surface:
    run = Recorder(config, level, seed=0, is_observed=False)
    while run.tick < _STILL_AFTER and not run.finished:
        run.idle()
    view: View[object] = load_view(config.game)
    return view.draw_room(run.world_view)


def _plain_map(_: Any, drawn: TextMap) -> pygame.Surface:
    """For a game whose view draws none: each glyph on a colour of its own."""
    canvas = Canvas(
        pygame.Surface((drawn.width * _PLAIN_TILE, drawn.height * _PLAIN_TILE)), _PLAIN_TILE
    )
    for (x, y), glyph in drawn:
        canvas.box(x, y, 1, 1, from_hue(ord(glyph) * 0.382, 0.6, 0.35))
        canvas.text(glyph, (x + 0.5, y + 0.5), 0.5, WHITE, CENTRE)
    return canvas.surface
