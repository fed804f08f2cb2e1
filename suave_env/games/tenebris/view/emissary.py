"""The Black Sun Emissary, a figure made of characters."""

import math
import random
import tomllib
from functools import cache

import pygame

from suave_env.app.drawing.colours import BLACK, WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.raster import CORNER, SMALL, Raster, pixel_text
from suave_env.app.drawing.sprites import Sprite, clear
from suave_env.games.tenebris.view.looks import ART_FOLDER, DANGER, GILT, VOID

CELL = (6, 8)
_COLUMNS, _ROWS = 100, 18
SIZE = (_COLUMNS * CELL[0], _ROWS * CELL[1])

_BONE: Colour = (240, 228, 200)
_FIRE: Colour = (255, 140, 40)
_INKS: dict[str, Colour] = {
    "@": _BONE,
    "#": (196, 176, 150),
    "V": WHITE,
    "A": WHITE,
    "$": GILT,
    "^": GILT,
    "*": DANGER,
    "&": (160, 96, 235),
    "%": (98, 56, 160),
    ":": (98, 56, 160),
    ".": (98, 56, 160),
}
_MIRRORED = str.maketrans("/\\()<>", "\\/)(><")
_SHIMMER = {"%": "%%%%%x=", "&": "&&&&&8", ":": "::;", "0": "0O@"}
_FRAMES = 6
_SUN_RADIUS = 92


def draw_emissary(
    raster: Raster,
    hem: Point,
    now: float,
    *,
    charge: float = 0.0,
    enraged: bool = False,
    struck: bool = False,
) -> None:
    """`hem` is the middle of its lower edge. Its hands rise with `charge`, from 0 to 1."""
    x, y, frame = hem[0] - SIZE[0] / 2, hem[1] - SIZE[1], int(now * 7) % _FRAMES
    breath = math.sin(now * 1.3)
    raster.glow((hem[0], y + 64), 150, dim(DANGER if enraged else _FIRE, 0.3))
    raster.stamp(_sun(frame, enraged), (x, y), CORNER)
    lifts = {"wing": 2 * breath, "robe": 0, "head": 2 - 2 * breath, "hand": 26 * charge - breath}
    for name, lift in lifts.items():
        part, (left, top) = _cropped(name, frame, enraged, struck and name != "wing")
        raster.stamp(part, (x + left, y + top - lift), CORNER)
    for side in (-1, 1):
        eye = hem[0] + side * 35, y + 72 - lifts["head"]
        raster.glow(eye, 20 + 4 * round(3 * charge), dim(DANGER, 0.6))
        if charge:
            palm = hem[0] + side * 195, y + 100 - lifts["hand"]
            raster.glow(palm, 20 + 8 * round(4 * charge), VOID)


@cache
def whole_emissary() -> Sprite:
    figure = clear(*SIZE)
    for name in _parts():
        figure.blit(*_cropped(name, 0, True, False))
    return figure


@cache
def _parts() -> dict[str, list[tuple[int, int, str]]]:
    """The column, row and character of each cell of each part's left half."""
    tables = tomllib.loads((ART_FOLDER / "emissary.toml").read_text(encoding="utf-8"))
    return {
        name: [
            (part["column"] + x, part["row"] + y, character)
            for y, line in enumerate(part["rows"].splitlines())
            for x, character in enumerate(line)
            if character != " "
        ]
        for name, part in tables.items()
    }


@cache
def _cropped(name: str, frame: int, enraged: bool, struck: bool) -> tuple[Sprite, tuple[int, int]]:
    layer, chance = clear(*SIZE), random.Random(frame)
    for column, row, character in _parts()[name]:
        ink = _ink(name, character, enraged, struck)
        for x, each in (
            (column, character),
            (_COLUMNS - 1 - column, character.translate(_MIRRORED)),
        ):
            layer.blit(
                _cell(chance.choice(_SHIMMER.get(each, each)), ink), (x * CELL[0], row * CELL[1])
            )
    box = layer.get_bounding_rect()
    return layer.subsurface(box).copy(), box.topleft


def _ink(part: str, character: str, enraged: bool, struck: bool) -> Colour:
    if character == "0":
        return (255, 240, 150) if enraged else DANGER
    ink = _INKS.get(character, _BONE if part in ("head", "hand") else (205, 160, 255))
    if enraged and character in "&%:.":
        ink = (min(255, ink[2] + 10), ink[1] * 2 // 3, ink[0] // 2)
    return mix(ink, WHITE, 0.5) if struck else ink


@cache
def _cell(character: str, ink: Colour) -> Sprite:
    cell = clear(*CELL)
    if character not in ".:;^":
        cell.fill(BLACK if character == "`" else dim(ink, 0.36 if character in "@#0O$" else 0.2))
    if character != "`":
        glyph = pixel_text(character, SMALL, ink)
        cell.blit(glyph, ((CELL[0] - glyph.width) // 2, 0))
    return cell


@cache
def _sun(frame: int, enraged: bool) -> Sprite:
    """A black disc behind its head, in a corona of characters."""
    layer, middle = clear(*SIZE), (SIZE[0] / 2, 68)
    fire, turn = DANGER if enraged else _FIRE, math.tau * frame / _FRAMES
    pygame.draw.circle(layer, BLACK, middle, _SUN_RADIUS + 3)
    for column in range(18, _COLUMNS - 18):
        for row in range(_ROWS - 4):
            dx, dy = (column + 0.5) * CELL[0] - middle[0], (row + 0.5) * CELL[1] - middle[1]
            angle, out = math.atan2(dy, abs(dx)), math.hypot(dx, dy) - _SUN_RADIUS
            flare = 52 + 20 * math.sin(angle * 15) + 9 * math.sin(angle * 7 + turn)
            if 0 <= out < flare:
                step = int(6 * out / flare)
                ink = dim(mix((255, 240, 170), fire, step / 2), 1.25 - step / 7)
                layer.blit(_cell("@*+=:."[step], ink), (column * CELL[0], row * CELL[1]))
    return layer
