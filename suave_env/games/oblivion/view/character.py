"""The character that the player creates: five parts merged into one sprite, and a weapon."""

import math
from functools import lru_cache
from typing import NamedTuple

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.colours import WHITE, Colour
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.raster import FEET, Raster, show_sprite
from suave_env.app.drawing.sprites import (
    Sprite,
    clear,
    crouching,
    facing,
    outlined,
    pointing,
    striding,
    washed,
)
from suave_env.games.oblivion.settings import Look
from suave_env.games.oblivion.view.looks import ART, weapon_look
from suave_env.games.oblivion.view.shapes import draw_shadow

PARTS: dict[str, tuple[str, ...]] = {
    "head": ("Headband", "Wizard's hat", "Horned helm", "Ranger's cap", "Crown"),
    "torso": ("Tunic", "Robe", "Plate", "Jerkin", "Harness"),
    "legs": ("Breeches", "Skirt", "Greaves", "Kilt", "Pantaloons"),
    "skin": ("Fair", "Tan", "Brown", "Ebony", "Moss"),
    "hair": ("Tousled", "Long", "Spiked", "Ponytail", "Beard"),
}
SOLES = 5
"""Pixels from the character's centre down to the feet."""

_SKINS: tuple[tuple[Colour, Colour], ...] = (
    ((228, 156, 128), (255, 216, 184)),
    ((188, 120, 72), (232, 172, 112)),
    ((132, 76, 48), (180, 116, 72)),
    ((76, 44, 40), (116, 72, 56)),
    ((72, 140, 96), (140, 204, 124)),
)
_SIZE = 16, 27
_HAIR_ROW, _FACE_ROW, _TORSO_ROW, _LEGS_ROW = 2, 6, 15, 21
_BRIM_ROW = 7
_HATS = (2, 3, 4)  # the heads that hide the hair above the brim
_STEPS_PER_SECOND = 11
_PORTRAIT = 56


class Stance(NamedTuple):
    aim: float = 0.0
    walking: bool = False
    attack: float = 1.0  # from 0, as an attack starts, to 1 at rest
    sweep: float = 2.4  # of a sword, in radians
    struck: bool = False


@lru_cache(maxsize=64)
def merged(look: Look, from_behind: bool = False) -> Sprite:
    sprite, (shade, skin) = clear(*_SIZE), _SKINS[look.skin - 1]

    def lay(name: str, row: int, cut: int = 0) -> None:
        rows = ART.frames(name)[-from_behind]
        sprite.blit(ART.paint(rows[cut:], swaps={"S": shade, "s": skin}), (0, row + cut))

    lay(f"legs_{look.legs}", _LEGS_ROW)
    lay(f"torso_{look.torso}", _TORSO_ROW)
    lay("face", _FACE_ROW)
    lay(f"hair_{look.hair}", _HAIR_ROW, _BRIM_ROW - _HAIR_ROW if look.head in _HATS else 0)
    lay(f"head_{look.head}", 0)
    return sprite


def draw_player(
    raster: Raster, at: Point, look: Look, weapon: str | None, stance: Stance, now: float
) -> None:
    left, away = math.cos(stance.aim) < 0, math.sin(stance.aim) < -0.6
    body = merged(look, away)
    if stance.walking:
        body = striding(body, int(now * _STEPS_PER_SECOND) % 4, 4)
    else:
        body = crouching(body, int(now * 1.6) % 2, 5)
    body = outlined(facing(washed(body, WHITE, 220) if stance.struck else body, left))
    if weapon and away:
        _draw_weapon(raster, at, weapon, stance)
    raster.stamp(body, (at[0], at[1] + SOLES), FEET)
    if weapon and not away:
        _draw_weapon(raster, at, weapon, stance)


def draw_fallen_player(raster: Raster, at: Point, look: Look, progress: float) -> None:
    tipped = min(1.0, progress)
    body = outlined(pointing(merged(look), -tipped * math.pi / 2))
    hop = 7 * math.sin(tipped * math.pi)
    raster.stamp(body, (at[0] - 4 * tipped, at[1] - 9 + 8 * tipped - hop))


def draw_character(
    canvas: Canvas,
    at: Point,
    look: Look,
    weapon: str | None,
    zoom: int,
    seconds: float,
    walking: bool = False,
) -> None:
    """Draw the character centred at `at`. It is about 20 by 28 pixels, of `zoom` units each."""
    portrait = Raster(clear(_PORTRAIT, _PORTRAIT), 1.0)
    centre = _PORTRAIT / 2, _PORTRAIT / 2 + _SIZE[1] // 2 - SOLES + 1
    draw_shadow(portrait, (centre[0], centre[1] + SOLES - 1), 9)
    draw_player(portrait, centre, look, weapon, Stance(walking=walking), seconds)
    show_sprite(canvas, portrait.surface, at, zoom)


def _draw_weapon(raster: Raster, at: Point, weapon: str, stance: Stance) -> None:
    """At rest a staff or a sword is tilted up, and held out to the side of the body."""
    across, fresh = math.cos(stance.aim), 1 - stance.attack
    way = math.copysign(1, across)
    shoulder = at[0] + 7 * way * math.sin(stance.aim) ** 2, at[1] - 4
    arm = stance.aim
    if weapon == "bow":
        blade, out = arm, 8 - 3 * fresh
    elif weapon == "sword" and fresh:
        arm += way * stance.sweep * (min(1.0, 2.5 * stance.attack) - 0.5)
        blade, out = arm, 10
    else:
        blade, out = arm - 0.9 * across * stance.attack**3, 8 + 4 * fresh
    sprite = pointing(ART(weapon_look(weapon), fresh > 0.3), blade, way < 0)
    raster.stamp(sprite, around(shoulder, out, arm))
