"""The sprites of the cast and their things. Figures are shaded shapes, posed by their joints.

A figure in `art/` lists its `parts` from back to front, one on a line:

    oval PAINT WIDTH,HEIGHT POINT      limb PAINT WIDTH POINT...      slab PAINT POINT...
    line PAINT POINT...                dots PAINT POINT...            bit SPRITE POINT
    use FIGURE

A point is `x,y` in pixels from the middle of the feet, with y up, and `body+hand:x,y` moves with
those joints. `poses` names a table of animations, with a frame on each line: how far each joint
is from its place. `size` is the box that a creature was drawn to fill. A region draws a figure in
its own way with a table named for both, such as `beach_walker`.
"""

import math
import random
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Vector2

from suave_env.app.drawing.colours import WHITE, Colour, from_hex, mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.neon import tinted
from suave_env.app.drawing.sprites import Sheet, Sprite, clear, edged, read_tables
from suave_env.games.alchemist.view.looks import (
    AQUA,
    BRASS,
    BRONZE,
    GOLD,
    MAGENTA,
    NIGHT,
    PINK,
    TEAL,
)
from suave_env.games.alchemist.view.scenery.brushes import trim_to
from suave_env.games.alchemist.view.scenery.regions import TILE

_ART = Path(__file__).with_name("art")
_FILES = sorted(_ART.glob("*.toml"))
BITS = Sheet(_ART / "bits.toml")

_ROOM = 120  # across and up, for the largest figure at its own size
_LIGHT: Colour = (255, 246, 214)
_SHADE: Colour = (38, 22, 70)
_OUTLINE: Colour = (84, 66, 104)  # multiplies the colour that it borders

CRACKS = 4
"""The stages of a block's wear, from whole."""

DOME_FRAMES = 12
_ROLL_FRAMES = 6
_RESTING_RATE = 5  # frames in a second
_PEOPLE = ("alchemist", "wife", "unmasked_king")
ITEMS = ("potion", "heart", "battery")
OUTFITS = {"defender": ("defender", "shield"), "demon_king": ("casting",)}


class Rig(NamedTuple):
    """What an enemy or a person is drawn from: its figures, their stretch, and a colour."""

    figures: tuple[str, ...]
    """A body, and whatever it carries."""
    stretch: tuple[float, float] = (1.0, 1.0)
    dye: Colour | None = None
    """Takes the place of the body's `main` paint."""


def size_of(figure: str) -> tuple[float, float]:
    width, height = read_tables(*_FILES)[figure]["size"]
    return width, height


def native(figures: tuple[str, ...], region: str) -> tuple[str, ...]:
    """The names of these figures as a region draws them, where it has its own."""
    tables = read_tables(*_FILES)
    return tuple(f"{region}_{each}" if f"{region}_{each}" in tables else each for each in figures)


def animations_of(rig: Rig) -> list[str]:
    return list(_poses(rig))


@lru_cache(maxsize=256)
def frames_of(rig: Rig, animation: str) -> tuple[Sprite, ...]:
    """An animation's frames: facing right, of one size, with the feet at the bottom centre."""
    poses = _poses(rig)[animation].strip().splitlines()
    frames = [soft_outline(_paint(rig, pose)) for pose in poses]
    used = frames[0].get_bounding_rect().unionall([each.get_bounding_rect() for each in frames])
    middle, floor = frames[0].width // 2, frames[0].height - 1
    half = max(middle - used.left, used.right - middle)
    area = middle - half, used.top, 2 * half, floor - used.top
    return tuple(frame.subsurface(area).copy() for frame in frames)


@lru_cache(maxsize=64)
def bit(name: str, frame: int = 0) -> Sprite:
    return soft_outline(BITS(name, frame))


def soft_outline(sprite: Sprite) -> Sprite:
    """The sprite with a one-pixel outline, in a dark shade of the colour beside it."""
    return edged(sprite, tinted(sprite, _OUTLINE))


def _paint(rig: Rig, pose: str) -> Sprite:
    across, up = rig.stretch
    sprite = clear(2 * round(_ROOM * across / 2 + 2), round(_ROOM * up) + 2)
    joints = {name: _pair(by) for name, by in (word.split(":") for word in pose.split())}
    for shape, paint, *words in _parts(rig.figures):
        girth = Vector2(1)
        if shape in ("oval", "limb"):
            girth = _pair(words.pop(0)).elementwise() * Vector2(across, up)
        places = [_place(word, joints) for word in words]
        points = [Vector2(sprite.width / 2 + x * across, sprite.height - y * up) for x, y in places]
        if shape == "bit":
            sprite.blit(BITS(paint), BITS(paint).get_rect(center=points[0]))
        else:
            layer = clear(*sprite.size)
            area = _draw_shape(layer, shape, points, girth).clip(layer.get_rect())
            mask = pygame.mask.from_surface(layer.subsurface(area))
            is_flat = shape in ("line", "dots")
            for tone, colour in _tones(mask, _colour(rig, paint), is_flat):
                tone.to_surface(sprite, setcolor=colour, unsetcolor=None, dest=area.topleft)
    return sprite


def _draw_shape(layer: Sprite, shape: str, points: list[Vector2], girth: Vector2) -> pygame.Rect:
    if shape == "slab":
        return pygame.draw.polygon(layer, _LIGHT, points)
    if shape in ("limb", "line"):
        points = [spot for start, end in pairwise(points) for spot in _steps(start, end)]
    size = max(1, round(girth.x)), max(1, round(girth.y))
    brush = pygame.draw.ellipse if min(size) > 2 else pygame.draw.rect
    corners = [(int(x - size[0] / 2 + 0.5), int(y - size[1] / 2 + 0.5)) for x, y in points]
    dabs = [brush(layer, _LIGHT, (corner, size)) for corner in corners]
    return dabs[0].unionall(dabs)


def _steps(start: Vector2, end: Vector2) -> list[Vector2]:
    steps = max(1, round(max(abs(end.x - start.x), abs(end.y - start.y))))
    return [start.lerp(end, step / steps) for step in range(steps + 1)]


def _tones(mask: pygame.Mask, paint: Colour, is_flat: bool) -> Iterator[tuple[pygame.Mask, Colour]]:
    """A shape's base colour, shadow and highlight, as masks. Light comes from above and ahead."""
    yield mask, paint
    if is_flat or min(mask.get_size()) < 2:
        return
    depth = max(1, min(mask.get_size()) // 5)
    for by, colour in (
        ((depth, -depth), mix(paint, _SHADE, 0.3)),
        ((0, 1), mix(paint, _LIGHT, 0.36)),
        ((0, -1), mix(paint, _SHADE, 0.48)),
    ):
        rim = mask.copy()
        rim.erase(mask, by)
        yield rim, colour


def _parts(figures: tuple[str, ...]) -> Iterator[list[str]]:
    for figure in figures:
        for words in map(str.split, read_tables(*_FILES)[figure]["parts"].strip().splitlines()):
            yield from _parts((words[1],)) if words[0] == "use" else [words]


def _place(word: str, joints: Mapping[str, Vector2]) -> Vector2:
    names, _, place = word.rpartition(":")
    return sum((joints[name] for name in names.split("+") if name in joints), _pair(place))


def _pair(word: str) -> Vector2:
    numbers = word.split(",")
    return Vector2(float(numbers[0]), float(numbers[-1]))


def _colour(rig: Rig, paint: str) -> Colour:
    if paint == "main" and rig.dye:
        return rig.dye
    tables = read_tables(*_FILES)
    name = tables[rig.figures[0]]["main"] if paint == "main" else paint
    return from_hex(tables["paints"][name])


def _poses(rig: Rig) -> dict[str, str]:
    tables = read_tables(*_FILES)
    poses: dict[str, str] = tables[tables[rig.figures[0]]["poses"]]
    return poses


def figure(name: str, seconds: float, region: str = "") -> Sprite:
    """One of the people, the deer, an item, the block or a shipped kind of enemy, at rest."""
    if name == "block":
        return block(0)
    if name in ITEMS:
        return bit(name, int(seconds * 3) % 2)
    rig = Rig(native(OUTFITS.get(name, (name,)), region))
    frames = frames_of(rig, "idle" if name in _PEOPLE else "rest")
    return frames[int(seconds * _RESTING_RATE) % len(frames)]


PLAYER = Rig(("alchemist",))
PLAYER_ANIMATIONS = (*animations_of(PLAYER), "roll")


@cache
def player_frames(animation: str) -> tuple[Sprite, ...]:
    if animation != "roll":
        return frames_of(PLAYER, animation)
    (ball,) = frames_of(Rig(("curled",)), "rest")
    turned = (_turned(ball, -360 * nth / _ROLL_FRAMES) for nth in range(_ROLL_FRAMES))
    return tuple(frame.subsurface(frame.get_bounding_rect()) for frame in turned)


def _turned(sprite: Sprite, degrees: float) -> Sprite:
    """Rotate a sprite at four times its size, which keeps its lines unbroken."""
    large = pygame.transform.scale2x(pygame.transform.scale2x(sprite))
    return pygame.transform.scale_by(pygame.transform.rotate(large, degrees), 1 / 4)


@cache
def block(cracks: int) -> Sprite:
    """Teal glass in a brass frame, round the alchemists' sign of a circle in a triangle."""
    sprite, last, middle = clear(TILE, TILE), TILE - 1, TILE // 2
    glass = mix(TEAL, NIGHT, 0.12 * cracks)
    for inset, colour in enumerate((BRONZE, GOLD, mix(glass, NIGHT, 0.5), glass)):
        sprite.fill(colour, sprite.get_rect().inflate(-2 * inset, -2 * inset))
    pygame.draw.lines(sprite, BRASS, False, [(1, last - 1), (last - 1, last - 1), (last - 1, 1)])
    pygame.draw.polygon(sprite, mix(glass, AQUA, 0.3), [(3, 3), (14, 3), (3, 14)])
    sign = mix(AQUA, glass, 0.2 * cracks)
    pygame.draw.polygon(sprite, sign, [(middle, 5), (last - 4, last - 6), (5, last - 6)], 1)
    pygame.draw.circle(sprite, mix(GOLD, glass, 0.2 * cracks), (middle, middle + 2), 3)
    sprite.fill(WHITE, (4, 4, 2, 1))
    for corner in ((1, 1), (1, last - 3), (last - 3, 1), (last - 3, last - 3)):
        sprite.fill(GOLD, (corner, (3, 3)))
    return cracked(sprite, cracks)


@lru_cache(maxsize=4 * DOME_FRAMES)
def dome(size: tuple[int, int], frame: int) -> Sprite:
    """A force field of cells, up which a band of light climbs."""
    (width, height), field, shape = size, clear(*size), clear(*size)
    field.fill((*MAGENTA, 50))
    for row, y in enumerate(range(height, -8, -8)):
        is_lit = (row - frame) % DOME_FRAMES < 2
        for x in range(row % 2 * 5, width + 10, 10):
            cell = [around((x, y), 5.5, math.tau * (n + 0.5) / 6) for n in range(6)]
            pygame.draw.polygon(field, (*PINK, 170 if is_lit else 70), cell, 1)
    oval = 0, 0, width, round(1.4 * height)
    pygame.draw.ellipse(shape, WHITE, oval)
    trim_to(field, shape)
    pygame.draw.ellipse(field, MAGENTA, oval, 3)
    pygame.draw.ellipse(field, PINK, oval, 1)
    return field


@cache
def cracked(sprite: Sprite, cracks: int) -> Sprite:
    """The sprite with cracks that run in from its edge. Each stage adds to the one before."""
    worn, rng, middle = sprite.copy(), random.Random(4), pygame.Vector2(sprite.size) / 2
    for nth in range(2 * cracks):
        edge = pygame.Vector2(1, 0).rotate(40 + 137 * nth).elementwise() * middle
        jolts = (pygame.Vector2(rng.randint(-2, 2), rng.randint(-2, 2)) for _ in range(4))
        path = [middle + edge * (1.1 - 0.28 * step) + jolt for step, jolt in enumerate(jolts)]
        pygame.draw.lines(worn, WHITE, False, [point + pygame.Vector2(0, 1) for point in path[1:3]])
        pygame.draw.lines(worn, NIGHT, False, path)
    return pygame.mask.from_surface(sprite).to_surface(setsurface=worn, unsetcolor=(0, 0, 0, 0))
