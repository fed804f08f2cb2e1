"""What sets each region apart, as `regions.toml` gives it, and the colours that all share."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from suave_env.app.drawing.colours import Colour, from_hex
from suave_env.app.drawing.raster import SCREEN
from suave_env.app.drawing.sprites import read_tables

TILE = 24
SCREEN_WIDTH, SCREEN_HEIGHT = SCREEN

Ramp = tuple[Colour, ...]
"""From dark to light."""


def ramp(codes: str) -> Ramp:
    """From hex codes parted by spaces."""
    return tuple(map(from_hex, codes.split()))


BRASS = ramp("2e1c18 74482a b8842e e8bc54 fff0b0")
IRON = ramp("14121f 2e3044 525a72 8690a8 d4dcec")
TEAL = ramp("0c2e38 14707a 22b8ac 74f0d4 e4fff4")
MAGENTA = ramp("2a0c34 6a1868 b82a9c f464d0 ffd4f4")
AMBER = ramp("40140c a03c10 f07818 ffb83c fff4c0")
"""Of a switch, its doors and the cable between them, and of no other fixture."""


@dataclass(frozen=True)
class Weather:
    colours: Ramp
    drift: tuple[float, float]
    count: int


@dataclass(frozen=True, eq=False)
class Region:
    key: str
    name: str
    accent: Colour
    stone: tuple[int, int, float]
    rock: Ramp
    deep: Colour
    crust: Ramp
    thickness: tuple[int, int]
    wall: Ramp
    timber: Ramp
    growth: Ramp
    standing: tuple[str, ...]
    hanging: tuple[str, ...]
    buried: tuple[str, ...]
    post: int
    hazard: str
    hazard_name: str
    weather: Weather

    @property
    def is_built(self) -> bool:
        return self.stone[2] == 0


def region_of(level: int) -> Region:
    """Levels past the last region go through them again."""
    return _regions()[(level - 1) % len(_regions())]


@cache
def _regions() -> list[Region]:
    tables = read_tables(Path(__file__).with_name("regions.toml"))
    return [Region(key, **_read(table)) for key, table in tables.items()]


def _read(value: Any) -> Any:
    if isinstance(value, dict):
        fields = {key: _read(each) for key, each in value.items()}
        return Weather(**fields) if "drift" in fields else fields
    if isinstance(value, list):
        return tuple(map(_read, value))
    return from_hex(value) if str(value).startswith("#") else value
