"""Drawing the three bosses."""

import math
import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import pygame

from suave_env.app.drawing.colours import BLACK, WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point, around, bearing
from suave_env.app.drawing.raster import CORNER, FEET, SMALL, Raster, pixel_text
from suave_env.app.drawing.sprites import (
    INK,
    Sprite,
    clear,
    outlined,
    read_tables,
    silhouette,
    washed,
)
from suave_env.games.tenebris.terrain import Room
from suave_env.games.tenebris.view.ground import shadow
from suave_env.games.tenebris.view.looks import ART, ART_FOLDER, DANGER, ENERGY, GILT, HEX, VOID
from suave_env.games.tenebris.world import Enemy

_CALM: dict[str, Colour] = {"q": (14, 52, 66), "c": (26, 106, 118), "z": (43, 154, 150)}
_RAGING: dict[str, Colour] = {
    "q": (60, 12, 34),
    "c": (128, 26, 50),
    "z": (196, 52, 58),
    "C": (255, 132, 80),
    "a": (255, 230, 160),
}
_ARMS, _JOINTS = 8, 13
_SHIELD = 43

RADIUS_AS_DRAWN = {Room.EMISSARY: 3.5, Room.ARCHON: 1.3, Room.DUEL: 0.8}
_AS_DRAWN = 1.0, 1.0
_FIGURE = pygame.Rect(-320, -200, 640, 400)  # around its middle, with room for its glow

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


def draw_archon(
    raster: Raster,
    at: Point,
    toward: float,
    now: float,
    *,
    shielded: bool = False,
    struck: bool = False,
) -> None:
    x, y = at[0], at[1] - 6 + round(2 * math.sin(now * 1.8))
    raster.glow((x, y), 64, dim(ENERGY, 0.2) if shielded else dim(DANGER, 0.35))
    for arm in range(_ARMS):
        _draw_arm(raster, (x, y + 9), arm, _CALM if shielded else _RAGING, now * (5 - 3 * shielded))
    body = archon_body(not shielded)
    raster.stamp(washed(body, WHITE, 170) if struck and not shielded else body, (x, y))
    iris = x + 4 * math.cos(toward), y + 1 + 1.4 * math.sin(toward)
    raster.disc(iris, 4, dim(GILT, 0.9) if shielded else DANGER)
    raster.fill(iris[0] - 1, iris[1] - 3, 2, 6, INK)
    if shielded:
        raster.stamp(_shield(int(now * 10) % 12, struck), (at[0], at[1] - 2))


@cache
def archon_body(raging: bool) -> Sprite:
    return outlined(ART.paint(ART.frames("archon")[0], True, _RAGING if raging else None))


def draw_bulb(raster: Raster, at: Point, now: float, *, struck: bool = False) -> None:
    body = ART("bulb", now * 2.5)
    raster.stamp(shadow(30), (at[0], at[1] + 10))
    raster.stamp(silhouette(body, WHITE) if struck else body, (at[0], at[1] + 13), FEET)
    raster.glow((at[0], at[1] - 2), 22 + 3 * (int(now * 2.5) % 2), dim(HEX, 0.22))


def draw_tether(raster: Raster, bulb: Point, archon: Point, now: float) -> None:
    """A stream from a bulb to the shield that it feeds."""
    angle = bearing(bulb, archon)
    for out in range(12, round(math.dist(bulb, archon)) - _SHIELD, 3):
        sway = 3 * math.sin(out / 9 - now * 5)
        x, y = around(around(bulb, out, angle), sway, angle + math.pi / 2)
        raster.fill(x, y, 2, 1, dim(ENERGY, 0.65 + 0.35 * math.sin(out / 14 - now * 9)))


def draw_sovereign(
    raster: Raster, at: Point, now: float, *, real: bool, struck: bool = False, warded: bool = False
) -> None:
    """Draw the Sovereign, or a clone, which differs only in casting no shadow."""
    x, y = at
    if real:
        raster.stamp(_cast_shadow(), (x, y + 13), (0.3, 0.0))
    y += round(2 * math.sin(now * 2.2))
    for shard in range(7):
        spot = around((x, y - 19), 19, now * 0.9 + shard * math.tau / 7)
        raster.fill(spot[0] - 1, spot[1] - 1, 2, 2, mix(VOID, WHITE, shard % 2 * 0.5))
    body = _hem_stirred(int(now * 6) % 6)
    raster.stamp(washed(body, WHITE, 190) if struck else body, (x, y + 14), FEET)
    raster.glow((x, y - 18), 10, dim(HEX, 0.25))
    if warded:
        raster.stamp(_shield(int(now * 8) % 12, struck), (x, y - 8))


def draw_storm_eye(raster: Raster, at: Point, now: float, *, next_to_fire: bool) -> None:
    raster.glow(at, 28 if next_to_fire else 20, dim(HEX, 0.5 if next_to_fire else 0.25))
    raster.stamp(ART("storm_eye", next_to_fire), (at[0], at[1] + 2 * math.sin(now * 3 + at[0])))


def _draw_arm(raster: Raster, root: Point, arm: int, hide: dict[str, Colour], phase: float) -> None:
    spread = arm / (_ARMS - 1) * 2 - 1
    at, angle, joints = (root[0] + 13 * spread, root[1]), math.pi / 2 - 1.35 * spread, []
    for joint in range(_JOINTS):
        angle += 0.26 * math.sin(phase + arm * 1.9 - joint * 0.55) - 0.05 * spread
        at = around(at, 2.6, angle)
        joints.append((at, 4.4 - joint * 0.26))
    for colour, grown, lift in ((INK, 1, 0), (hide["c"], 0, 0), (hide["z"], -1.5, 1)):
        for (x, y), radius in joints:
            raster.disc((x, y - lift), radius + grown, colour)


@cache
def _shield(frame: int, struck: bool) -> Sprite:
    side, middle = 2 * _SHIELD + 4, (_SHIELD + 2, _SHIELD + 2)
    bubble, colour = clear(side, side), WHITE if struck else mix(ENERGY, WHITE, 0.35)
    for width, alpha in ((0, 22), (7, 50), (3, 100), (1, 230)):
        pygame.draw.circle(bubble, (*colour, alpha), middle, _SHIELD, width)
    corners = [around(middle, _SHIELD - 1, math.tau * (i + frame / 12) / 9) for i in range(9)]
    pygame.draw.polygon(bubble, (*colour, 130), corners, 1)
    for corner in corners:
        pygame.draw.circle(bubble, WHITE, corner, 2)
    return bubble


@cache
def _hem_stirred(frame: int) -> Sprite:
    body = ART("sovereign")
    stirred = clear(body.width + 4, body.height)
    for row in range(body.height):
        sway = math.sin(math.tau * frame / 6 - row / 3) * max(0, row - 28) / 8
        stirred.blit(body, (2 + round(sway), row), (0, row, body.width, 1))
    return stirred


@cache
def _cast_shadow() -> Sprite:
    """The Sovereign's shadow: its own shape, slanting across the floor."""
    shape = silhouette(ART("sovereign"), INK, 215)
    height = shape.height * 2 // 3
    flat = pygame.transform.scale(pygame.transform.flip(shape, False, True), (shape.width, height))
    slanted = clear(shape.width + height, height)
    for row in range(height):
        slanted.blit(flat, (row * 3 // 4, row), (0, row, shape.width, 1))
    return slanted


def zoom_of(boss: Enemy, room: Room) -> Point:
    """How much to enlarge a boss's art, across and down. The Emissary keeps its lair's width."""
    zoom = boss.radius / RADIUS_AS_DRAWN.get(room, RADIUS_AS_DRAWN[Room.DUEL])
    return 1.0 if room is Room.EMISSARY else zoom, zoom


@contextmanager
def resized(raster: Raster, at: Point, zoom: Point) -> Iterator[Raster]:
    """Yield a raster whose drawing is then enlarged by `zoom` around `at`."""
    if zoom == _AS_DRAWN:
        yield raster
        return
    (x, y), (width, height), (across, down) = raster.pixel(*at), raster.surface.size, zoom
    seen = _FIGURE.clip(-x / across - 1, -y / down - 1, width / across + 3, height / down + 3)
    layer = clear(*seen.size)
    layer.fill((0, 0, 0, 1))  # where it is quite clear, a sprite's clear edge would wipe out a glow
    yield Raster(layer, 1.0, -seen.x - at[0], -seen.y - at[1])
    # A glow adds colour and no alpha, which is just how a premultiplied surface holds light.
    raster.surface.blit(
        pygame.transform.scale_by(layer, zoom),
        (x + seen.x * across, y + seen.y * down),
        special_flags=pygame.BLEND_PREMULTIPLIED,
    )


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
    return {
        name: [
            (part["column"] + x, part["row"] + y, character)
            for y, line in enumerate(part["rows"].splitlines())
            for x, character in enumerate(line)
            if character != " "
        ]
        for name, part in read_tables(ART_FOLDER / "emissary.toml").items()
    }


@cache
def _cropped(name: str, frame: int, enraged: bool, struck: bool) -> tuple[Sprite, tuple[int, int]]:
    layer, rng = clear(*SIZE), random.Random(frame)
    for column, row, character in _parts()[name]:
        ink = _ink(name, character, enraged, struck)
        mirrored = _COLUMNS - 1 - column, character.translate(_MIRRORED)
        for x, each in ((column, character), mirrored):
            cell = _cell(rng.choice(_SHIMMER.get(each, each)), ink)
            layer.blit(cell, (x * CELL[0], row * CELL[1]))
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
