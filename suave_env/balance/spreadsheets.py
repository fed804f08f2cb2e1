"""Finding a row of `episodes.csv`, also after a spreadsheet has saved the file in its own way."""

import csv
import re
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from suave_env.engine.errors import shown
from suave_env.engine.text import folded, read_lines

_DELIMITERS = ",;\t|"
_MOST_LINES_ABOVE = 50
_SURELY_EXACT = 10**6  # a spreadsheet may show a larger number rounded
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.'\u2019\s])\d{3}(\1\d{3})*(?:(?!\1)[.,]0+)?")


def find_row(table: Path, number: int, columns: Collection[str]) -> tuple[int, dict[str, str]]:
    """The line on which the column `row` is `number`, and its cells in `columns`."""
    with closing(read_lines(table)) as lines:
        above, delimiter, header = _header(lines, ["row", *columns])
        reader, place, doubt = csv.reader(lines, delimiter=delimiter), header.index("row"), None
        for cells in reader:
            cell, line = "".join(cells[place : place + 1]).strip(), above + reader.line_num
            # Only beside commas is the point surely the decimal mark.
            if delimiter != "," and re.fullmatch(r"[1-9]\d{0,2}[.,]000", cell):
                if number in (int(cell[:-4]), int(cell[:-4]) * 1000):
                    doubt = f"line {line}: row {shown(cell)} may be {cell[:-4]} or {cell[:-4]}000"
            elif as_whole(cell) == number:
                if len(cells) > len(header) and any(cells[len(header) :]):
                    raise ValueError(f"line {line} has more cells than there are columns")
                row = dict(zip(header, cells, strict=False))
                return line, {name: row.get(name, "").strip() for name in columns}
    if doubt:
        raise ValueError(f"{doubt}; save that column as plain whole numbers")
    raise ValueError(f"it has no row {number}; see its column `row`")


def as_whole(cell: str) -> Any:
    """A seed that a spreadsheet has rounded to 1E+07 stays text, and so is refused."""
    if plain := re.fullmatch(r"(\d{1,20})(\.0*|,0{1,2})?", cell):
        return int(plain[1])
    if grouped := _GROUPED.fullmatch(cell[:40]):
        return int(re.match(r"\d+", cell.replace(grouped[1], ""))[0])  # type: ignore[index]
    return as_number(cell)


def as_number(cell: str) -> Any:
    """A share or a time, with either decimal mark. Anything else stays text."""
    with suppress(ValueError):
        number = float(cell.removesuffix("%").replace(",", "."))
        if number < _SURELY_EXACT:
            return float(f"{number / 100:.15g}") if cell.endswith("%") else number
    return cell or None


def _header(lines: Iterator[str], needed: list[str]) -> tuple[int, str, list[str]]:
    """Its line number, its delimiter and its names. A title or `sep=;` may stand above it."""
    best: list[str] = []
    for number, line in enumerate(islice(lines, _MOST_LINES_ABOVE), start=1):
        delimiter = max(_DELIMITERS, key=line.count)
        names = [folded(name) for name in next(csv.reader([line], delimiter=delimiter), [])]
        if all(names.count(name) == 1 for name in needed):
            return number, delimiter, names
        best = max(best, names, key=lambda each: len(set(needed).intersection(each)))
    odd = next(name for name in needed if best.count(name) != 1)
    raise ValueError(f"its first line must name the column {odd!r} once")
