"""The sprites, the colours that mean something, and each level's theme."""

from dataclasses import dataclass
from pathlib import Path

from suave_env.app.drawing.colours import Colour
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.sprites import Sheet
from suave_env.app.formatting import in_laps
from suave_env.kit import Spot

TILE = 20
"""Pixels to one tile."""

ART_FOLDER = Path(__file__).with_name("art")
ART = Sheet(*(ART_FOLDER / f"{name}.toml" for name in ("palette", "creatures", "bosses", "things")))

PARCHMENT: Colour = (236, 226, 200)
ASH: Colour = (150, 142, 160)
SLATE: Colour = (62, 56, 80)
PANEL: Colour = (17, 13, 26)
BLOOD: Colour = (226, 58, 62)
DANGER: Colour = (255, 84, 64)
ENERGY: Colour = (63, 219, 224)
GILT: Colour = (250, 200, 90)
HEX: Colour = (255, 106, 213)
VOID: Colour = (176, 104, 255)
WEAPON_COLOURS: tuple[Colour, ...] = ((255, 226, 130), (255, 140, 46), (170, 255, 110))
WEAPON_NAMES = ("Simple shot", "Explosion shot", "Death ray")
BOSS_NAMES = {
    "emissary": "Black Sun Emissary",
    "archon": "Abyssal Archon",
    "sovereign": "Nightmare Sovereign",
}


@dataclass(frozen=True)
class Theme:
    """Stone is as it looks in full light. `key` names its paving and its sprites."""

    key: str
    name: str
    accent: Colour
    floor: Colour
    wall: Colour
    growth: Colour  # in patches on the floor
    deep: Colour  # of a chasm
    glint: Colour  # on what is in it
    ambient: Colour
    fire: Colour
    torchlight: Colour


_THEMES = (
    Theme(
        key="crypt",
        name="The Sunless Crypt",
        accent=(255, 176, 84),
        floor=(140, 120, 114),
        wall=(190, 166, 142),
        growth=(96, 112, 70),
        deep=(8, 4, 14),
        glint=(120, 56, 40),
        ambient=(68, 66, 102),
        fire=(255, 140, 40),
        torchlight=(235, 122, 46),
    ),
    Theme(
        key="abyss",
        name="The Drowned Abyss",
        accent=(96, 226, 190),
        floor=(98, 128, 132),
        wall=(140, 180, 172),
        growth=(58, 124, 92),
        deep=(10, 36, 72),
        glint=(50, 124, 170),
        ambient=(56, 76, 112),
        fire=(70, 240, 150),
        torchlight=(80, 200, 120),
    ),
    Theme(
        key="palace",
        name="The Nightmare Palace",
        accent=(238, 122, 190),
        floor=(124, 114, 146),
        wall=(206, 140, 176),
        growth=(112, 50, 76),
        deep=(14, 4, 28),
        glint=(170, 110, 220),
        ambient=(74, 64, 106),
        fire=(170, 110, 255),
        torchlight=(140, 100, 170),
    ),
)


def theme_of(level: int) -> Theme:
    return _THEMES[(level - 1) % len(_THEMES)]


def weapon_colour(weapon: int) -> Colour:
    """A weapon's colour. Weapons that a copy of the game adds reuse the colours in turn."""
    return WEAPON_COLOURS[weapon % len(WEAPON_COLOURS)]


def pixels_at(spot: Spot) -> Point:
    return spot.x * TILE, spot.y * TILE


def level_name(level: int) -> str:
    return in_laps(theme_of(level).name, level, len(_THEMES))
