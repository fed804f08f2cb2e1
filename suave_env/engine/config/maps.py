"""Text maps in a config. An entry of `[maps]` is the map itself, or the path of its file.

A loaded config holds every map's text, so a replay or a study needs none of the files.
"""

from collections.abc import Collection, Container, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from string import ascii_lowercase
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from suave_env.engine.config.layers import Tree
from suave_env.engine.config.sections import Key, KeyFaultError, index_in
from suave_env.engine.config.values import NotAllowedError
from suave_env.engine.text import read_text
from suave_env.engine.tiles import MAX_SIDE

Spot = tuple[int, int]
"""A column and a row, from 0."""

_COMMENT = ";"


class _FileText(str):
    path = ""


@dataclass(frozen=True)
class TextMap:
    """Rows of one length, and where they were written."""

    rows: tuple[str, ...]
    file: str = field(compare=False)
    starts: tuple[Spot, ...] = field(compare=False)
    """The column and line at which each row starts, from 1."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __str__(self) -> str:
        return "".join(f"{row}\n" for row in self.rows)

    def __iter__(self) -> Iterator[tuple[Spot, str]]:
        for row, glyphs in enumerate(self.rows):
            for column, glyph in enumerate(glyphs):
                yield (column, row), glyph

    def find(self, glyphs: Container[str]) -> list[Spot]:
        return [spot for spot, glyph in self if glyph in glyphs]

    def reached_from(self, start: Spot, blocked_by: Container[str]) -> set[Spot]:
        unseen = {spot for spot, glyph in self if glyph not in blocked_by} - {start}
        reached = [start]
        for x, y in reached:
            for spot in unseen.intersection([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]):
                unseen.remove(spot)
                reached.append(spot)
        return set(reached)

    def fault(self, key: Key, problem: str, spot: Spot | None = None) -> KeyFaultError:
        place = [self.file] if self.file else []
        if spot is not None:
            column, line = self.starts[spot[1]]
            within = "" if self.file else " of the map"
            place.append(f"line {line}, column {column + spot[0]}{within}")
        return KeyFaultError(key, f"{', '.join(place)}: {problem}" if place else problem)


@lru_cache(maxsize=256)
def _parse(text: str, file: str) -> TextMap:
    """Blank lines, comments, and the space around a row are no part of the map."""
    rows, starts = [], []
    for number, line in enumerate(text.replace("\r\n", "\n").split("\n"), start=1):
        if row := line.partition(_COMMENT)[0].strip():
            rows.append(row)
            starts.append((line.index(row) + 1, number))
    parsed = TextMap(tuple(rows), file, tuple(starts))
    if not rows:
        raise parsed.fault((), "the map is empty")
    lengths = [len(row) for row in rows[: MAX_SIDE + 1]]
    if max(len(rows), *lengths) > MAX_SIDE:
        wide = next((nth for nth, length in enumerate(lengths) if length > MAX_SIDE), None)
        problem = f"the map is larger than the limit of {MAX_SIDE} by {MAX_SIDE} tiles"
        raise parsed.fault((), problem, (0, MAX_SIDE) if wide is None else (MAX_SIDE, wide))
    usual = max(lengths, key=lengths.count)
    for index, length in enumerate(lengths):
        if length != usual:
            problem = f"this row has {length} tiles, and the others have {usual}"
            raise parsed.fault((), problem, (min(length, usual), index))
    return parsed


def _check_map(value: Any) -> TextMap:
    if isinstance(value, TextMap):
        return value
    if not isinstance(value, str):
        raise NotAllowedError("a map of several lines, or the path of its file")
    return _parse(str(value), getattr(value, "path", ""))


Map = Annotated[TextMap, PlainValidator(_check_map), PlainSerializer(str, return_type=str)]


def check_legend(legend: Mapping[str, str], kinds: Collection[str], one: str) -> None:
    """Each letter must stand for one of the kinds. `one` is what the game calls one of them."""
    for letter, name in legend.items():
        if len(letter) != 1 or letter not in ascii_lowercase:
            raise KeyFaultError(("legend", letter), f"{one}'s glyph is one letter, a to z")
        index_in(kinds, name, ("legend", letter))


def read_map_files(tree: Tree, folder: Path, at: Key = ()) -> None:
    """Replace each path in a `maps` table with the text of that file. Paths start at `folder`."""
    for name, value in tree.items():
        if isinstance(value, dict):
            read_map_files(value, folder, (*at, name))
        elif at[-1:] == ("maps",) and isinstance(value, str | Path) and "\n" not in str(value):
            tree[name] = _read(folder / value, (*at, name))


def _read(path: Path, key: Key) -> _FileText:
    try:
        text = _FileText(read_text(path) + "\n")
    except OSError as fault:
        raise KeyFaultError(key, f"{path} cannot be read: {fault.strerror}") from None
    except ValueError as fault:
        raise KeyFaultError(key, f"{path}: {fault}") from None
    text.path = str(path)
    return text
