"""Text maps, whose errors have a line and a column, and the config of a game that uses them.

A loaded config holds every map's text, so a replay or a study needs none of the files.
"""

import re
from collections.abc import Collection, Container, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from string import ascii_lowercase
from typing import Annotated, Any, ClassVar

from pydantic import Field, PlainSerializer, PlainValidator

from suave_env.engine.config.layers import Tree
from suave_env.engine.config.schema import BaseLevel, GameConfig, L
from suave_env.engine.config.sections import ConfigKeyError, Key, index_in
from suave_env.engine.config.values import Name, NotAllowedError, Table
from suave_env.engine.errors import legible, likely_cause
from suave_env.engine.text import MB, read_text

ColumnRow = tuple[int, int]
"""A tile's place in a map, from 0."""

MAX_MAPS = 600
MAX_MAP_SIDE = 64
"""The most rows, and the most columns, that a `TextMap` may have."""

_COMMENT = ";"
_MOST_READ = 2 * MB
_LONGEST_PATH = 400

MAX_TILES = 1_000_000


class MapError(ConfigKeyError):
    """A problem in a text map. Make one with `TextMap.error`, which adds the line and column."""

    spot: ColumnRow | None
    """The `(column, row)` of the problem, or None if it concerns the whole map."""
    what: str
    """The problem, without the file, line and column."""


class _FileText(str):
    path = ""


@dataclass(frozen=True)
class TextMap:
    """A map drawn as text, with one character (a glyph) for each tile.

    Columns and rows count from 0 at the top left. Iterating over the map gives `((column, row),
    glyph)` for each tile.
    """

    rows: tuple[str, ...]
    """The rows from top to bottom. All have the same length."""
    file: str = field(compare=False)
    """The file that the map was read from, or "" if it was written in the config."""
    starts: tuple[ColumnRow, ...] = field(compare=False)
    """The column and line of the source text at which each row starts, counted from 1."""

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.rows[0])

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.rows)

    def __str__(self) -> str:
        return "".join(f"{row}\n" for row in self.rows)

    def __iter__(self) -> Iterator[tuple[ColumnRow, str]]:
        for row, glyphs in enumerate(self.rows):
            for column, glyph in enumerate(glyphs):
                yield (column, row), glyph

    def find(self, glyphs: Collection[str]) -> list[ColumnRow]:
        """Return the `(column, row)` of every tile that has one of these glyphs, row by row."""
        return [
            (column, row)
            for row, line in enumerate(self.rows)
            if not set(line).isdisjoint(glyphs)
            for column, glyph in enumerate(line)
            if glyph in glyphs
        ]

    def reached_from(self, start: ColumnRow, blocked_by: Container[str]) -> set[ColumnRow]:
        """Return the tiles that straight steps reach from `start` without entering `blocked_by`."""
        unseen = {spot for spot, glyph in self if glyph not in blocked_by} - {start}
        reached = [start]
        for x, y in reached:
            for spot in unseen.intersection([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]):
                unseen.remove(spot)
                reached.append(spot)
        return set(reached)

    def error(self, key: Key, problem: str, spot: ColumnRow | None = None) -> MapError:
        """Return a `MapError` whose message names the map's file, line and column.

        Args:
            key: The map's key in the config, such as `("maps", "cave")`.
            problem: What is wrong.
            spot: The `(column, row)` at fault, if there is one.
        """
        place = [self.file] if self.file else []
        if spot is not None:
            column, line = self.starts[spot[1]]
            within = "" if self.file else " of the map"
            place.append(f"line {line}, column {column + spot[0]}{within}")
        error = MapError(key, f"{', '.join(place)}: {problem}" if place else problem)
        error.spot, error.what = spot, problem
        return error


@lru_cache(maxsize=256)
def parse_map(text: str, file: str = "") -> TextMap:
    """Parse a map's text, ignoring blank lines, comments, and the space around each row."""
    rows, starts = [], []
    for number, line in enumerate(text.replace("\r\n", "\n").split("\n"), start=1):
        if row := line.partition(_COMMENT)[0].strip():
            rows.append(row)
            starts.append((line.index(row) + 1, number))
    parsed = TextMap(tuple(rows), file, tuple(starts))
    if not rows:
        raise parsed.error((), "the map is empty")
    lengths = [len(row) for row in rows[: MAX_MAP_SIDE + 1]]
    if max(len(rows), *lengths) > MAX_MAP_SIDE:
        wide = next((nth for nth, length in enumerate(lengths) if length > MAX_MAP_SIDE), None)
        problem = f"the map is larger than the limit of {MAX_MAP_SIDE} by {MAX_MAP_SIDE} tiles"
        raise parsed.error((), problem, (0, MAX_MAP_SIDE) if wide is None else (MAX_MAP_SIDE, wide))
    for index, row in enumerate(rows):
        if gap := re.search(r"\s", row):
            what = "a tab" if gap[0] == "\t" else "a space"
            raise parsed.error((), f"{what} inside a row is no tile", (gap.start(), index))
    usual = max(lengths, key=lengths.count)
    for index, length in enumerate(lengths):
        if length != usual:
            problem = f"this row has {length} tiles, and the others have {usual}"
            raise parsed.error((), problem, (min(length, usual), index))
    return parsed


def _check_map(value: Any) -> TextMap:
    if isinstance(value, TextMap):
        return value
    if not isinstance(value, str):
        raise NotAllowedError("a map of several lines, or the path of its file")
    return parse_map(str(value), getattr(value, "path", ""))


Map = Annotated[TextMap, PlainValidator(_check_map), PlainSerializer(str, return_type=str)]


def read_map_files(tree: Tree, folder: Path | None) -> None:
    """Replace each path in a `maps` table with the text of that file. Paths start at `folder`.

    A pack has no folder, since it may come from a stranger.
    """
    length = 0
    for table, key in _paths(tree):
        if folder is None:
            raise ConfigKeyError(key, "a pack reads no other file; draw the map here")
        table[key[-1]] = text = _read(folder / str(table[key[-1]]).strip(), key)
        length += len(text)
        if length > _MOST_READ:
            raise ConfigKeyError(
                key, f"the map files exceed the limit of {_MOST_READ // MB} MB in all"
            )


def _paths(tree: Tree, at: tuple[str, ...] = ()) -> Iterator[tuple[Tree, tuple[str, ...]]]:
    """Each key that names a map's file, with the table that it is in."""
    if at[-1:] == ("maps",) and len(tree) > MAX_MAPS:
        raise ConfigKeyError(at, f"{len(tree)} maps; the limit is {MAX_MAPS}")
    for name, value in tree.items():
        if isinstance(value, dict):
            yield from _paths(value, (*at, name))
        elif at[-1:] == ("maps",) and isinstance(value, str | Path) and _is_path(str(value)):
            yield tree, (*at, name)


def _is_path(text: str) -> bool:
    """Whether a value names a file. TOML reads a line break into a path like "maps\\new.txt"."""
    return "\n" not in text or (text.lower().endswith((".txt", ".map")) and _COMMENT not in text)


def _read(path: Path, key: Key) -> _FileText:
    name = legible(str(path), _LONGEST_PATH)
    try:
        text = _FileText(read_text(path) + "\n")
    except OSError as error:
        slip = likely_cause(repr(path.name))
        raise ConfigKeyError(key, f"{name} cannot be read: {error.strerror}{slip}") from None
    except ValueError as error:
        raise ConfigKeyError(key, f"{name}: {error}") from None
    text.path = name
    return text


class MappedConfig(GameConfig[L]):
    """The base class for the config of a game with text maps. Use it in place of `GameConfig`.

    It adds the tables `maps` and `legend`.
    """

    map_keys: ClassVar[set[str]] = {"legend", "maps"}
    """A level that overrides one of these has every map checked again."""

    legend: Table[Name, Name]
    """Maps each lower-case letter that a map may use to the name of a kind."""
    maps: Annotated[Table[Name, Map], Field(max_length=MAX_MAPS)]
    """The maps by name. A user writes each as text of several lines, or as a file's path."""

    def check_size(self) -> None:
        super().check_size()
        rounds = 1 + sum(map(self._rereads_maps, self.levels.values()))
        tiles = sum(drawn.width * drawn.height for drawn in self.maps.values())
        drawn_in_levels = sum(
            len(value)
            for level in self.levels.values()
            for key, value in level.overrides.items()
            if key.startswith("maps.") and isinstance(value, str)
        )
        if rounds * tiles + drawn_in_levels > MAX_TILES:
            raise ConfigKeyError(
                ("levels",),
                f"the maps come to more than the limit of {MAX_TILES:,} tiles, since each level "
                f"that overrides {', '.join(sorted(self.map_keys))} counts them all again",
            )

    def to_dict(self) -> Tree:
        tree = super().to_dict()
        drawings = {table: tree.pop(table) for table in ("legend", "maps")}
        return tree | drawings  # last, since they are long

    def errors_in(self, drawn: TextMap) -> Iterator[MapError]:
        """Override this to yield each problem in a map. The editor marks them as the user draws."""
        return iter(())

    def check_legend(self, kinds: Collection[str], one: str) -> None:
        """Raise `ConfigKeyError` unless each key of `legend` is a letter that names a kind.

        Args:
            kinds: The valid names.
            one: What the message calls one of them, such as "an enemy".
        """
        for letter, name in self.legend.items():
            if len(letter) != 1 or letter not in ascii_lowercase:
                raise ConfigKeyError(("legend", letter), f"{one}'s glyph is one letter, a to z")
            index_in(kinds, name, ("legend", letter))

    def _rereads_maps(self, level: BaseLevel) -> bool:
        return any(self.map_keys.intersection(key.split(".")) for key in level.overrides)
