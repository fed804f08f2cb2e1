"""The island in each wave, as the void eats it: from a sunny meadow to the dark."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pygame

from suave_env.app.drawing.colours import Colour
from suave_env.app.formatting import in_laps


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
    """After the last, they come round again."""
    return _themes()[(level - 1) % len(_themes())]


def level_name(level: int) -> str:
    return in_laps(theme_of(level).name, level, len(_themes()))


def level_colour(level: int) -> Colour:
    return theme_of(level).accent


@cache
def _themes() -> list[Theme]:
    text = (Path(__file__).with_name("art") / "themes.toml").read_text(encoding="utf-8")
    themes = []
    for table in tomllib.loads(text)["waves"]:
        codes = table.pop("sky") | table.pop("land") | table.pop("things")
        table |= {name: tuple(pygame.Color(code))[:3] for name, code in codes.items()}
        themes.append(Theme(**table))
    return themes
