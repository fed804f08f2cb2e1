"""The sprites, the scale, the colours that mean something, and each wave's theme."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from suave_env.app.drawing.colours import Colour, from_hex
from suave_env.app.drawing.sprites import Sheet, read_tables
from suave_env.app.formatting import in_laps
from suave_env.games.oblivion import arena

UNIT = 6
"""Pixels to one unit of the arena."""

TILE = round(arena.TILE * UNIT)
ARENA = arena.COLUMNS * TILE, arena.ROWS * TILE
ARENA_AT = 8, 17

_ART_FOLDER = Path(__file__).with_name("art")
_FILES = ("palette", "player", "enemies", "icons", "plants")
ART = Sheet(*(_ART_FOLDER / f"{name}.toml" for name in _FILES))

NIGHT: Colour = (28, 16, 48)
PLATE: Colour = (44, 36, 88)
PLATE_EDGE: Colour = (104, 96, 168)
CREAM: Colour = (255, 246, 220)
MIST: Colour = (176, 172, 216)
SUN: Colour = (255, 208, 64)
DANGER: Colour = (255, 48, 64)
HEALTH: Colour = (244, 72, 88)
ENERGY: Colour = (64, 160, 255)
ROYAL: Colour = (48, 104, 224)
LIFE: Colour = (144, 244, 96)
AQUA: Colour = (128, 248, 240)
VOID: Colour = (136, 68, 224)
RIFT: Colour = (255, 80, 200)
WRATH: Colour = (255, 88, 48)
ABILITY_COLOURS: dict[str, Colour] = {
    "blink": (200, 144, 255),
    "blast": (255, 168, 56),
    "shield": (136, 208, 255),
    "heal": LIFE,
}
UPGRADE_COLOURS: dict[str, Colour] = {
    "fork": AQUA,
    "echo": (200, 144, 255),
    "seek": LIFE,
    "smite": SUN,
    "burn": (255, 140, 56),
    "frost": (168, 224, 255),
    "burst": (255, 168, 232),
    "chain": (112, 176, 255),
}


def weapon_look(weapon: str) -> str:
    """A weapon that a copy of this game has added looks and sounds like magic."""
    return weapon if weapon in ("sword", "bow") else "magic"


@dataclass(frozen=True)
class Theme:
    """`art/themes.toml` says what each field means."""

    name: str
    decay: float
    tree: str
    weather: str
    accent: Colour
    zenith: Colour
    horizon: Colour
    cloud: Colour
    turf: Colour
    shade: Colour
    earth: Colour
    stone: Colour
    leaf: Colour
    bloom: Colour


def theme_of(level: int) -> Theme:
    """A wave's theme. After the last theme, they repeat."""
    return _themes()[(level - 1) % len(_themes())]


def level_name(level: int) -> str:
    return in_laps(theme_of(level).name, level, len(_themes()))


@cache
def _themes() -> list[Theme]:
    themes = []
    for table in read_tables(_ART_FOLDER / "themes.toml")["waves"]:
        codes = table["sky"] | table["land"] | table["things"]
        fields = {name: value for name, value in table.items() if not isinstance(value, dict)}
        fields |= {name: from_hex(code) for name, code in codes.items()}
        themes.append(Theme(**fields))
    return themes
