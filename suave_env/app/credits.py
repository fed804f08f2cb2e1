"""The package's CREDITS file: groups parted by blank lines, each a heading and then its names."""

from functools import cache
from pathlib import Path
from typing import NamedTuple


class Group(NamedTuple):
    heading: str
    names: list[str]


@cache
def read_credits() -> list[Group]:
    """The project comes first, and then its libraries."""
    text = (Path(__file__).parents[1] / "CREDITS").read_text(encoding="utf-8")
    groups = ([line.strip() for line in part.splitlines()] for part in text.strip().split("\n\n"))
    return [Group(heading, names) for heading, *names in groups]
